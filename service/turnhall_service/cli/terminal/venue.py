"""The old names in `server`, which `rules` and `rulesets` still import."""

from turnhall_service.cli.terminal.server import available_rulesets as games_on_offer
from turnhall_service.cli.terminal.server import find_ruleset, server_option, tls_option

__all__ = ["find_ruleset", "games_on_offer", "server_option", "tls_option"]
