-- A ledger: decimals that fit 32 bits, 64 bits and neither.
SELECT setseed(0.5);
CREATE TABLE {table} AS
SELECT n::bigint AS id,
       (random() * 1000)::numeric(9,2) AS fee,
       (random() * 100)::numeric(7,4) AS rate,
       (random() * 1e9 - 5e8)::numeric(18,4) AS debit,
       (random() * 1e9)::numeric(18,4) AS credit,
       (random() * 1e6)::numeric(14,2) AS tax,
       (random() * 1e15)::numeric(28,8) AS balance,
       ((random() * 1e12)::numeric / 7)::numeric(38,18) AS holding
FROM (SELECT generate_series(1, {rows}) AS n) numbers;
ALTER TABLE {table} ADD PRIMARY KEY (id);
