/** The command line. It loads specs, calls the engine, and prints its reports. */
@NullMarked
package dev.sluice.cli;

import org.jspecify.annotations.NullMarked;
