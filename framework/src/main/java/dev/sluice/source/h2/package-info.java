/** H2. */
@NullMarked
package dev.sluice.source.h2;

import org.jspecify.annotations.NullMarked;
