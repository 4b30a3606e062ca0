/** PostgreSQL. */
@NullMarked
package dev.sluice.source.postgres;

import org.jspecify.annotations.NullMarked;
