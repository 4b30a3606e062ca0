package dev.sluice.source.jdbc;

/** A column of a result, as its driver describes it; {@code jdbcType} is one of {@link java.sql.Types}. */
public record JdbcColumn(String typeName, int jdbcType, int precision, int scale) {}
