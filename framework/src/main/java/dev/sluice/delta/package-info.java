/** A Delta table: its snapshot, files and layout, and the two ways to commit to it. */
@NullMarked
package dev.sluice.delta;

import org.jspecify.annotations.NullMarked;
