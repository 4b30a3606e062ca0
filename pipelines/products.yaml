# yaml-language-server: $schema=../schemas/pipeline.schema.json
description: Products, with the history of their prices.
source: {connection: shop, table: products}
watermark: {column: updated_at}
sink: {mode: scd2}
