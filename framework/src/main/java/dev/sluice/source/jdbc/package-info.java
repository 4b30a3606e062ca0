/** What dialects share that lean on JDBC's own metadata and driver look-up. */
@NullMarked
package dev.sluice.source.jdbc;

import org.jspecify.annotations.NullMarked;
