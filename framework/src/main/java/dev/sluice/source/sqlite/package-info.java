/** SQLite. */
@NullMarked
package dev.sluice.source.sqlite;

import org.jspecify.annotations.NullMarked;
