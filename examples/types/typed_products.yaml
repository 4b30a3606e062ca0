# yaml-language-server: $schema=../../schemas/pipeline.schema.json
description: Chosen types. One that would round or overflow a value stops the run.
source: {table: products}
customSchema:
  product_id: smallint
  price: decimal(18,4)
transform:
  rename: {name: product_name}
