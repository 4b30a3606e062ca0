# yaml-language-server: $schema=../../schemas/pipeline.schema.json
description: Every version of each order, between _valid_from and _valid_to.
source: {table: orders, columns: [order_id, status, updated_at]}
watermark: {column: updated_at}
sink: {mode: scd2}
