/** What a run did, as data, and the ways to show it. */
@NullMarked
package dev.sluice.report;

import org.jspecify.annotations.NullMarked;
