# yaml-language-server: $schema=../schemas/pipeline.schema.json
description: Customers, without their personal data. One who is deleted in the shop is deleted here too.
source:
  connection: shop
  table: customers
  exclude: [name, email, phone]
watermark:
  column: updated_at
sink:
  onDelete: delete
