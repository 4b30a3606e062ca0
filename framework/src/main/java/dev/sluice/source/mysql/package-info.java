/** MySQL and MariaDB, both through MariaDB's driver. */
@NullMarked
package dev.sluice.source.mysql;

import org.jspecify.annotations.NullMarked;
