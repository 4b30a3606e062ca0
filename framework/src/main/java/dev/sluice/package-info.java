/** Sluice copies tables from relational databases into Delta Lake. {@link dev.sluice.Sluice} is the way in. */
@NullMarked
package dev.sluice;

import org.jspecify.annotations.NullMarked;
