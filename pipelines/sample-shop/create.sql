-- A made-up web shop, in SQLite. Every value follows from its row's number.
BEGIN;

CREATE TABLE countries (code VARCHAR(2) NOT NULL PRIMARY KEY, name TEXT NOT NULL, currency VARCHAR(3) NOT NULL);
INSERT INTO countries VALUES
  ('BR', 'Brazil', 'BRL'), ('DE', 'Germany', 'EUR'), ('FR', 'France', 'EUR'),
  ('IN', 'India', 'INR'), ('JP', 'Japan', 'JPY'), ('US', 'United States', 'USD');

CREATE TEMP TABLE numbers AS
WITH RECURSIVE series(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM series WHERE n < 20000) SELECT n FROM series;

CREATE TABLE customers (
  customer_id INTEGER NOT NULL PRIMARY KEY,
  name TEXT NOT NULL,
  email TEXT NOT NULL,
  phone TEXT,
  country VARCHAR(2) NOT NULL REFERENCES countries,
  updated_at TIMESTAMP NOT NULL
);
INSERT INTO customers
SELECT n, 'Customer ' || n, 'customer' || n || '@example.com', iif(n % 4 = 0, NULL, printf('555-01%02d', n % 100)),
       substr('BRDEFRINJPUS', 1 + 2 * (n * 7 % 6), 2), datetime('2024-01-01', (n * 5) || ' hours')
FROM numbers WHERE n <= 1000;

CREATE TABLE products (
  product_id INTEGER NOT NULL PRIMARY KEY,
  name TEXT NOT NULL,
  price DECIMAL(10,2) NOT NULL,
  updated_at TIMESTAMP NOT NULL
);
INSERT INTO products
SELECT n, 'Product ' || n, (499 + n * 37 % 200 * 50) / 100.0, datetime('2024-01-01', n || ' days')
FROM numbers WHERE n <= 100;

CREATE TABLE orders (
  order_id INTEGER NOT NULL PRIMARY KEY,
  customer_id INTEGER NOT NULL REFERENCES customers,
  product_id INTEGER NOT NULL REFERENCES products,
  status VARCHAR(12) NOT NULL,
  quantity INTEGER NOT NULL,
  amount DECIMAL(12,2) NOT NULL,
  created_at TIMESTAMP NOT NULL,
  updated_at TIMESTAMP NOT NULL
);
INSERT INTO orders
SELECT n, 1 + n * 7919 % 1000, product_id,
       CASE WHEN n % 50 = 0 THEN 'RETURNED' WHEN n % 7 = 0 THEN 'PAID' ELSE 'DELIVERED' END,
       1 + n % 3, round(price * (1 + n % 3), 2),
       datetime('2025-01-01', (n * 20) || ' minutes'), datetime('2025-01-01', (n * 20 + n % 17) || ' minutes')
FROM numbers JOIN products ON product_id = 1 + n * 31 % 100
ORDER BY n;
CREATE INDEX orders_updated_at ON orders (updated_at);

COMMIT;
