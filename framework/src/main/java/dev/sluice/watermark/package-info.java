/** Decides which rows a later run must read, and what it must remember for the one after. */
@NullMarked
package dev.sluice.watermark;

import org.jspecify.annotations.NullMarked;
