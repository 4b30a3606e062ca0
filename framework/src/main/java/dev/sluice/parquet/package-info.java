/** Writes batches as Parquet files with Delta's statistics. parquet-java lays the file out; pages are encoded here a whole vector at a time, which costs a fraction of its value-at-a-time writers. */
@NullMarked
package dev.sluice.parquet;

import org.jspecify.annotations.NullMarked;
