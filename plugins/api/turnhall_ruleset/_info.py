"""What a ruleset says about itself."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from google.protobuf.message import Message

from turnhall_ruleset._options import Number, Option

MOST_SEATS = 64

_NAME = re.compile(r"[a-z][a-z0-9_-]{0,63}")
_VERSION = re.compile(r"[0-9]+(\.[0-9]+)*")
_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")


@dataclass(frozen=True, kw_only=True)
class Messages:
    """A game's own protobuf types. Without one, views and details are dicts and moves are text."""

    view: type[Message] | None = None
    move: type[Message] | None = None
    event: type[Message] | None = None


@dataclass(frozen=True, kw_only=True)
class Info:
    """A game's identity, seats and options. It is checked when it is made."""

    id: str
    title: str
    min_seats: int
    max_seats: int
    hidden: bool
    """Whether anything is ever kept from a seat or a spectator. A sealed move counts."""
    version: str = "1"
    """Numbers with dots between them. Any change to play needs a higher one."""
    summary: str = ""
    rules: str = ""
    """The rules, in Markdown."""
    options: Sequence[Option] = ()
    seat_names: Sequence[str] = ()
    """What the game calls its seats, such as Black and White."""
    palette: Mapping[str, str] = field(default_factory=dict)
    """Pieces of the text board, each with the `#rrggbb` in which a front end may show it."""
    messages: Messages = Messages()
    seat_options: Sequence[Option] = ()
    """What each player chooses on sitting down. The game must start with all at their defaults."""
    static: Path | None = None
    """A folder of the plugin's package, with its scenes' pictures and any `board.js` of its own."""

    def __post_init__(self) -> None:
        check_names([self.id], "games")
        if not all(isinstance(option, Option) for option in self._all_options):
            raise TypeError(f"each option of {self.id} must be a Flag, Number, Choice or Text")
        check_names([option.name for option in self._all_options], "options")
        if not isinstance(self.version, str) or not _VERSION.fullmatch(self.version):
            raise ValueError(f'a version is text such as "1" or "2.0.1", not {self.version!r}')
        if not 1 <= self.min_seats <= self.max_seats <= MOST_SEATS:
            raise ValueError(f"{self.id} needs 1 <= min_seats <= max_seats <= {MOST_SEATS}")
        if self.seat_names and len(self.seat_names) < self.max_seats:
            raise ValueError(f"{self.id} must name all of its {self.max_seats} seats, or none")
        if not all(map(is_colour, self.palette.values())):
            raise ValueError(f"the palette of {self.id} must give each colour as #rrggbb")
        self._check_types()

    @property
    def _all_options(self) -> list[Option]:
        return [*self.options, *self.seat_options]

    def _check_types(self) -> None:
        """Catch here what would otherwise break the listing of every game."""
        texts = [self.title, self.summary, self.rules, *self.seat_names, *self.palette]
        texts += [option.help for option in self._all_options]
        if not all(isinstance(text, str) for text in texts):
            raise TypeError(f"{self.id} has a title, name or other description that is not text")
        numbers = [self.min_seats, self.max_seats]
        for option in self._all_options:
            option.read(str(option.default))
            numbers += [option.low, option.high] if isinstance(option, Number) else []
        if not all(isinstance(number, int) and abs(number) < 2**31 for number in numbers):
            raise TypeError(f"the seats and ranges of {self.id} must be whole numbers of 32 bits")
        for kind in vars(self.messages).values():
            if kind is not None and not (isinstance(kind, type) and issubclass(kind, Message)):
                raise TypeError(f"the messages of {self.id} must be protobuf classes")


def is_colour(text: object) -> bool:
    return isinstance(text, str) and _COLOUR.fullmatch(text) is not None


def check_names(names: Sequence[str], of: str) -> None:
    for name in names:
        if not _NAME.fullmatch(name):
            raise ValueError(
                f"{name!r} must start with a to z, and go on with a to z, 0 to 9, - or _"
            )
    if len(set(names)) < len(names):
        raise ValueError(f"there are two {of} of one name")
