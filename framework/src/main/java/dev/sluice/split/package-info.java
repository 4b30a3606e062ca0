/** Cuts a read into splits that cover every row exactly once. */
@NullMarked
package dev.sluice.split;

import org.jspecify.annotations.NullMarked;
