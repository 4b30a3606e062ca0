# yaml-language-server: $schema=../schemas/project.schema.json
connections:
  shop:
    url: jdbc:sqlite:../pipelines/shop.db # the sample shop; bin/sluice makes it when it is first needed

vars:
  lake: ${env:LAKE:-../lake}

defaults:
  source: {connection: shop}
  sink:
    path: ${var:lake}/examples/${name}

maskKey: ${env:MASK_KEY}
