"""What we know of one of OpenSpiel's games without loading it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from turnhall_openspiel import endings
from turnhall_openspiel.deals import Redeal
from turnhall_openspiel.position import Position, Steps
from turnhall_openspiel.scenes.parts import Draw
from turnhall_openspiel.telling import TellMove, TellRoll
from turnhall_ruleset import Info, Option, Options

RELEASE = "2.0.2"
"""The release of open_spiel that we host."""

FIRST_VERSION = RELEASE
"""It calls players by their seats, gives no ranks, and leaves every timeout to the service."""
NEWEST_VERSION = f"{RELEASE}.1"


class Secrecy(Enum):
    OPEN = auto()
    SEALED = auto()
    """All seats move at once, and nothing else is hidden."""
    PRIVATE = auto()
    """Each seat has a view of its own."""


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A game that we offer. Odd parameters crash OpenSpiel, so only `options` ever reach it."""

    name: str
    """OpenSpiel's short name."""
    title: str
    summary: str
    rules: str
    departures: str = ""
    """Where OpenSpiel's game is not the one that its players know."""
    notation: str
    """How to type a move, in a sentence or two."""
    shape: str = ""
    """A pattern for any move, legal or not, as lower-case words with a space between them."""
    trimmings: str = ""
    """A pattern for the parts of OpenSpiel's notation that a person may leave out."""
    chess_notation: bool = False
    """Read moves as chess players write them, in place of `shape` and `trimmings`."""
    seats: tuple[int, int] = (2, 2)
    seat_names: Sequence[str] = ()
    options: Sequence[Option] = ()
    """Each has the name and the default of one of OpenSpiel's parameters."""
    draw: Callable[[str], str] = str
    """Turns an observation into a board."""
    board: Callable[[Mapping[str, Any]], str] | None = None
    """In place of `draw`, for a board that needs the whole view."""
    tell_move: TellMove | None = None
    """Words a move for everybody. Without it, only the service tells of an open game's move."""
    tell_roll: TellRoll | None = None
    scene: Draw
    steps: Callable[[Position, str, int], Steps] | None = None
    """Where pieces go in a move, from the position before it, its notation and its action."""
    facts: Callable[[Position], Mapping[str, Any]] | None = None
    """More fields that the scene needs in the view. Every observer gets them, so none is secret."""
    victory: str = "won"
    """The outcome's reason, when there is a winner."""
    ending: endings.Ending = endings.plain
    """Says why, for the outcome's text. Replay does not compare that with the log."""
    solved: Callable[[str, Options], bool] | None = None
    """Whether a solitaire's last observation is a win."""
    points: Callable[[Position], Sequence[int]] | None = None
    """Each seat's total at the end, where OpenSpiel's returns tell only who won."""
    secrecy: Secrecy = Secrecy.OPEN
    recall: bool = False
    """Show a private game's information state, because its observation leaves out the bids."""
    public: bool = False
    """Whether a private game has an observer for spectators."""
    redeal: Redeal | None = None

    def info(self, version: str) -> Info:
        departures = self.departures and f"**Unlike the usual rules.** {self.departures}"
        return Info(
            id=f"openspiel-{self.name.replace('_', '-')}",
            version=version,
            title=self.title,
            summary=self.summary,
            rules="\n\n".join(filter(None, [self.rules, departures, self.notation])),
            min_seats=self.seats[0],
            max_seats=self.seats[1],
            seat_names=self.seat_names,
            options=self.options,
            hidden=self.secrecy is not Secrecy.OPEN,
        )

    def game_string(self, seats: int, options: Options) -> str:
        """Write the text from which OpenSpiel loads this game."""
        values = {option.name: options[option.name] for option in self.options}
        if self.seats[0] < self.seats[1]:
            values["players"] = seats
        return f"{self.name}({','.join(f'{name}={value}' for name, value in values.items())})"
