# yaml-language-server: $schema=../schemas/pipeline.schema.json
description: The smallest spec. It copies the whole table.
source: {connection: shop, table: countries}
