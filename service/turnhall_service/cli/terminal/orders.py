"""The commands that can be typed instead of a move."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rich.columns import Columns

from turnhall import OfferKind
from turnhall_ruleset.hosting import quoted
from turnhall_service.cli.terminal import pages
from turnhall_service.cli.terminal.screen import plain

if TYPE_CHECKING:
    from turnhall_service.cli.terminal.sitting import Sitting
    from turnhall_service.cli.terminal.table import Chair


class Misuse(Exception):
    """A command makes no sense just now."""


@dataclass(frozen=True)
class Order:
    word: str
    help: str
    act: Callable[[Sitting, str], Awaitable[None]]
    useful: Callable[[Sitting], object] = lambda sitting: True
    """Whether to offer it now. Typed anyway, it is refused with the reason."""
    argument: str = ""


def named_by(line: str) -> Order | None:
    """The command that a line could be."""
    word, *rest = line.casefold().split() or [""]
    order = _BY_WORD.get(_ALIASES.get(word, word))
    return order if order and (order.argument or not rest) else None


def available(sitting: Sitting) -> list[Order]:
    return [order for order in ORDERS if order.useful(sitting)]


def spelt(sitting: Sitting, order: Order) -> str:
    """How to type a command: after a slash, if the game has a move of that word."""
    return "/" * (order.word in sitting.move_words) + order.word


async def _help(sitting: Sitting, _: str) -> None:
    rows = [(f"{spelt(sitting, each)} {each.argument}", each.help) for each in available(sitting)]
    if sitting.chair.seat is not None:
        sitting.screen.say("Type a move and press Enter. Tab completes it. Or type a command:")
    sitting.screen.show(pages.grid(rows))


async def _moves(sitting: Sitting, start: str) -> None:
    match = sitting.chair.match
    if not sitting.chair.to_move:
        raise Misuse("you have no move to make just now")
    moves = [move.notation for move in match.legal_moves]
    found = [plain(move) for move in moves if move.casefold().startswith(start.casefold())]
    if found:
        sitting.screen.show(Columns(found, padding=(0, 3), column_first=True))
    elif start:
        sitting.screen.say(f"No listed move starts with {quoted(start)}.")
    if match.legal_moves_partial:
        sitting.screen.say("There are more moves than can be listed.")


async def _board(sitting: Sitting, _: str) -> None:
    sitting.narrator.board(sitting.chair.match)


async def _rules(sitting: Sitting, _: str) -> None:
    pages.show_rules(sitting.screen, sitting.ruleset)
    sitting.narrator.board(sitting.chair.match)


async def _hint(sitting: Sitting, bot: str) -> None:
    hint = await sitting.hall.suggest_move(sitting.table.match.id, bot, token=_token(sitting))
    sitting.screen.say(f"Hint: {hint.move.notation}", "green")


async def _resign(sitting: Sitting, _: str) -> None:
    done = await sitting.hall.resign(sitting.table.match.id, token=_token(sitting))
    await sitting.table.after(done.match)


async def _draw(sitting: Sitting, _: str) -> None:
    await _offer(sitting, sitting.chair, OfferKind.OFFER_KIND_DRAW)


async def _takeback(sitting: Sitting, _: str) -> None:
    # At a shared keyboard, the next player's prompt is up by the time that a slip is noticed.
    await _offer_for_all(sitting, sitting.last_mover, OfferKind.OFFER_KIND_TAKEBACK)
    sitting.last_mover = None


async def _rematch(sitting: Sitting, _: str) -> None:
    await _offer_for_all(sitting, None, OfferKind.OFFER_KIND_REMATCH)


async def _accept(sitting: Sitting, _: str) -> None:
    await _answer(sitting, sitting.chair, accept=True)


async def _decline(sitting: Sitting, _: str) -> None:
    await _answer(sitting, sitting.chair, accept=False)


async def _bot(sitting: Sitting, name: str) -> None:
    if not sitting.place.host_token:
        raise Misuse("only whoever created the match can seat a bot")
    done = await sitting.hall.seat_bot(
        sitting.table.match.id, name or "best", token=sitting.place.host_token
    )
    await sitting.table.after(done.match)


async def _invite(sitting: Sitting, _: str) -> None:
    sitting.directions.invite()


async def _way_back(sitting: Sitting, _: str) -> None:
    _token(sitting)
    if not sitting.directions.way_back():
        raise Misuse("this match ends when you leave; --store FILE would have kept it")


async def _record(sitting: Sitting, _: str) -> None:
    token = sitting.place.host_token or sitting.chair.token
    exported = await sitting.hall.export_match(sitting.table.match.id, token=token)
    for line in exported.record.splitlines():
        sitting.screen.verbatim(plain(line))


async def _quit(sitting: Sitting, _: str) -> None:
    raise EOFError


def _token(sitting: Sitting) -> str:
    if sitting.chair.seat is None:
        raise Misuse("you are watching, and only a player can do that")
    return sitting.chair.token


async def _offer(sitting: Sitting, chair: Chair, kind: OfferKind.ValueType) -> None:
    _token(sitting)
    done = await sitting.hall.make_offer(chair.match.id, kind, token=chair.token)
    await sitting.table.after(done.match)


async def _offer_for_all(sitting: Sitting, chair: Chair | None, kind: OfferKind.ValueType) -> None:
    """Make an offer to which everyone at this keyboard is taken to agree."""
    await _offer(sitting, chair or sitting.chair, kind)
    for other in sitting.table.chairs:
        if other.asked and other.asked.kind == kind:
            await _answer(sitting, other, accept=True)


async def _answer(sitting: Sitting, chair: Chair, *, accept: bool) -> None:
    if not chair.asked:
        raise Misuse("no offer waits for your answer")
    done = await sitting.hall.answer_offer(
        chair.match.id, chair.asked.revision, accept=accept, token=chair.token
    )
    await sitting.table.after(done.match)


def _can_offer(kind: OfferKind.ValueType) -> Callable[[Sitting], bool]:
    return lambda sitting: any(kind in c.match.possible_offers for c in sitting.table.chairs)


def _playing(sitting: Sitting) -> bool:
    return sitting.chair.seat is not None and not (sitting.table.over or sitting.table.waiting)


def _can_hint(sitting: Sitting) -> bool:
    return _playing(sitting) and not sitting.table.match.settings.no_hints


def _can_seat(sitting: Sitting) -> bool:
    return sitting.table.waiting and bool(sitting.place.host_token)


ORDERS = (
    Order("moves", "List your legal moves, or those that start so.", _moves, _playing, "[START]"),
    Order("board", "Draw the board again.", _board),
    Order("rules", "Show the rules.", _rules),
    Order("hint", "Ask what a bot would play. Others are told.", _hint, _can_hint, "[BOT]"),
    Order("takeback", "Ask to take your last move back.", _takeback, _playing),
    Order("draw", "Offer a draw.", _draw, _can_offer(OfferKind.OFFER_KIND_DRAW)),
    Order("resign", "Give the game up.", _resign, _playing),
    Order("rematch", "Offer to play again.", _rematch, _can_offer(OfferKind.OFFER_KIND_REMATCH)),
    Order("accept", "Accept the offer.", _accept, lambda sitting: sitting.chair.asked),
    Order("decline", "Decline the offer.", _decline, lambda sitting: sitting.chair.asked),
    Order("bot", "Give an open seat to a bot.", _bot, _can_seat, "[BOT]"),
    Order("invite", "Show the commands that join and watch this match.", _invite),
    Order("token", "Show how to come back to this seat.", _way_back, _playing),
    Order("record", "Print the game's record.", _record, lambda sitting: sitting.table.over),
    Order("help", "Show this list.", _help),
    Order("quit", "Leave, without resigning. So do Ctrl-C and Ctrl-D.", _quit),
)
_BY_WORD = {order.word: order for order in ORDERS}
_ALIASES = {"?": "help", "exit": "quit", "undo": "takeback"}
