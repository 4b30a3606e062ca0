/** What a pipeline remembers between runs: in each commit, and in the table's _sluice folder. */
@NullMarked
package dev.sluice.state;

import org.jspecify.annotations.NullMarked;
