/** Oracle Database 12c and later. The user supplies the driver. */
@NullMarked
package dev.sluice.source.oracle;

import org.jspecify.annotations.NullMarked;
