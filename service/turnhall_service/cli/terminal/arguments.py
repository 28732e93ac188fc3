"""Reads the seats, options and clock that are given on the command line."""

import re
from collections.abc import Mapping, Sequence

import click

from turnhall import Clock, Player, bank, bot, per_move
from turnhall.v1.ruleset_pb2 import Ruleset
from turnhall_ruleset.hosting import is_printable, quoted
from turnhall_service.cli.terminal.screen import without_direction_marks

_LENGTH = r"([0-9]{1,9}(?:\.[0-9]+)?)([smhd]?)"
_CLOCK = re.compile(rf"{_LENGTH}(?:(/move)|\+{_LENGTH})?")
_SECONDS_IN = {"s": 1, "m": 60, "h": 3600, "d": 86400}
_LONGEST_CLOCK = 366 * _SECONDS_IN["d"]


class PrintableText(click.ParamType):  # type: ignore[type-arg,unused-ignore]
    """Text that can be sent and shown."""

    name = "text"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if not is_printable(value):
            self.fail(f"{quoted(value)} holds a control code, or is not UTF-8", param, ctx)
        return value


class PlayerName(PrintableText):
    """A name, which may be pasted with the marks that stood around it."""

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        # Marks alone are refused, since an empty name would leave the seat open.
        return super().convert(without_direction_marks(value) or value, param, ctx)


def read_clock(text: str | None) -> Clock | None:
    """Read "5m+3s" or "30s/move". Bare numbers are as in chess: minutes, plus seconds."""
    if text is None:
        return None
    found = _CLOCK.fullmatch("".join(text.lower().split()))
    if not found:
        raise click.BadParameter(f"{quoted(text)} is not a clock such as 10m, 5m+3s or 30s/move")
    amount, unit, each_move, increment, increment_unit = found.groups()
    first = float(amount) * _SECONDS_IN[unit or ("s" if each_move else "m")]
    added = float(increment or 0) * _SECONDS_IN[increment_unit or "s"]
    if not 0 < first <= _LONGEST_CLOCK or added > _LONGEST_CLOCK:
        raise click.BadParameter("a clock must be longer than zero, and at most 366 days")
    return per_move(first) if each_move else bank(first, added)


def read_players(
    ruleset: Ruleset, words: Sequence[str], seats: int, name: str, *, as_user: bool = False
) -> list[Player]:
    """Seat those who were named, and fill up with people at this keyboard."""
    if 0 < seats < len(words):
        raise click.UsageError(f"{len(words)} players do not fit in --seats {seats}")
    given = [_player(word, as_user) for word in words]
    spare = (seats or ruleset.min_seats) - len(given)
    # Whoever asks only for opponents means to play too, and goes first.
    first = spare > 0 and not any(player.name for player in given)
    if name and not first:
        raise click.UsageError("--name has no seat left: put the name among the players instead")
    players = [Player(name=name or _default_name(ruleset, 0))] * first + given
    more = range(len(players), len(given) + spare)
    return players + [Player(name=_default_name(ruleset, seat)) for seat in more]


def give_seat_options(
    ruleset: Ruleset, players: Sequence[Player], options: Mapping[str, str]
) -> dict[str, str]:
    """Give the people among the players their seat options, and return the match's own options.

    "Bo:faction" is Bo's, and "faction" is the first person's.
    """
    people = [player for player in players if player.name]
    rest = {}
    for key, value in options.items():
        who, _, name = key.rpartition(":")
        if not who and not is_seat_option(ruleset, name):
            rest[key] = value
            continue
        named = [each for each in people if who.casefold() in ("", each.name.casefold())]
        if not named:
            raise click.UsageError(f"the option {quoted(key)} is for nobody at this keyboard")
        if name in named[0].options:
            raise click.UsageError(f"the option {quoted(key)} is given twice for one player")
        named[0].options[name] = value
    return rest


def is_seat_option(ruleset: Ruleset, name: str) -> bool:
    return any(option.name == name.casefold() for option in ruleset.seat_options)


def _player(word: str, as_user: bool) -> Player:
    kind, colon, which = word.partition(":")
    if kind == "bot":
        return bot(which or "best")
    # For anybody but a user, this is a name like any other.
    if kind == "user" and which and as_user:
        return Player(user_id=which)
    return Player() if kind == "open" and not colon else Player(name=word)


def _default_name(ruleset: Ruleset, seat: int) -> str:
    return "Player" if ruleset.max_seats == 1 else f"Player {seat + 1}"
