"""One module for each part. Each has a `command` that measures, and a `report` that prints."""
