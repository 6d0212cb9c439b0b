literal_enums: true
# The generator does not know the media type of /metrics.
content_type_overrides:
  application/openmetrics-text: text/plain
