/** Hadoop's file systems, set up so that a commit is atomic and a local file costs no process. */
@NullMarked
package dev.sluice.storage;

import org.jspecify.annotations.NullMarked;
