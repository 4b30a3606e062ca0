# yaml-language-server: $schema=../../schemas/pipeline.schema.json
description: No clear name, address or number reaches a file. Set MASK_KEY to run it.
source:
  table: customers
  exclude: name # never leaves the database
transform:
  mask:
    email: hash # equal addresses give equal hashes, so joins still work
    phone: redact
