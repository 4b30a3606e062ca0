# yaml-language-server: $schema=../../schemas/pipeline.schema.json
description: For rows that are only ever added. Each run appends those past the last id.
source: {table: orders, columns: [order_id, customer_id, amount, created_at]}
watermark: {column: order_id, initialValue: 15001}
sink: {mode: append}
