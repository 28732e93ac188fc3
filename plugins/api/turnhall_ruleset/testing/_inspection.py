"""Makes the checks on one step: a few cheap ones, or all of them in a study."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from turnhall_ruleset import Dice
from turnhall_ruleset.hosting import AnyRuleset, Game, RulesetFault, implements, names_a_player
from turnhall_ruleset.testing import _moves
from turnhall_ruleset.testing._forms import FormFiller
from turnhall_ruleset.testing._leaks import Spy, instead
from turnhall_ruleset.testing._openness import check_nothing_face_down, check_open
from turnhall_ruleset.testing._packing import check_packing
from turnhall_ruleset.testing._purity import Purity
from turnhall_ruleset.testing._refusals import Attempt, WrongMoves, check_refusals
from turnhall_ruleset.testing._results import Flaw
from turnhall_ruleset.testing._scenes import check_scenes
from turnhall_ruleset.testing._sealed import check_sealed, is_sealed
from turnhall_ruleset.testing._setups import Setup, with_other_secrets
from turnhall_ruleset.testing._steps import (
    Action,
    Transition,
    can_move,
    other_moves,
    rerolls,
    some,
    take_step,
)
from turnhall_ruleset.testing._symbols import Lookalikes, check_added_symbols
from turnhall_ruleset.testing._traces import difference, everything, position

_MOVES_TRIED = 16
_MOVES_COMPARED = 3
_FORMS_PROBED = 6
_SPIES = 4
# Spies are two thirds of the cost of Hearts.
_ROUTINE_SPIES = 2
_REROLLS_OF_A_START = 12
_REROLLS_OF_A_STEP = 3
_BOT_MOVES = 1


@dataclass
class Experience:
    """What the checks carry from one game to the next."""

    passed_over: set[str]
    """The checks that are skipped, or that have failed and need not be heard from again."""
    wrong_moves: WrongMoves = field(default_factory=WrongMoves)
    lookalikes: Lookalikes = field(default_factory=Lookalikes)
    forms: FormFiller = field(default_factory=FormFiller)
    redeal_changed: bool = False


class Inspector:
    """Each method raises `Flaw` for the first check that fails and is not passed over."""

    def __init__(self, ruleset: AnyRuleset, experience: Experience, luck: Dice) -> None:
        self._ruleset = ruleset
        self._hidden = ruleset.info.hidden
        self._experience = experience
        self._luck = luck

    def purity(self, game: Game) -> Purity:
        return Purity(game, skipped="purity" in self._experience.passed_over)

    def look_at(self, game: Game, *lead_up: Action) -> None:
        """Show a position to everybody. A game in which this crashes cannot go on."""
        with as_flaws(*lead_up):
            with self.purity(game).during("`view` or `legal_moves`"):
                position(game)
            self._experience.wrong_moves.learn(game)
        if not self._hidden:
            with self._checking(*lead_up):
                check_open(game)

    def study_start(self, game: Game, setup: Setup) -> None:
        with self._checking():
            again = setup.start(self._ruleset, game.seed)
            if found := difference(everything(game), everything(again)):
                reason = "The same seed gave two different starts. Take all chance from `dice`."
                raise Flaw("replay", f"{reason} See {found}")
        redo, start = partial(setup.raw_start, self._ruleset), Transition.opening(game)
        with self._checking():
            check_packing(game, redo(Dice(game.seed)).events)
        self._check_scenes(game)
        rerolled = list(rerolls(start, redo, _REROLLS_OF_A_START, self._luck))
        if not self._hidden:
            with self._checking():
                check_nothing_face_down(start, rerolled)
            return
        secrets = list(with_other_secrets(self._ruleset, setup, game.seed))
        with self.purity(game).during("`redeal`"):
            for spy in self._spies(game):
                with self._checking():
                    spy.check_position(game, ())
                with self._checking():
                    spy.check_steps(start, rerolled, "with another deal")
                for owner, other in secrets:
                    whose = "" if owner is None else f" for seat {owner}"
                    cause = f"with another secret option{whose}"
                    # The table's option may stack the deck, and a seat knows its own.
                    may_know = owner in (None, spy.observer)
                    with self._checking():
                        spy.check_steps(
                            start, [Transition.opening(other)], cause, may_know=may_know
                        )

    def glance(self, step: Transition, purity: Purity) -> None:
        with purity.during("`parse` or `redeal`"):
            with self._checking():
                _moves.check_round_trips(step)
            for spy in self._spies(step.before, most=1):
                with self._checking():
                    spy.glance(step.before)
        self._check_lookalikes(step, purity)

    def study(self, step: Transition, purity: Purity, routine: bool) -> None:
        """`purity` watches the position before the step. A routine study takes fewer spies."""
        with purity.during("`play` or `parse`, given another move,"):
            with self._checking():
                _moves.check_repeatable(step)
            others, attempts = self._try_other_moves(step) if step.is_move else ([], [])
        if step.is_move and self._luck.below(step.before.moves_made + 1) < _BOT_MOVES:
            with purity.during("`best_move`"), self._checking():
                _moves.check_best_move(step.before, step.seat, self._luck)
        with self._checking(step.action):
            check_packing(step.after, raw.events if (raw := step.raw_step()) else ())
        self._check_scenes(step.after, step.action)
        with as_flaws(step.action):
            rerolled = list(rerolls(step, step.raw_step, _REROLLS_OF_A_STEP, self._luck))
        if self._hidden:
            with purity.during("`redeal`"):
                spies = self._spies(step.before, _ROUTINE_SPIES if routine else _SPIES)
                self._seek_leaks(step, spies, self._rivals(step, others), rerolled, attempts)
        else:
            with self._checking(step.action):
                check_nothing_face_down(step, rerolled)
        self._check_lookalikes(step, purity)

    def watch_announcement(self, step: Transition) -> None:
        """A public event that names a player in a secret turn is the likeliest leak of all."""
        events = (event for event in step.after.events if event.to.includes(None))
        announces = step.before.turn.secret and any(names_a_player(each.text) for each in events)
        if announces and implements(self._ruleset, "redeal"):
            with self._checking(step.action):
                Spy(None, self._luck, {}).check_announcement(step)

    def _check_scenes(self, game: Game, *lead_up: Action) -> None:
        """Draw for the spectator, a seat that may move, and one that may not."""
        idle = [seat for seat in range(game.seats) if seat not in game.movers]
        seats = [*game.movers[:1], *idle[game.moves_made % (len(idle) or 1) :][:1]]
        with as_flaws(*lead_up), self.purity(game).during("`draw_scene`"), self._checking():
            check_scenes(game, [None, *seats])

    def _try_other_moves(self, step: Transition) -> tuple[list[Transition], list[Attempt]]:
        """Return other moves that the seat could make, and some that it may well be refused."""
        game, seat = step.before, step.seat
        others: list[Transition] = []
        fillings: dict[str, Transition | None] = {}
        with self._checking():
            _moves.check_round_trips(step, everything)
        with self._checking():
            others += other_moves(step, _MOVES_TRIED, self._luck)
        with self._checking():
            fillings = self._experience.forms.fillings(game, seat, self._luck)
        others += [other for other in fillings.values() if other and other.text != step.text]
        with self._checking():
            for other in others:
                _moves.check_round_trips(other)
        with self._checking():
            for each in step, *others:
                _moves.check_tentative(each)
        attempts = self._experience.wrong_moves.pick(game, seat, self._luck)
        with self._checking():
            refused = [text for text, other in fillings.items() if other is None]
            check_refusals(game, seat, [*attempts, *refused])
        with self._checking():
            check_added_symbols(game, seat)
        return others, [*attempts, *some(fillings, _FORMS_PROBED, self._luck)]

    def _check_lookalikes(self, step: Transition, purity: Purity) -> None:
        if step.is_move:
            with purity.during("`play` or `parse`, given another move,"), self._checking():
                self._experience.lookalikes.learn(step.before, step.seat)
                self._experience.lookalikes.check(step.before, step.seat)

    def _rivals(self, step: Transition, others: list[Transition]) -> list[Transition]:
        """Return moves that an onlooker might be unable to tell from this one."""
        if not step.is_move or step.is_talk:
            return []
        game = step.before
        rivals = some((each for each in others if not each.is_talk), _MOVES_COMPARED, self._luck)
        if game.turn.secret:
            seats = (seat for seat in game.movers if seat != step.seat and can_move(game, seat))
            for seat in some(seats, 1, self._luck):
                with self._checking():
                    rival = take_step(game, seat, game.sample(seat, self._luck))
                    rivals += [] if rival.is_talk else [rival]
        return rivals

    def _seek_leaks(
        self,
        step: Transition,
        spies: Iterator[Spy],
        rivals: list[Transition],
        rerolled: list[Transition],
        attempts: list[Attempt],
    ) -> None:
        for rival in rivals:
            with self._checking():
                check_sealed(step, rival, attempts if rival is rivals[0] else (), self._luck)
        for spy in spies:
            twins: list[Game] = []
            with self._checking():
                twins = spy.check_position(step.before, attempts)
            with as_flaws(step.action), self.purity(step.after).during("`redeal`"):
                for twin in twins:
                    self._compare_with_twin(spy, step, twin)
                with self._checking():
                    spy.check_steps(step, rerolled, "with another roll of the dice")
                # A game may show spectators less than is public, since no bot plays for them.
                may_know = spy.observer is None and not (is_sealed(step) or step.before.turn.secret)
                for rival in rivals:
                    if spy.observer not in (step.seat, rival.seat):
                        with self._checking():
                            cause = f"when {instead(rival, step)}"
                            spy.check_steps(step, [rival], cause, may_know=may_know)

    def _compare_with_twin(self, spy: Spy, step: Transition, twin: Game) -> None:
        with self._checking():
            if other := spy.step_in_twin(step, twin):
                with self._checking():
                    spy.check_twin_step(step, other)
                spy.check_undoable(step, other)

    def _spies(self, game: Game, most: int = _SPIES) -> Iterator[Spy]:
        wanted = not self._experience.passed_over >= {"leaks", "redeal", "undo"}
        if wanted and self._hidden and implements(self._ruleset, "redeal"):
            identities: dict[Game, object] = {}
            for observer in some([*range(game.seats), None], most, self._luck):
                spy = Spy(observer, self._luck, identities)
                yield spy
                self._experience.redeal_changed |= spy.saw_change

    @contextmanager
    def _checking(self, *lead_up: Action) -> Iterator[None]:
        """Run one check. If it fails and is passed over, the next one still runs."""
        try:
            with as_flaws(*lead_up):
                yield
        except Flaw as flaw:
            if flaw.check not in self._experience.passed_over:
                raise


@contextmanager
def as_flaws(*lead_up: Action) -> Iterator[None]:
    """Turn a crash into a flaw, and put these steps into the record of any that is found."""
    try:
        yield
    except RulesetFault as fault:
        raise Flaw("errors", str(fault), *lead_up) from fault.__cause__
    except Flaw as flaw:
        flaw.actions = lead_up or flaw.actions
        raise
