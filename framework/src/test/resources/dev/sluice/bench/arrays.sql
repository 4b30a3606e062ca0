-- Arrays of integers, doubles and text.
SELECT setseed(0.5);
CREATE TABLE {table} AS
SELECT n::bigint AS id,
       (ARRAY[n % 1000, n % 77, n % 5003, n, n % 13, n % 211, n % 9973, n % 2])[1:1 + n % 8] AS related,
       ARRAY[random(), random(), random(), random()] AS position,
       (ARRAY['tag' || n % 50, 'label' || n % 1000, 'group' || n % 7])[1:1 + n % 3] AS tags
FROM (SELECT generate_series(1, {rows}) AS n) numbers;
ALTER TABLE {table} ADD PRIMARY KEY (id);
