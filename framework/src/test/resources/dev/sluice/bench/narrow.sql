-- Sensor readings: four fixed-width columns.
SELECT setseed(0.5);
CREATE TABLE {table} AS
SELECT n::bigint AS id,
       floor(random() * 10000)::int AS sensor,
       timestamptz '2020-01-01 00:00+00' + n * interval '1 second' AS measured_at,
       random() * 100 AS reading
FROM (SELECT generate_series(1, {rows}) AS n) numbers;
ALTER TABLE {table} ADD PRIMARY KEY (id);
