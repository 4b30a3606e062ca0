/** Works out how staged rows change the table, and commits that change. */
@NullMarked
package dev.sluice.load;

import org.jspecify.annotations.NullMarked;
