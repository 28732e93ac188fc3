"""Plays one random game, and makes each check at the right moment."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from turnhall_ruleset import Dice
from turnhall_ruleset.hosting import (
    AnyRuleset,
    Game,
    RulesetFault,
    implements,
    quoted,
    resolve_options,
)
from turnhall_ruleset.testing import _moves
from turnhall_ruleset.testing._elsewhere import checksums
from turnhall_ruleset.testing._leaks import Spy
from turnhall_ruleset.testing._openness import check_nothing_face_down, check_open
from turnhall_ruleset.testing._packing import check_packing
from turnhall_ruleset.testing._purity import Purity
from turnhall_ruleset.testing._refusals import Attempt, WrongMoves, answer, check_refusals
from turnhall_ruleset.testing._results import Flaw
from turnhall_ruleset.testing._sealed import check_sealed, is_sealed
from turnhall_ruleset.testing._setups import with_other_secrets
from turnhall_ruleset.testing._symbols import Lookalikes, check_added_symbols
from turnhall_ruleset.testing._traces import difference, everything
from turnhall_ruleset.testing._transcript import Transcript
from turnhall_ruleset.testing._turn import Turn, raw_start, rerolls, some, take_turn

# Move n is studied with a chance of this in n, so a long game costs little more than a short one.
_STUDIED = 6
# So are this many moves in a game that are the first of their kind, as a rare card's would be.
_NOVELTIES = 6
_MOVES_TRIED = 16
_MOVES_COMPARED = 3
_SPIES = 4
_REROLLS_OF_A_START = 12
_REROLLS_OF_A_MOVE = 3
_BOT_MOVES = 1


@dataclass
class Experience:
    """What the kit carries from one game to the next."""

    wrong_moves: WrongMoves = field(default_factory=WrongMoves)
    lookalikes: Lookalikes = field(default_factory=Lookalikes)
    kinds_studied: set[tuple[str, ...]] = field(default_factory=set)
    redeal_changed: bool = False


class Trial:
    """One game. Every position gets the cheap checks, and a sample of them is studied."""

    def __init__(self, ruleset: AnyRuleset, transcript: Transcript, experience: Experience) -> None:
        self._ruleset = ruleset
        self.transcript = transcript
        self.latest: tuple[int, str] | None = None
        """The move that was last put to the test."""
        self.under_way: tuple[int, str] | None = None
        """That move, until it is in the transcript."""
        self._experience = experience
        self._player = Dice(f"{transcript.seed} moves")
        self._luck = Dice(f"{transcript.seed} checks")
        self._hidden = ruleset.info.hidden
        self._novelties = 0

    def run(self, most_moves: int) -> bool:
        """Return whether the game ended; or raise `Flaw`, or `BadOptions` if it cannot start."""
        with _faults_as_flaws():
            game = self._start()
            while game.to_move and game.moves_made < most_moves:
                studied = self._luck.below(game.moves_made + 1) < _STUDIED
                game = self._move(game, *self._choose(game), studied)
        return not game.to_move

    def afresh(self) -> "Trial":
        transcript = Transcript(self.transcript.setup, self.transcript.seed)
        return Trial(self._ruleset, transcript, self._experience)

    def rehearse(self, moves: Sequence[tuple[int, str]], last: tuple[int, str] | None) -> None:
        """Make those of the moves that can be made, and then study `last` or another."""
        with _faults_as_flaws():
            game = self.transcript.setup.start(self._ruleset, self.transcript.seed)
            for move in moves:
                if possible := _fitted(game, *move):
                    game = take_turn(game, *possible).after
                    self.transcript.moves.append(possible)
            if game.to_move:
                move = (last and _fitted(game, *last)) or self._choose(game)
                self._move(game, *move, studied=True)

    def _choose(self, game: Game) -> tuple[int, str]:
        seat = game.to_move[self._player.below(len(game.to_move))]
        with Purity(game).during("`sample_move`"):
            return seat, _moves.pick_move(game, seat, self._player)

    def _start(self) -> Game:
        setup, seed = self.transcript.setup, self.transcript.seed
        game = setup.start(self._ruleset, seed)
        self._arrive(game)
        again = setup.start(self._ruleset, seed)
        if found := difference(everything(game), everything(again)):
            reason = "The same seed gave two different starts. Take all chance from `dice`."
            raise Flaw("replay", f"{reason} See {found}")
        redo = partial(raw_start, game, resolve_options(self._ruleset.info, setup.options))
        check_packing(game, redo(Dice(seed)).events)
        rerolled = list(rerolls(game, redo, _REROLLS_OF_A_START, self._luck))
        if not self._hidden:
            check_nothing_face_down(game, rerolled)
        with Purity(game).during("`redeal`"):
            for spy in self._spies(game):
                spy.check_position(game, ())
                spy.check_steps(game, rerolled, "with another deal")
                others = with_other_secrets(self._ruleset, setup, seed)
                spy.check_steps(game, others, "with another secret option", may_know=True)
        return game

    def _arrive(self, game: Game) -> None:
        with Purity(game).during("`view` or `legal_moves`"):
            self.transcript.checksums.append(checksums(game))
        self._experience.wrong_moves.learn(game)
        if not self._hidden:
            check_open(game)

    def _move(self, game: Game, seat: int, text: str, studied: bool) -> Game:
        self.latest = self.under_way = seat, text
        purity = Purity(game)
        with purity.during("`play`", (seat, text)):
            turn = take_turn(game, seat, text)
        with _after(turn):
            self._arrive(turn.after)
        if studied or turn.after.outcome or self._is_novel(turn):
            self._experience.kinds_studied.add(turn.kind)
            self._study(turn, purity)
        else:
            with purity.during("`parse` or `redeal`"):
                _moves.check_round_trips(turn)
                for spy in self._spies(game, most=1):
                    spy.glance(game)
        with purity.during("`play` or `parse`, given another move,"):
            self._experience.lookalikes.learn(game, seat)
            self._experience.lookalikes.check(game, seat)
        self.transcript.moves.append(turn.move)
        self.under_way = None
        return turn.after

    def _is_novel(self, turn: Turn) -> bool:
        if turn.kind in self._experience.kinds_studied:
            return False
        self._novelties += 1
        return self._novelties <= _NOVELTIES

    def _study(self, turn: Turn, purity: Purity) -> None:
        game, seat = turn.before, turn.seat
        with purity.during("`play` or `parse`, given another move,"):
            _moves.check_repeatable(turn)
            _moves.check_round_trips(turn, everything)
            others = list(turn.alternatives(_MOVES_TRIED, self._luck))
            for other in others:
                _moves.check_round_trips(other)
            attempts = self._experience.wrong_moves.pick(game, seat, self._luck)
            check_refusals(game, seat, attempts)
            check_added_symbols(game, seat)
        if self._luck.below(game.moves_made + 1) < _BOT_MOVES:
            with purity.during("`best_move`"):
                _moves.check_best_move(game, seat, self._luck)
        with _after(turn):
            check_packing(turn.after, turn.raw_step(Dice(game.seed, game.moves_made + 1)).events)
            rerolled = list(rerolls(turn.after, turn.raw_step, _REROLLS_OF_A_MOVE, self._luck))
            if not self._hidden:
                check_nothing_face_down(turn.after, rerolled)
        if self._hidden:
            with purity.during("`redeal`"):
                compared = some(others, _MOVES_COMPARED, self._luck)
                self._seek_leaks(turn, compared, rerolled, attempts)

    def _seek_leaks(
        self, turn: Turn, others: list[Turn], rerolled: list[Game], attempts: list[Attempt]
    ) -> None:
        for other in others:
            check_sealed(turn, other, attempts if other is others[0] else (), self._luck)
        for spy in self._spies(turn.before):
            twins = spy.check_position(turn.before, attempts)
            with _after(turn), Purity(turn.after).during("`redeal`"):
                for twin in twins:
                    spy.check_twin_turn(turn, twin)
                spy.check_steps(turn.after, rerolled, "with another roll of the dice")
                for other in others if spy.observer != turn.seat else ():
                    cause = f"when seat {turn.seat} plays {quoted(other.text)} instead"
                    # A game may show spectators less than is public, since no bot plays for them.
                    may_know = spy.observer is None and not is_sealed(turn)
                    spy.check_steps(turn.after, [other.after], cause, may_know=may_know)

    def _spies(self, game: Game, most: int = _SPIES) -> Iterator[Spy]:
        if self._hidden and implements(self._ruleset, "redeal"):
            for observer in some([*range(game.seats), None], most, self._luck):
                spy = Spy(observer, self._luck)
                yield spy
                self._experience.redeal_changed |= spy.saw_change


def _fitted(game: Game, seat: int, text: str) -> tuple[int, str] | None:
    """Return a move from another game if it can be made here, if need be by another seat."""
    for mover in sorted(game.to_move, key=lambda other: other != seat):
        legal = game.legal(mover)
        if text in legal.moves or (legal.partial and answer(game, mover, text) is None):
            return mover, text
    return None


@contextmanager
def _faults_as_flaws() -> Iterator[None]:
    try:
        yield
    except RulesetFault as fault:
        raise Flaw("errors", str(fault)) from fault.__cause__


@contextmanager
def _after(turn: Turn) -> Iterator[None]:
    """Put the move into the record of any flaw that is found beyond it."""
    try:
        with _faults_as_flaws():
            yield
    except Flaw as flaw:
        flaw.moves = (turn.move,)
        raise
