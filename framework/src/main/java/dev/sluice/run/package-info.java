/** Carries plans out: wires the plugins, owns Spark, and takes a run from its lock to its report. */
@NullMarked
package dev.sluice.run;

import org.jspecify.annotations.NullMarked;
