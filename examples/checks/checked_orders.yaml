# yaml-language-server: $schema=../../schemas/pipeline.schema.json
description: A rule that fails commits nothing. One that warns is only reported.
source: {table: orders}
checks:
  rowCount: true
  rules:
    - {name: amount-positive, expect: "amount > 0"}
    - {name: not-returned, expect: "status <> 'RETURNED'", onFail: warn}
