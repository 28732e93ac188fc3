"""Checks the seats and options that someone asked for against what a game offers."""

from collections.abc import Mapping, Sequence

from turnhall_ruleset._errors import BadOptions
from turnhall_ruleset._info import Info
from turnhall_ruleset._options import Option, Options
from turnhall_ruleset._text import is_printable, quoted

LONGEST_OPTION = 1000


class BadSeats(BadOptions):
    """The game is not played by this many."""


def check_seats(info: Info, seats: int) -> None:
    if not info.min_seats <= seats <= info.max_seats:
        wanted = " to ".join(str(count) for count in sorted({info.min_seats, info.max_seats}))
        noun = "player" if info.max_seats == 1 else "players"
        raise BadSeats(f"{info.title} is for {wanted} {noun}, not {seats}")


def resolve_options(info: Info, asked: Mapping[str, str], seats: int = 0) -> Options:
    """Read options as people type them, and fill in the defaults; or raise `BadOptions`.

    Given a number of seats, it also reads their options, each of which is named as `faction@0` is.
    """
    if not (seats and info.seat_options):
        return _resolve(info.title, "option", info.options, asked)
    of_table, of_seats = split_options(asked, seats)
    chosen = [resolve_seat_options(info, each) for each in of_seats]
    by_seat = {name: tuple(each[name] for each in chosen) for name in chosen[0]}
    return {**_resolve(info.title, "option", info.options, of_table), **by_seat}


def resolve_seat_options(info: Info, asked: Mapping[str, str]) -> Options:
    return _resolve(info.title, "seat option", info.seat_options, asked)


def seat_option_name(name: str, seat: int) -> str:
    return f"{name}@{seat}"


def split_options(
    options: Mapping[str, str], seats: int
) -> tuple[dict[str, str], list[dict[str, str]]]:
    """Part the options of the table from those of each seat."""
    of_table: dict[str, str] = {}
    of_seats: dict[str, dict[str, str]] = {str(seat): {} for seat in range(seats)}
    for name, text in options.items():
        option, mark, seat = name.partition("@")
        if mark and seat not in of_seats:
            raise BadOptions(f"the option {quoted(name)} needs a seat from 0 to {seats - 1}")
        (of_seats[seat] if mark else of_table)[option] = text
    return of_table, list(of_seats.values())


def _resolve(title: str, kind: str, options: Sequence[Option], asked: Mapping[str, str]) -> Options:
    offered = {option.name: option for option in options}
    chosen: dict[str, bool | int | str] = {}
    for typed_name, text in sorted(asked.items()):
        name = typed_name.strip().casefold()
        if name not in offered:
            known = f"its {kind}s are {', '.join(offered)}" if offered else "it has none"
            raise BadOptions(f"{title} has no {kind} {quoted(typed_name)}; {known}")
        if name in chosen:
            raise BadOptions(f"the option {name} is given twice")
        if len(text) > LONGEST_OPTION or not is_printable(text.strip()):
            raise BadOptions(
                f"the option {name} must be at most {LONGEST_OPTION} characters, "
                "with no control codes"
            )
        chosen[name] = offered[name].read(text)
    return {name: chosen.get(name, option.default) for name, option in offered.items()}


def option_text(value: bool | int | str) -> str:
    """Write an option's value in the one spelling that is stored and shown."""
    return str(value).lower() if isinstance(value, bool) else str(value)
