-- The shape of orders.sql.
SET time_zone = '+00:00';
CREATE TABLE {table} (
  id bigint PRIMARY KEY, customer_id int NOT NULL, status varchar(12) NOT NULL, amount decimal(12,2) NOT NULL,
  discount decimal(5,4), quantity smallint NOT NULL, weight_kg double, is_gift tinyint NOT NULL,
  order_date date NOT NULL, ship_city varchar(40), reference char(36) NOT NULL, note varchar(100),
  created_at datetime(6) NOT NULL, updated_at timestamp(6) NOT NULL
);
INSERT INTO {table}
SELECT seq, floor(rand() * 500000), elt(1 + floor(rand() * 5), 'NEW', 'PAID', 'SHIPPED', 'DELIVERED', 'RETURNED'),
       round(rand() * 5000, 2), if(rand() < 0.3, round(rand() / 2, 4), NULL), 1 + floor(rand() * 20),
       floor(rand() * 40000) / 1000, rand() < 0.05, date(placed), concat('City ', floor(rand() * 2000)),
       insert(insert(insert(insert(md5(seq), 21, 0, '-'), 17, 0, '-'), 13, 0, '-'), 9, 0, '-'),
       if(rand() < 0.6, concat('Deliver to ', left(md5(concat('-', seq)), 8 + floor(rand() * 24))), NULL),
       placed + INTERVAL floor(rand() * 1e6) MICROSECOND, placed + INTERVAL floor(rand() * 36e8) MICROSECOND
FROM (SELECT seq, TIMESTAMP '2020-01-01 00:00:00' + INTERVAL seq * (144000000000000 DIV {rows}) MICROSECOND AS placed
      FROM seq_1_to_{rows}) orders;
CREATE INDEX by_updated_at ON {table} (updated_at);
ANALYZE TABLE {table};
