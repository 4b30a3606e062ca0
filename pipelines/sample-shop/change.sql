-- A little trade: five orders are shipped, and three new ones come in.
BEGIN;

UPDATE orders SET status = 'SHIPPED', updated_at = datetime('now')
WHERE order_id IN (SELECT order_id FROM orders WHERE status = 'PAID' ORDER BY order_id LIMIT 5);

INSERT INTO orders (customer_id, product_id, status, quantity, amount, created_at, updated_at)
SELECT product_id, product_id, 'NEW', 1, price, datetime('now'), datetime('now') FROM products WHERE product_id <= 3;

COMMIT;
