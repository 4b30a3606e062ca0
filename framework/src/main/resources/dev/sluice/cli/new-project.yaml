# The project file: connections and defaults for every spec in this folder and below it.
connections:
  db:
    url: jdbc:postgresql://localhost:5432/postgres # or jdbc:mariadb://host:3306/shop, jdbc:sqlite:shop.db
    user: ingest # needs only SELECT
    password: ${env:DB_PASSWORD} # or ${file:/run/secrets/db}; never the password itself
    # maxConnections: 8
    # window: "22:00-06:00 Europe/Berlin" # when whole tables may be read

vars:
  lake: ${env:LAKE:-lake} # or s3a://bucket/lake

defaults:
  sink:
    path: ${var:lake}/${name}

# maskKey: ${env:MASK_KEY} # for "mask: {email: hash}"
