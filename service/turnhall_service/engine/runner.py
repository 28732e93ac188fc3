"""Answers requests by running rulesets. No other code in a server holds a live game."""

import math
import secrets
import time
import traceback
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from turnhall_ruleset import BadOptions, Dice, IllegalMove, Turn, UnreadableMove
from turnhall_ruleset.hosting import (
    NOBODY,
    Catalog,
    FormValues,
    Game,
    RulesetFault,
    Sight,
    Told,
    games_text,
    printable,
    quoted,
    resolve_options,
)
from turnhall_ruleset.hosting.forms import values_of
from turnhall_ruleset.hosting.time_limit import TimedOut, TimeLimit
from turnhall_service.bots.roster import bots_for
from turnhall_service.core import log
from turnhall_service.core.creation import refusal_of
from turnhall_service.core.log import Event, EventKind, Outcome
from turnhall_service.core.position import Position, next_key
from turnhall_service.core.refusal import Reason
from turnhall_service.engine.protocol import (
    Act,
    Answer,
    Choice,
    Choose,
    Deal,
    Draw,
    Failed,
    Lost,
    Paused,
    Play,
    Refused,
    Replay,
    Request,
    SeatAndNotation,
    Show,
)

SLICE = 0.005
"""After this many seconds, a replay stops and lets other requests have their turn."""
MOST_STATES = 20_000
_MOVES_BETWEEN_CHECKPOINTS = 32
_RECENT_STATES = 4
_LONGEST_CAUSE, _LONGEST_TRACEBACK = 2000, 20_000
_SHORTEST_SECRET_SEED = 8

_DealKey: TypeAlias = tuple[object, ...]


class _States:
    """The states that are kept of one deal, by key: its latest few, and sparse checkpoints."""

    def __init__(self) -> None:
        self._recent: dict[bytes, Game] = {}
        self._checkpoints: dict[bytes, Game] = {}

    def __len__(self) -> int:
        return len(self._recent) + len(self._checkpoints)

    def __iter__(self) -> Iterator[bytes]:
        return iter(self._recent | self._checkpoints)

    def get(self, key: bytes) -> Game | None:
        return self._recent.get(key) or self._checkpoints.get(key)

    def keep_as_checkpoint(self, key: bytes, game: Game) -> None:
        self._checkpoints[key] = game.afresh()

    def keep(self, key: bytes, game: Game) -> None:
        recent = self._recent
        recent.pop(key, None)
        if recent:
            # Only the latest keeps its list of legal moves, which the next move will need.
            before = next(reversed(recent))
            recent[before] = recent[before].afresh()
        recent[key] = game
        if len(recent) > _RECENT_STATES:
            del recent[next(iter(recent))]
        if game.moves_made % _MOVES_BETWEEN_CHECKPOINTS == 0:
            self.keep_as_checkpoint(key, game)


class Runner:
    """Keeps the states of the latest used matches, so that few moves are made a second time."""

    def __init__(self, catalog: Catalog, most_states: int = MOST_STATES) -> None:
        self._catalog = catalog
        self._spare = most_states
        self._matches: OrderedDict[_DealKey, _States] = OrderedDict()

    def answer(self, request: Request) -> Answer:
        """Whatever the rules raise comes back as an obstacle, except `MemoryError`."""
        deal = request.deal
        # A match has several deals if its start changes the seats or the options.
        deal_key = deal.match_id, deal.seats, deal.seed, *deal.options.items()
        states = self._matches.pop(deal_key, None) or _States()
        self._spare += len(states)
        positions: list[Position] = []
        try:
            return self._answer(request, states, positions)
        except (BadOptions, IllegalMove, UnreadableMove) as refusal:
            return Answer(positions, obstacle=_refused(refusal))
        except Exception as error:
            if isinstance(cause := error.__cause__ or error, MemoryError):
                raise cause from None
            return Answer(positions, obstacle=_failure(error, request.deal))
        finally:
            self._spare -= len(states)
            while self._spare < 0 and self._matches:
                self._spare += len(self._matches.popitem(last=False)[1])
            if states:
                self._matches[deal_key] = states

    def forget_all_but(self, match_id: str) -> bool:
        """Free the states of every other match, and return whether there were any."""
        others = [other for other in self._matches if other[0] != match_id]
        for other in others:
            self._spare += len(self._matches.pop(other))
        return bool(others)

    def _answer(self, request: Request, states: _States, positions: list[Position]) -> Answer:
        until = time.monotonic() + SLICE
        reached = self._reach(request, states, until)
        if isinstance(reached, Lost | Paused):
            return Answer(obstacle=reached)
        key, game = reached
        match request.task:
            case Play(seat, move):
                if isinstance(move, str):
                    game = game.play(seat, move)
                elif isinstance(move, FormValues):
                    game = game.play_form(seat, move)
                else:
                    game = game.play_packed(seat, move)
                positions.append(_shown(game))
                states.keep(next_key(key, seat, game.notation), game)
            case Act(notation):
                if acted := game.act(notation):
                    positions.append(_shown(acted))
                    states.keep(next_key(key, NOBODY, notation), acted)
            case Show():
                positions.append(_shown(game))
            case Replay(moves):
                for after in _replayed(states, key, game, moves, until):
                    positions.append(_position(after))
            case Choose() as task:
                return Answer(choice=_chosen(game, task))
            case Draw(observer, with_moves):
                return Answer(scene=game.scene(observer, with_moves))
        return Answer(positions)

    def _reach(
        self, request: Request, states: _States, until: float
    ) -> tuple[bytes, Game] | Lost | Paused:
        """Go on from the latest of the positions on the request's way that is kept."""
        keys = [request.base]
        for move in request.moves:
            keys.append(next_key(keys[-1], *move))
        made = len(request.moves)
        while (game := states.get(keys[made])) is None and made:
            made -= 1
        if game is None:
            if request.base:
                return Lost(list(states))
            game = self._start(request.deal)
            states.keep(request.base, game)
        if ahead := request.moves[made:]:
            try:
                games = list(_replayed(states, keys[made], game, ahead, until))
            except (IllegalMove, UnreadableMove) as refusal:
                raise RulesetFault("the rules now refuse a move that they allowed") from refusal
            made, game = made + len(games), games[-1]
            if made < len(request.moves) or (request.task and time.monotonic() > until):
                return Paused(made)
        return keys[made], game

    def _start(self, deal: Deal) -> Game:
        ruleset = self._catalog.find(deal.ruleset, deal.version)
        options = resolve_options(ruleset.info, deal.options, deal.seats)
        return Game.start(ruleset, deal.seats, options, deal.seed)


class InProcess:
    """Runs rules in the server's own process. That is quickest, but every match waits for it."""

    def __init__(self, catalog: Catalog, limit: TimeLimit) -> None:
        self._runner = Runner(catalog)
        self._limit = limit

    async def ask(self, request: Request, subject: str) -> Answer:
        try:
            with self._limit:
                return self._runner.answer(request)
        except (TimedOut, MemoryError) as error:
            return Answer(obstacle=_failure(error, request.deal, fatal=True))


def _replayed(
    states: _States, key: bytes, game: Game, moves: Sequence[SeatAndNotation], until: float
) -> Iterator[Game]:
    """Make stored moves until the slice of time is over, and keep the position that is reached."""
    for seat, notation in moves:
        key, game = next_key(key, seat, notation), game.replay(seat, notation)
        yield game
        # The slower the rules, the closer the checkpoints. Nor can other requests undo a pause.
        out_of_time = time.monotonic() > until
        if out_of_time or game.moves_made % _MOVES_BETWEEN_CHECKPOINTS == 0:
            states.keep_as_checkpoint(key, game)
        if out_of_time:
            break
    states.keep(key, game)


def _chosen(game: Game, task: Choose) -> Choice:
    bots = bots_for(game.ruleset)
    if (bot := bots.get(task.bot)) is None:
        raise LookupError(f"there is no bot {quoted(task.bot)}, only {', '.join(bots)}")
    if task.seat not in game.movers:
        raise ValueError(f"seat {task.seat} is not to move")
    seconds = bot.seconds if task.seconds is None else min(bot.seconds, task.seconds)
    notation = bot.choose(game, task.seat, Dice(secrets.token_hex(16)), seconds)
    if notation in (legal := game.legal(task.seat).moves):
        return Choice(notation, game.detail(task.seat, notation, legal[notation]))
    if filled := game.filled(task.seat, notation):
        return Choice(notation, None, values_of(filled))
    return Choice(notation, game.detail(task.seat, notation, game.read(task.seat, notation)))


def _shown(game: Game) -> Position:
    game.show_everyone()
    public = game.sight(None)
    private = {seat: own for seat in range(game.seats) if (own := game.sight(seat)) is not public}
    game.forget_sights()
    return _position(game, public, private)


def _position(
    game: Game, public: Sight | None = None, private: dict[int, Sight] | None = None
) -> Position:
    outcome = None
    if ended := game.outcome:
        outcome = Outcome(
            reason=ended.reason,
            text=ended.text,
            scores=tuple(ended.scores),
            winners=tuple(ended.winners),
            draw=ended.draw,
            ranks=tuple(ended.ranks),
            teams=tuple(ended.teams),
        )
    events = tuple(map(_event, game.events))
    step = game.notation, game.undoable, game.tentative, game.rolled, events
    return Position(*step, _to_move(game.turn), outcome, public, private or {})


def _to_move(turn: Turn) -> tuple[int, ...] | log.Turn:
    waited_for, timer = tuple(turn.waited_for), turn.timer
    if turn.sealed and not (turn.optional or timer):
        return waited_for
    name, length = (timer.name, math.ceil(timer.seconds * 1000)) if timer else ("", 0)
    return log.Turn(waited_for, tuple(turn.optional), turn.sealed, turn.secret, name, length)


def _event(told: Told) -> Event:
    return Event(
        EventKind.GAME,
        told.text,
        detail_type=told.detail.type_name if told.detail else "",
        detail=told.detail.value if told.detail else b"",
        only=None if told.to.inverted else told.to.seats,
        all_but=told.to.seats if told.to.inverted else (),
    )


def _refused(refusal: BadOptions | IllegalMove | UnreadableMove) -> Refused:
    sentence = games_text(str(refusal))
    if isinstance(refusal, BadOptions):
        return Refused(refusal_of(refusal).reason.name, sentence)
    if isinstance(refusal, UnreadableMove):
        return Refused(Reason.UNREADABLE_MOVE.name, sentence or "that is not a move")
    return Refused(Reason.ILLEGAL_MOVE.name, sentence or "that move is not legal")


def _failure(error: BaseException, deal: Deal, fatal: bool = False) -> Failed:
    """Describe an error, without local variables or the seed."""

    def safe(text: str) -> str:
        if len(deal.seed) >= _SHORTEST_SECRET_SEED:
            text = text.replace(deal.seed, "[seed]")
        return printable(text, keep="\n")

    if isinstance(error, RulesetFault):
        cause, error = str(error), error.__cause__ or error
    else:
        cause = f"{type(error).__name__}: {error}"
    trace = "".join(traceback.format_exception(error))
    return Failed(safe(cause)[:_LONGEST_CAUSE], safe(trace)[-_LONGEST_TRACEBACK:], fatal)
