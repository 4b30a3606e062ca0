/** Works out what a run must do, from the source and the sink's log. It writes nothing, and needs no Spark. */
@NullMarked
package dev.sluice.plan;

import org.jspecify.annotations.NullMarked;
