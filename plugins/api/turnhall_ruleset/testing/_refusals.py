"""Tries moves that are not on offer. Each must be refused, with a reason."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from turnhall_ruleset import Dice
from turnhall_ruleset.hosting import Game, Packed, RulesetFault, quoted
from turnhall_ruleset.hosting.packing import pack
from turnhall_ruleset.hosting.spelling import tidy
from turnhall_ruleset.testing._results import Flaw
from turnhall_ruleset.testing._steps import REFUSALS, form_of, some
from turnhall_ruleset.testing._traces import unpacked

Attempt: TypeAlias = str | Packed

_JUNK = ("?", "xyzzy", "0", "-1", "99999", "1.5", "a b c d", "é", "-", "1-", "{0}%s")
_ODD_NUMBERS = (-1, 0, 99999)
_MOST_REMEMBERED = 5000


class WrongMoves:
    """A source of moves worth trying: those legal at other times, near misses, and junk."""

    def __init__(self) -> None:
        self._seen: dict[str, Packed] = {}

    def learn(self, game: Game) -> None:
        if len(self._seen) < _MOST_REMEMBERED:
            for seat in game.movers:
                self._seen.update(game.sight(seat).moves)

    def pick(self, game: Game, seat: int, luck: Dice) -> list[Attempt]:
        legal = game.legal(seat).moves
        stale = some((text for text in self._seen if text not in legal), 8, luck)
        models = some(game.sight(seat).moves.items(), 2, luck)
        near = [miss for text, _ in models for miss in _near_misses(text) if miss.strip()]
        attempts: list[Attempt] = [*stale, *some(near, 6, luck), *some(_JUNK, 3, luck)]
        if kind := game.ruleset.info.messages.move:
            bent = [odd for _, detail in models for odd in _bent(kind.FromString(detail.value))]
            attempts += [pack(message, kind) for message in (kind(), *some(bent, 4, luck))]
            attempts += [self._seen[text] for text in stale[:3]]
        return attempts


def answer(game: Game, seat: int, attempt: Attempt) -> Exception | None:
    """Send a move as a client would, and return the refusal if there is one."""
    try:
        if isinstance(attempt, str):
            game.play(seat, attempt)
        else:
            game.play_packed(seat, attempt)
    except REFUSALS as refusal:
        return refusal
    except RulesetFault as fault:
        raise Flaw(
            "refusals",
            f"Seat {seat} sent {described(attempt)}, which calls for IllegalMove or "
            f"UnreadableMove. Instead, {fault}",
            *_as_moves(seat, attempt),
        ) from fault.__cause__
    return None


def check_refusals(game: Game, seat: int, attempts: Sequence[Attempt]) -> None:
    for attempt in attempts:
        refusal = answer(game, seat, attempt)
        if refusal is None:
            continue
        if not str(refusal).strip():
            reason = f"{described(attempt)} is refused with no reason."
        elif isinstance(attempt, str) and _rules_allow(game, seat, attempt):
            reason = (
                f"`play` accepts {quoted(attempt)}, which `legal_moves` does not list. List it, "
                "or raise IllegalMove with the rule that forbids it."
            )
        else:
            continue
        raise Flaw("refusals", reason, *_as_moves(seat, attempt))


def described(attempt: Attempt) -> str:
    if isinstance(attempt, str):
        return quoted(attempt)
    return f"the message {{{' '.join(str(unpacked(attempt)).split())}}}"


def _rules_allow(game: Game, seat: int, text: str) -> bool:
    """Ask the ruleset alone, since `Game.play` refuses an unlisted move whatever the rules say."""
    legal = game.legal(seat)
    # The rules never meet a form as text, nor any text where they list no move.
    if form_of(game, seat, text) or not (legal.moves or legal.partial):
        return False
    try:
        game.replay(seat, tidy(text))
        move = game.read(seat, tidy(text))
    except REFUSALS:
        return False
    return game.write(seat, move) not in legal.moves


def _as_moves(seat: int, attempt: Attempt) -> list[tuple[int, str]]:
    return [(seat, attempt)] if isinstance(attempt, str) else []


def _near_misses(text: str) -> Iterator[str]:
    yield from (text[:-1], text[1:], f"{text}x", f"{text} {text}", text.partition(" ")[0])
    for found in re.finditer(r"[0-9]+", text):
        for other in (*_ODD_NUMBERS, int(found[0]) + 1, "x"):
            yield f"{text[: found.start()]}{other}{text[found.end() :]}"


def _bent(message: Message) -> Iterator[Message]:
    """Yield copies of a message, each with one field missing or one number out of place."""
    for field in message.DESCRIPTOR.fields:
        value = getattr(message, field.name)
        others: Sequence[object] = ()
        if isinstance(value, Message):
            others = list(_bent(value)) if message.HasField(field.name) else ()
        elif type(value) is int:
            unsigned = (FieldDescriptor.CPPTYPE_UINT32, FieldDescriptor.CPPTYPE_UINT64)
            others = [odd for odd in _ODD_NUMBERS if odd >= 0 or field.cpp_type not in unsigned]
        elif isinstance(value, str):
            others = _JUNK[:2]
        for other in (None, *others):
            copy = type(message)()
            copy.CopyFrom(message)
            copy.ClearField(field.name)
            try:
                copy.MergeFrom(type(message)(**{field.name: other}))
            except ValueError:
                continue  # A closed enum takes no other number, so no client can send one.
            if copy != message:
                yield copy
