# yaml-language-server: $schema=../schemas/pipeline.schema.json
description: Orders from the web shop. Later runs merge what has changed.
source:
  connection: shop
  table: orders
watermark:
  column: updated_at
split:
  numPartitions: 4 # only to show splits on so small a table; without it, Sluice chooses
