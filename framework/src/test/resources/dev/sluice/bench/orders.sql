-- 14 mixed columns, about 150 bytes a row. Stamps rise with the key, give or take an hour.
SELECT setseed(0.5);
CREATE TABLE {table} AS
SELECT ({key})::bigint AS id,
       floor(random() * 500000)::int AS customer_id,
       ('{NEW,PAID,SHIPPED,DELIVERED,RETURNED}'::text[])[ceil(random() * 5)]::varchar(12) AS status,
       (random() * 5000)::numeric(12,2) AS amount,
       (CASE WHEN random() < 0.3 THEN random() / 2 END)::numeric(5,4) AS discount,
       ceil(random() * 20)::smallint AS quantity,
       floor(random() * 40000) / 1000 AS weight_kg,
       random() < 0.05 AS is_gift,
       placed::date AS order_date,
       'City ' || floor(random() * 2000) AS ship_city,
       md5(n::text)::uuid AS reference,
       CASE WHEN random() < 0.6 THEN 'Deliver to ' || left(md5((-n)::text), 8 + floor(random() * 24)::int) END AS note,
       placed + random() * interval '1 second' AS created_at,
       placed AT TIME ZONE 'UTC' + random() * interval '1 hour' AS updated_at
FROM (SELECT n, timestamp '2020-01-01' + n * (interval '40000 hours' / {rows}) AS placed
      FROM (SELECT generate_series(1, {rows}) AS n) numbers) orders;
ALTER TABLE {table} ADD PRIMARY KEY (id),
  ALTER customer_id SET NOT NULL, ALTER status SET NOT NULL, ALTER amount SET NOT NULL, ALTER quantity SET NOT NULL,
  ALTER is_gift SET NOT NULL, ALTER order_date SET NOT NULL, ALTER reference SET NOT NULL,
  ALTER created_at SET NOT NULL, ALTER updated_at SET NOT NULL;
CREATE INDEX ON {table} (updated_at);
