# yaml-language-server: $schema=../../schemas/pipeline.schema.json
description: An order that is deleted, or no longer meets the filter, stays and gets a _deleted_at.
source:
  table: orders
  where: status = 'PAID'
watermark: {column: updated_at}
sink: {onDelete: mark}
