"""Carries out a typed line: a move, or one of the commands that can be typed instead."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from rich.columns import Columns

from turnhall import AsyncClient, IllegalMove, Match, OfferKind, TurnhallError, UnreadableMove
from turnhall_ruleset.hosting import quoted
from turnhall_service.cli.terminal import forms, pages, wording
from turnhall_service.cli.terminal.hot_seat import HotSeat
from turnhall_service.cli.terminal.live_match import LiveMatch, Viewer
from turnhall_service.cli.terminal.printer import MatchPrinter
from turnhall_service.cli.terminal.screen import Screen, plain, without_direction_marks
from turnhall_service.cli.terminal.server import is_unknown_call
from turnhall_service.cli.terminal.users import NEEDS_CREDENTIAL

_ALIASES = {"?": "help", "exit": "quit", "undo": "takeback"}
_ANSWERS = {"yes": "/accept", "no": "/decline"}


class CommandRefused(Exception):
    """A line makes no sense just now."""


@dataclass
class Context:
    """What a typed line acts on."""

    client: AsyncClient
    live: LiveMatch
    screen: Screen
    printer: MatchPrinter
    hot_seat: HotSeat
    host_token: str = field(repr=False)
    attended: bool
    """Whether a person types the lines, who can be asked for a form's fields."""
    credential: str = field(default="", repr=False)
    """A user who created the match is its host by this too."""
    draft: forms.FormDraft | None = None
    """The form whose fields are being asked for."""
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
    if context.draft:
        await _fill_in(context, context.draft, line)
        return
    match = context.viewer.match
    moves = {move.notation for move in match.legal_moves}
    if (form := forms.named_in(line, match.forms)) and not _is_listed(match, line):
        await _begin_form(context, forms.begin(form, line, match))
        return
    line = line.strip()
    if context.viewer.offer_to_answer and line not in moves:
        line = _ANSWERS.get(line.casefold(), line)
    forced = line.startswith("/")
    command = find_command(line.removeprefix("/"))
    if command is None or line in moves or (command.word in context.move_words and not forced):
        await _move(context, line)
        return
    if wording.has_unlisted_moves(match) and not forced:
        # Only the game knows whether this word is among the moves that it did not list.
        with suppress(UnreadableMove, IllegalMove):
            await _move(context, line)
            return
    await command.run(context, " ".join(line.split()[1:]))


def is_offered(match: Match, line: str) -> bool:
    """Whether a line is one of the listed moves, or names one of the forms."""
    return _is_listed(match, line) or forms.named_in(line, match.forms) is not None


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


def _is_listed(match: Match, line: str) -> bool:
    words = line.casefold().split()
    return any(move.notation.casefold().split() == words for move in match.legal_moves)


async def _begin_form(context: Context, draft: forms.FormDraft) -> None:
    # A script's next line is its next move, so there the service says what is missing.
    if draft.missing and context.attended:
        context.screen.say('Fill in each field, or type "/cancel".', "dim")
        context.draft = draft
        context.printer.question(draft)
    else:
        await _move(context, draft.line)


async def _fill_in(context: Context, draft: forms.FormDraft, answer: str) -> None:
    if answer.strip().casefold() == "/cancel":
        context.draft = None
        context.screen.say("Nothing was sent.", "dim")
        return
    draft.answer(answer)
    if draft.missing:
        context.printer.question(draft)
    else:
        context.draft = None
        await _move(context, draft.line, draft.seen_revision)


async def _move(context: Context, text: str, seen_revision: int = 0) -> None:
    viewer, match = context.viewer, context.viewer.match
    if viewer.seat is None:
        raise CommandRefused('you are watching, and cannot move; "help" lists the commands')
    made = await context.client.make_move(
        match.id, text, seen_revision=seen_revision or match.revision, token=viewer.token
    )
    context.last_mover = viewer
    context.hot_seat.moved(waited_for=viewer.seat in match.to_move)
    await context.live.catch_up_with(made.match)


async def _help(context: Context, _: str) -> None:
    commands = useful_commands(context).items()
    rows = [(f"{word} {command.argument}", command.help) for word, command in commands]
    if context.viewer.seat is not None:
        context.screen.say("Type a move and press Enter. Tab completes it. Or type a command:")
    context.screen.show(pages.grid(rows))


async def _moves(context: Context, start: str) -> None:
    match = context.viewer.match
    if not context.viewer.can_move:
        raise CommandRefused("you have no move to make just now")
    moves = [move.notation for move in match.legal_moves]
    found = [plain(move) for move in moves if move.casefold().startswith(start.casefold())]
    found_forms = [form for form in match.forms if form.name.startswith(start.casefold())]
    if found:
        context.screen.show(Columns(found, padding=(0, 3), column_first=True))
    for form in found_forms:
        pages.show_form(context.screen, form)
    if start and not (found or found_forms):
        context.screen.say(f"No listed move starts with {quoted(start)}.")
    if wording.has_unlisted_moves(match):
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


async def _withdraw(context: Context, _: str) -> None:
    _seat_token(context)
    # At a shared keyboard, the prompt has passed to whoever must answer.
    viewers = [context.viewer, *context.live.viewers]
    viewer = next((each for each in viewers if each.own_offer), context.viewer)
    token, match = viewer.token, viewer.match
    if offer := viewer.own_offer:
        with _needing_a_newer_server("withdraw an offer"):
            done = (
                await context.client.withdraw_offer(match.id, offer.revision, token=token)
            ).match
    elif context.live.reserved_seats:
        done = (await context.client.leave_match(match.id, token=token)).match
    else:
        raise CommandRefused("no offer of yours waits for an answer")
    await context.live.catch_up_with(done)


async def _say(context: Context, text: str) -> None:
    if not text:
        raise CommandRefused('put your message after the word, as in "say good luck"')
    if not context.viewer.token:
        raise CommandRefused(f"to chat, a spectator {NEEDS_CREDENTIAL}")
    with _needing_a_newer_server("carry chat"):
        said = await context.client.say(context.live.match.id, text, token=context.viewer.token)
    context.live.hear(said.message)


async def _bot(context: Context, name: str) -> None:
    token = _host_token(context, "seat a bot")
    done = await context.client.seat_bot(context.live.match.id, name or "best", token=token)
    await context.live.catch_up_with(done.match)


async def _unseat(context: Context, _: str) -> None:
    token, match = _host_token(context, "take a bot out"), context.live.match
    seats = [seat for seat, player in enumerate(match.players) if player.bot]
    if not seats:
        raise CommandRefused("no bot has a seat")
    done = await context.client.leave_match(match.id, seat=seats[-1], token=token)
    await context.live.catch_up_with(done.match)


async def _start(context: Context, _: str) -> None:
    token = _host_token(context, "start it")
    done = await context.client.start_match(context.live.match.id, token=token)
    await context.live.catch_up_with(done.match)


async def _switch(context: Context, name: str) -> None:
    if not (others := context.hot_seat.after_holder()):
        raise CommandRefused("nobody else plays at this keyboard")
    match = context.viewer.match
    wanted = without_direction_marks(name).casefold()
    for other in [*others, context.viewer]:
        if wanted in ("", match.players[other.match.seat].name.casefold()):
            context.hot_seat.switch_to(other)
            return
    known = wording.names(match, [other.match.seat for other in others])
    raise CommandRefused(f"nobody here is called {quoted(name)}; the others are {known}")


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


def _host_token(context: Context, deed: str) -> str:
    if not (token := context.host_token or context.credential):
        raise CommandRefused(f"only whoever created the match can {deed}")
    return token


@contextmanager
def _needing_a_newer_server(deed: str) -> Iterator[None]:
    try:
        yield
    except TurnhallError as error:
        if is_unknown_call(error):
            raise CommandRefused(f"this server is too old to {deed}") from None
        raise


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


def _can_withdraw(context: Context) -> bool:
    challenging = context.viewer.seat is not None and context.live.reserved_seats
    return bool(challenging) or any(each.own_offer for each in context.live.viewers)


def _can_say(context: Context) -> bool:
    return bool(context.viewer.token) and not context.live.match.settings.no_chat


def _can_hint(context: Context) -> bool:
    return _playing(context) and not context.live.match.settings.no_hints


def _can_seat(context: Context) -> bool:
    return context.live.waiting and bool(context.host_token)


def _can_unseat(context: Context) -> bool:
    return _can_seat(context) and any(player.bot for player in context.live.match.players)


def _can_start(context: Context) -> bool:
    return _can_seat(context) and context.live.can_start


def _can_switch(context: Context) -> bool:
    return len(context.live.viewers) > 1


COMMANDS = (
    Command("moves", "List your legal moves, or those that start so.", _moves, _playing, "[START]"),
    Command("board", "Draw the board again.", _board),
    Command("rules", "Show the rules.", _rules),
    Command("hint", "Ask what a bot would play. Others are told.", _hint, _can_hint, "[BOT]"),
    Command(
        "takeback", 'Take your last move back, or ask to. So does "undo".', _takeback, _playing
    ),
    Command("draw", "Offer a draw.", _draw, _can_offer(OfferKind.OFFER_KIND_DRAW)),
    Command("resign", "Give the game up.", _resign, _playing),
    Command("rematch", "Offer to play again.", _rematch, _can_offer(OfferKind.OFFER_KIND_REMATCH)),
    Command("accept", "Accept the offer.", _accept, _can_answer),
    Command("decline", "Decline the offer.", _decline, _can_answer),
    Command("withdraw", "Take back your offer or challenge.", _withdraw, _can_withdraw),
    Command("say", "Send a message to the match's chat.", _say, _can_say, "TEXT"),
    Command("bot", "Give an open seat to a bot.", _bot, _can_seat, "[BOT]"),
    Command("unseat", "Take the last bot out of its seat.", _unseat, _can_unseat),
    Command("start", "Start without the open seats.", _start, _can_start),
    Command("switch", "Pass the keyboard to somebody else.", _switch, _can_switch, "[NAME]"),
    Command("invite", "Show the commands that join and watch this match.", _invite),
    Command("token", "Show how to come back to this seat.", _token, _playing),
    Command("record", "Print the game's record.", _record, lambda context: context.live.over),
    Command("help", "Show this list.", _help),
    Command("quit", "Leave, without resigning. So do Ctrl-C and Ctrl-D.", _quit),
)
_BY_WORD = {command.word: command for command in COMMANDS}
