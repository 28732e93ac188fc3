"""StarSlide for Turnhall: the ruleset is in `plugin`, and its messages are in `v1`."""
