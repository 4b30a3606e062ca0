# yaml-language-server: $schema=../../schemas/pipeline.schema.json
description: Equal strides, as in Spark. The bounds shape the splits and never filter.
source: {table: orders}
split: {strategy: range, column: order_id, lowerBound: 1, upperBound: 20000, numPartitions: 4}
