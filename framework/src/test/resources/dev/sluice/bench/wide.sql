-- 101 columns: twenty each of five types, which Shape spells out.
SELECT setseed(0.5);
CREATE TABLE {table} AS
SELECT n::bigint AS id,
       {wideColumns}
FROM (SELECT generate_series(1, {rows}) AS n) numbers;
ALTER TABLE {table} ADD PRIMARY KEY (id);
