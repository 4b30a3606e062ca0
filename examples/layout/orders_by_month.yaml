# yaml-language-server: $schema=../../schemas/pipeline.schema.json
description: Partitioned by an added column, with Delta's change data feed on.
source: {table: orders}
watermark: {column: updated_at}
transform:
  add: {order_month: "date_format(created_at, 'yyyy-MM')"}
sink:
  partitionBy: order_month
  properties: {delta.enableChangeDataFeed: "true"}
