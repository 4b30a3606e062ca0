# yaml-language-server: $schema=../schemas/project.schema.json
# The project file: connections and defaults for every spec in this folder.
connections:
  shop:
    url: jdbc:sqlite:shop.db # the sample shop; bin/sluice makes it when it is first needed

  # Your own database:
  # crm:
  #   url: jdbc:postgresql://localhost:5432/crm
  #   user: ingest
  #   password: ${env:CRM_PASSWORD}

vars:
  lake: ${env:LAKE:-../lake}

defaults:
  sink:
    path: ${var:lake}/${name}
