/** Compares a sink with its source by value, and mends it. */
@NullMarked
package dev.sluice.verify;

import org.jspecify.annotations.NullMarked;
