"""Planet Blue for Turnhall: the plugin is in `plugin`, and the messages are in `v1`."""
