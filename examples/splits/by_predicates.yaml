# yaml-language-server: $schema=../../schemas/pipeline.schema.json
description: Your own conditions. A gap or an overlap between them stops the run.
source: {table: customers, columns: [customer_id, country]}
split:
  strategy: predicates
  predicates: ["country IN ('DE', 'FR')", "country NOT IN ('DE', 'FR') OR country IS NULL"]
