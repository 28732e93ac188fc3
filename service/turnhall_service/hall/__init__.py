"""The one place that orders a match's commands, commits them, and only then publishes."""
