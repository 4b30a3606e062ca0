-- Events with a jsonb document of about 200 bytes.
SELECT setseed(0.5);
CREATE TABLE {table} AS
SELECT n::bigint AS id,
       'kind-' || n % 20 AS kind,
       jsonb_build_object(
         'session', md5((n / 10)::text), 'path', '/products/' || floor(random() * 50000), 'millis', floor(random() * 3000),
         'device', jsonb_build_object('mobile', random() < 0.6, 'width', 320 + 80 * floor(random() * 20)),
         'tags', jsonb_build_array('tag' || n % 50, 'tag' || n % 7)) AS payload
FROM (SELECT generate_series(1, {rows}) AS n) numbers;
ALTER TABLE {table} ADD PRIMARY KEY (id);
