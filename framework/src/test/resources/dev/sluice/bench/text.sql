-- Articles of 0.5 to 2 kB, as words of hexadecimal digits.
SELECT setseed(0.5);
CREATE TABLE {table} AS
SELECT n::bigint AS id,
       'Article ' || md5(n::text) AS title,
       (SELECT string_agg(substr(md5((n + part * 7919 * (n % 97))::text), 1, 3 + part % 9) || ' and then some', ' ')
        FROM generate_series(1, 25 + n % 70) part) AS body
FROM (SELECT generate_series(1, {rows}) AS n) numbers;
ALTER TABLE {table} ADD PRIMARY KEY (id);
