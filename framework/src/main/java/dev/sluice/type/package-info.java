/** Column types, and the batches in which values travel from a reader to a file. */
@NullMarked
package dev.sluice.type;

import org.jspecify.annotations.NullMarked;
