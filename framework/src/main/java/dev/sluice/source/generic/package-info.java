/** Any other database with a JDBC driver, read through Spark's JDBC source. */
@NullMarked
package dev.sluice.source.generic;

import org.jspecify.annotations.NullMarked;
