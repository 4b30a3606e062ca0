/** Failures that a user can mend. They are shown as a message; only a bug gets a stack trace. */
@NullMarked
package dev.sluice.error;

import org.jspecify.annotations.NullMarked;
