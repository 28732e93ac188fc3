"""Carries out a typed line: a move, or one of the commands that can be typed instead."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

from rich.columns import Columns

from turnhall import AsyncClient, IllegalMove, OfferKind, UnreadableMove
from turnhall_ruleset.hosting import quoted
from turnhall_service.cli.terminal import pages
from turnhall_service.cli.terminal.live_match import LiveMatch, Viewer
from turnhall_service.cli.terminal.printer import MatchPrinter
from turnhall_service.cli.terminal.screen import Screen, plain

_ALIASES = {"?": "help", "exit": "quit", "undo": "takeback"}
_ANSWERS = {"yes": "accept", "no": "decline"}


class CommandRefused(Exception):
    """A line makes no sense just now."""


@dataclass
class Context:
    """What a typed line acts on."""

    client: AsyncClient
    live: LiveMatch
    screen: Screen
    printer: MatchPrinter
    host_token: str = field(repr=False)
    last_mover: Viewer | None = None
    move_words: set[str] = field(default_factory=set)
    """The commands' words that this game has also offered as moves."""

    @property
    def viewer(self) -> Viewer:
        return self.live.at_keyboard


@dataclass(frozen=True)
class Command:
    word: str
    help: str
    run: Callable[[Context, str], Awaitable[None]]
    useful: Callable[[Context], object] = lambda context: True
    """Whether to offer it now. Typed anyway, it is refused with the reason."""
    argument: str = ""


async def run_line(context: Context, line: str) -> None:
    """A game's own move wins over a command, unless the line starts with a slash."""
    match, forced = context.viewer.match, line.startswith("/")
    moves = {move.notation for move in match.legal_moves}
    if context.viewer.offer_to_answer and line not in moves:
        line = _ANSWERS.get(line.casefold(), line)
    command = find_command(line.removeprefix("/"))
    if command is None or line in moves or (command.word in context.move_words and not forced):
        await _move(context, line)
        return
    if match.legal_moves_partial and not forced:
        # Only the game knows whether this word is among the moves that it did not list.
        with suppress(UnreadableMove, IllegalMove):
            await _move(context, line)
            return
    await command.run(context, " ".join(line.split()[1:]))


def find_command(line: str) -> Command | None:
    """The command that a line could be."""
    word, *rest = line.casefold().split() or [""]
    command = _BY_WORD.get(_ALIASES.get(word, word))
    return command if command and (command.argument or not rest) else None


def useful_commands(context: Context) -> dict[str, Command]:
    """The commands to offer now, as they are typed: after a slash, if a move has that word."""
    return {
        "/" * (command.word in context.move_words) + command.word: command
        for command in COMMANDS
        if command.useful(context)
    }


async def _move(context: Context, text: str) -> None:
    viewer, match = context.viewer, context.viewer.match
    if viewer.seat is None:
        raise CommandRefused('you are watching, and cannot move; "help" lists the commands')
    made = await context.client.make_move(
        match.id, text, seen_revision=match.revision, token=viewer.token
    )
    context.last_mover = viewer
    await context.live.catch_up_with(made.match)


async def _help(context: Context, _: str) -> None:
    commands = useful_commands(context).items()
    rows = [(f"{word} {command.argument}", command.help) for word, command in commands]
    if context.viewer.seat is not None:
        context.screen.say("Type a move and press Enter. Tab completes it. Or type a command:")
    context.screen.show(pages.grid(rows))


async def _moves(context: Context, start: str) -> None:
    match = context.viewer.match
    if not context.viewer.to_move:
        raise CommandRefused("you have no move to make just now")
    moves = [move.notation for move in match.legal_moves]
    found = [plain(move) for move in moves if move.casefold().startswith(start.casefold())]
    if found:
        context.screen.show(Columns(found, padding=(0, 3), column_first=True))
    elif start:
        context.screen.say(f"No listed move starts with {quoted(start)}.")
    if match.legal_moves_partial:
        context.screen.say("There are more moves than can be listed.")


async def _board(context: Context, _: str) -> None:
    context.printer.board(context.viewer.match)


async def _rules(context: Context, _: str) -> None:
    pages.show_rules(context.screen, context.live.ruleset)
    context.printer.board(context.viewer.match)


async def _hint(context: Context, bot: str) -> None:
    hint = await context.client.suggest_move(context.live.match.id, bot, token=_seat_token(context))
    context.screen.say(f"Hint: {hint.move.notation}", "green")


async def _resign(context: Context, _: str) -> None:
    done = await context.client.resign(context.live.match.id, token=_seat_token(context))
    await context.live.catch_up_with(done.match)


async def _draw(context: Context, _: str) -> None:
    await _offer(context, context.viewer, OfferKind.OFFER_KIND_DRAW)


async def _takeback(context: Context, _: str) -> None:
    # At a shared keyboard, the next player's prompt is up by the time that a slip is noticed.
    await _offer_for_all(context, context.last_mover, OfferKind.OFFER_KIND_TAKEBACK)
    context.last_mover = None


async def _rematch(context: Context, _: str) -> None:
    await _offer_for_all(context, None, OfferKind.OFFER_KIND_REMATCH)


async def _accept(context: Context, _: str) -> None:
    await _answer(context, context.viewer, accept=True)


async def _decline(context: Context, _: str) -> None:
    await _answer(context, context.viewer, accept=False)


async def _bot(context: Context, name: str) -> None:
    if not context.host_token:
        raise CommandRefused("only whoever created the match can seat a bot")
    done = await context.client.seat_bot(
        context.live.match.id, name or "best", token=context.host_token
    )
    await context.live.catch_up_with(done.match)


async def _invite(context: Context, _: str) -> None:
    context.printer.how_to_join()


async def _token(context: Context, _: str) -> None:
    _seat_token(context)
    if not context.printer.how_to_resume():
        raise CommandRefused("this match ends when you leave; --store FILE would have kept it")


async def _record(context: Context, _: str) -> None:
    token = context.host_token or context.viewer.token
    exported = await context.client.export_match(context.live.match.id, token=token)
    for line in exported.record.splitlines():
        context.screen.verbatim(plain(line))


async def _quit(context: Context, _: str) -> None:
    raise EOFError


def _seat_token(context: Context) -> str:
    if context.viewer.seat is None:
        raise CommandRefused("you are watching, and only a player can do that")
    return context.viewer.token


async def _offer(context: Context, viewer: Viewer, kind: OfferKind.ValueType) -> None:
    _seat_token(context)
    done = await context.client.make_offer(viewer.match.id, kind, token=viewer.token)
    await context.live.catch_up_with(done.match)


async def _offer_for_all(
    context: Context, viewer: Viewer | None, kind: OfferKind.ValueType
) -> None:
    """Make an offer to which everyone at this keyboard is taken to agree."""
    await _offer(context, viewer or context.viewer, kind)
    for other in context.live.viewers:
        if other.offer_to_answer and other.offer_to_answer.kind == kind:
            await _answer(context, other, accept=True)


async def _answer(context: Context, viewer: Viewer, *, accept: bool) -> None:
    if not viewer.offer_to_answer:
        raise CommandRefused("no offer waits for your answer")
    done = await context.client.answer_offer(
        viewer.match.id, viewer.offer_to_answer.revision, accept=accept, token=viewer.token
    )
    await context.live.catch_up_with(done.match)


def _can_offer(kind: OfferKind.ValueType) -> Callable[[Context], bool]:
    return lambda context: any(kind in each.match.possible_offers for each in context.live.viewers)


def _playing(context: Context) -> bool:
    return context.viewer.seat is not None and not (context.live.over or context.live.waiting)


def _can_answer(context: Context) -> bool:
    return context.viewer.offer_to_answer is not None


def _can_hint(context: Context) -> bool:
    return _playing(context) and not context.live.match.settings.no_hints


def _can_seat(context: Context) -> bool:
    return context.live.waiting and bool(context.host_token)


COMMANDS = (
    Command("moves", "List your legal moves, or those that start so.", _moves, _playing, "[START]"),
    Command("board", "Draw the board again.", _board),
    Command("rules", "Show the rules.", _rules),
    Command("hint", "Ask what a bot would play. Others are told.", _hint, _can_hint, "[BOT]"),
    Command("takeback", "Ask to take your last move back.", _takeback, _playing),
    Command("draw", "Offer a draw.", _draw, _can_offer(OfferKind.OFFER_KIND_DRAW)),
    Command("resign", "Give the game up.", _resign, _playing),
    Command("rematch", "Offer to play again.", _rematch, _can_offer(OfferKind.OFFER_KIND_REMATCH)),
    Command("accept", "Accept the offer.", _accept, _can_answer),
    Command("decline", "Decline the offer.", _decline, _can_answer),
    Command("bot", "Give an open seat to a bot.", _bot, _can_seat, "[BOT]"),
    Command("invite", "Show the commands that join and watch this match.", _invite),
    Command("token", "Show how to come back to this seat.", _token, _playing),
    Command("record", "Print the game's record.", _record, lambda context: context.live.over),
    Command("help", "Show this list.", _help),
    Command("quit", "Leave, without resigning. So do Ctrl-C and Ctrl-D.", _quit),
)
_BY_WORD = {command.word: command for command in COMMANDS}
