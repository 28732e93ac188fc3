"""Rewrites a log so that it plays as before, and holds none of one person's names or ids.

Entries hold names, and not seats alone, because the first release reads them.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from turnhall_ruleset.hosting import with_names
from turnhall_service.core import log
from turnhall_service.core.advancing import advance
from turnhall_service.core.log import Entry, Event, EventKind, Moment, Player, Setup
from turnhall_service.core.match import Match
from turnhall_service.core.table import blank
from turnhall_service.core.users import Person, same_person

FORMER_PLAYER = "Former player"
_SHORT_NAME = 3
"""A name of so few characters is taken for one only where it stands as a word."""


def setup_without(setup: Setup, person: Person) -> Setup:
    return (
        replace(setup, host=None, host_hash="")
        if setup.host and same_person(setup.host, person)
        else setup
    )


def entries_without(setup: Setup, entries: Iterable[Entry], person: Person) -> Iterator[Entry]:
    """Yield every entry, changed or not. `person` may have had several seats, and left them."""
    before = blank(setup, None)
    for entry in entries:
        after = advance(before, entry)
        table = before if isinstance(entry.act, log.Left) else after
        seats = {n for n, seat in enumerate(table.seats) if same_person(seat.player, person)}
        yield _entry_without(entry, table, seats) if seats else entry
        before = after


def closing_entry(match: Match, now: Moment) -> Entry:
    """Return the entry that tells watchers and other replicas. It needs no rules."""
    event = Event(EventKind.FORGOTTEN, "A name was erased from this match.")
    return Entry(match.revision + 1, now, log.Forgot(), (event,), match.entry.to_move)


def is_closing_entry(document: bytes) -> bool:
    """No text can pass for this, since JSON escapes its quotation marks."""
    return b'"act":{"kind":"forgot"}' in document


def _entry_without(entry: Entry, table: Match, seats: set[int]) -> Entry:
    outcome = entry.outcome
    if outcome:
        outcome = replace(outcome, text=text_without(outcome.text, _names(table), seats))
    events = tuple(_event_without(event, table, seats) for event in entry.events)
    return replace(entry, act=_act_without(entry.act, seats), events=events, outcome=outcome)


def _act_without(act: log.Act, seats: set[int]) -> log.Act:
    match act:
        case log.Created(players):
            kept = (_former(each) if seat in seats else each for seat, each in enumerate(players))
            return replace(act, players=tuple(kept))
        case log.Joined(seat, player) if seat in seats:
            return replace(act, player=_former(player))
        case log.TokenReplaced(seat) if seat in seats:
            return replace(act, token_hash="")
    return act


def _former(player: Player) -> Player:
    return Player(FORMER_PLAYER, options=player.options, reserved=player.reserved, forgotten=True)


def _event_without(event: Event, table: Match, seats: set[int]) -> Event:
    def name_of(seat: int) -> str:
        if seat in seats:
            return FORMER_PLAYER
        return table.own_name(seat) if seat < len(table.seats) else f"Seat {seat}"

    if event.wording:
        return replace(event, text=with_names(event.wording, name_of))
    if event.kind is EventKind.FINISHED:
        return replace(event, text=text_without(event.text, _names(table), seats))
    # Each of the service's sentences about a seat begins with its player's name, if it has it.
    if event.seat in seats and event.text.startswith(name := f"{table.own_name(event.seat)} "):
        return replace(event, text=f"{FORMER_PLAYER} {event.text.removeprefix(name)}")
    return event


def _names(table: Match) -> list[str]:
    return [table.own_name(seat) for seat in range(len(table.seats))]


def text_without(text: str, names: Sequence[str], seats: set[int]) -> str:
    """An outcome does not say where its names are, so look for everybody's, longest first."""
    erased = {names[seat] for seat in seats}
    pattern = "|".join(
        f"(?<![A-Za-z]){re.escape(name)}(?![A-Za-z])"
        if len(name) <= _SHORT_NAME
        else re.escape(name)
        for name in sorted(names, key=len, reverse=True)
    )
    return re.sub(pattern, lambda found: FORMER_PLAYER if found[0] in erased else found[0], text)
