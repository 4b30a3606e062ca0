/** From YAML files to checked, immutable records. Needs no database, secret or Spark. */
@NullMarked
package dev.sluice.spec;

import org.jspecify.annotations.NullMarked;
