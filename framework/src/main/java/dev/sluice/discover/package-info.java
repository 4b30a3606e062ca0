/** Writes a first spec for each table of a database. */
@NullMarked
package dev.sluice.discover;

import org.jspecify.annotations.NullMarked;
