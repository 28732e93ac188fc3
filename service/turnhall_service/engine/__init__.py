"""All that a ruleset is ever asked. It takes and gives plain data, wherever the rules run."""
