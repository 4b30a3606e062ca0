/** What Sluice needs from a database. Each sub-package is one dialect, made of the same parts. */
@NullMarked
package dev.sluice.source;

import org.jspecify.annotations.NullMarked;
