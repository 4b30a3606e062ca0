/** Microsoft SQL Server 2016 and later, and Azure SQL. */
@NullMarked
package dev.sluice.source.sqlserver;

import org.jspecify.annotations.NullMarked;
