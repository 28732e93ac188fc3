"""Checks that what a game shows reaches a client as the game meant it."""

import json
from collections.abc import Mapping, Sequence

from google.protobuf import json_format

from turnhall_ruleset import Event
from turnhall_ruleset.hosting import Game, Packed, games_text, names_a_player, quoted, with_names
from turnhall_ruleset.hosting.guard import Guard
from turnhall_ruleset.testing._results import Flaw
from turnhall_ruleset.testing._traces import observers, unpacked, who


def check_packing(game: Game, events: Sequence[Event]) -> None:
    """`events` are those of the step that led to `game`, as the ruleset returned them."""
    for observer in observers(game):
        sight = game.sight(observer)
        with Guard(game.ruleset, "view"):
            view = game.ruleset.view(game.state, observer)
            board = game.ruleset.board(view)
        _check_content(f"The view of {who(observer)}", view, sight.view)
        _check_text(f"The board of {who(observer)}", board, game.seats, keep="\n\t")
    for event, told in zip(events, game.events, strict=False):
        name = quoted(with_names(event.text))
        _check_text(f"The event {name}", event.text, game.seats, keep="\n")
        if told.detail:
            _check_content(f"The detail of {name}", event.detail, told.detail)


def _check_text(what: str, text: str, seats: int, keep: str) -> None:
    def name_of(seat: int) -> str:
        if seat >= seats:
            raise Flaw("packing", f"{what} holds `player({seat})`, but there is no such seat.")
        return ""

    if games_text(text, keep) != text or names_a_player(with_names(text, name_of)):
        reason = "holds a control code, which players would see spelt out. For colour, use"
        raise Flaw("packing", f"{what} {reason} `Info.palette`.")


def _check_content(what: str, content: object, packed: Packed) -> None:
    try:
        received = json_format.MessageToDict(unpacked(packed))
    except (KeyError, TypeError, ValueError, json_format.Error) as error:
        raise Flaw("packing", f"{what} cannot be sent as JSON: {error}") from None
    if names_a_player(json.dumps(received, ensure_ascii=False)):
        raise Flaw(
            "packing",
            f"{what} holds `player(...)`, which becomes a name only in text for people. Give "
            "programs the number of the seat, and call `player` in `board`.",
        )
    if isinstance(content, Mapping):
        _check_value(what, content, received)


def _check_value(what: str, sent: object, received: object) -> None:
    if isinstance(sent, Mapping) and isinstance(received, Mapping):
        for name, value in sent.items():
            _check_value(what, value, received.get(name))
    elif isinstance(sent, list | tuple) and isinstance(received, list):
        for value, arrived in zip(sent, received, strict=True):
            _check_value(what, value, arrived)
    elif isinstance(sent, int) and sent != received:
        raise Flaw(
            "packing",
            f"{what} holds {sent}, which arrives as {received!r}: the numbers in a dict travel "
            "as doubles. Send it as text.",
        )
