"""Checks the seats and options that someone asked for against what a game offers."""

from collections.abc import Mapping

from turnhall_ruleset._errors import BadOptions
from turnhall_ruleset._info import Info
from turnhall_ruleset._options import Options
from turnhall_ruleset._text import is_printable, quoted

LONGEST_OPTION = 1000


class BadSeats(BadOptions):
    """The game is not played by this many."""


def check_seats(info: Info, seats: int) -> None:
    if not info.min_seats <= seats <= info.max_seats:
        wanted = " to ".join(str(count) for count in sorted({info.min_seats, info.max_seats}))
        noun = "player" if info.max_seats == 1 else "players"
        raise BadSeats(f"{info.title} is for {wanted} {noun}, not {seats}")


def resolve_options(info: Info, asked: Mapping[str, str]) -> Options:
    """Read options as people type them, and fill in the defaults; or raise `BadOptions`."""
    offered = {option.name: option for option in info.options}
    chosen: dict[str, bool | int | str] = {}
    for typed_name, text in sorted(asked.items()):
        name = typed_name.strip().casefold()
        if name not in offered:
            known = f"its options are {', '.join(offered)}" if offered else "it has none"
            raise BadOptions(f"{info.title} has no option {quoted(typed_name)}; {known}")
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
