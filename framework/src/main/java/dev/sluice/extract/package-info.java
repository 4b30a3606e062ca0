/** Reads the splits of a source, each in a Spark task, into Parquet files under the table's folder. */
@NullMarked
package dev.sluice.extract;

import org.jspecify.annotations.NullMarked;
