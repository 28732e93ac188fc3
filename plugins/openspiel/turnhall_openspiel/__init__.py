"""OpenSpiel games as Turnhall rulesets."""
