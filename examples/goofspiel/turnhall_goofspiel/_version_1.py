"""The first version, kept because stored matches replay only with the words that they hold."""

from dataclasses import replace

from turnhall_goofspiel._rules import Goofspiel, Table
from turnhall_ruleset import Outcome


class Goofspiel1(Goofspiel):
    """It calls players by their seats, and does not rank those who lost."""

    info = replace(Goofspiel.info, version="1")

    def player_name(self, seat: int) -> str:
        return f"Seat {seat}"

    def outcome(self, state: Table) -> Outcome | None:
        outcome = super().outcome(state)
        return outcome and replace(outcome, ranks=())
