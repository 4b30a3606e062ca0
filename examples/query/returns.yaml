# yaml-language-server: $schema=../../schemas/pipeline.schema.json
description: A join that runs in the source. A query has no primary key, so the spec names one.
source:
  query: |
    SELECT o.order_id, c.country, o.quantity, o.updated_at
    FROM orders o JOIN customers c ON c.customer_id = o.customer_id
    WHERE o.status = 'RETURNED'
watermark: {column: updated_at}
sink: {primaryKey: order_id}
