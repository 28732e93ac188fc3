"""Runs the trials of one ruleset, and sums them up."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice

from turnhall_ruleset import BadOptions, Dice, Info, Ruleset
from turnhall_ruleset.hosting import (
    AnyRuleset,
    check_seats,
    implements,
    option_text,
    quoted,
    resolve_options,
)
from turnhall_ruleset.hosting.time_limit import USUAL_SECONDS, TimedOut, TimeLimit
from turnhall_ruleset.testing import _elsewhere
from turnhall_ruleset.testing._inspection import Experience
from turnhall_ruleset.testing._options import check_text_options
from turnhall_ruleset.testing._results import CHECKS, CheckFailed, Flaw, NotChecked, Report
from turnhall_ruleset.testing._setups import Setup, covering, mixed, nearby
from turnhall_ruleset.testing._shortening import shortened
from turnhall_ruleset.testing._transcript import Transcript
from turnhall_ruleset.testing._trial import Series, Trial

_SHORT_RECORD = 20
_STEPS_OF_AN_ENDLESS_GAME = 100
_QUICK_SHARE = 5
_A_DAY = 86_400
# Rules that fail these make every comparison fail too, so a game stops where they do.
_SPOILERS = {"purity", "replay"}


def check(
    ruleset: AnyRuleset,
    *,
    games: int = 20,
    seed: str = "kit",
    seats: int | None = None,
    options: Mapping[str, bool | int | str] | None = None,
    most_moves: int = 10_000,
    rules_timeout: float = USUAL_SECONDS,
    progress: Callable[[int, int], None] | None = None,
    skip: Iterable[str] = (),
    quick: bool = False,
) -> Report:
    """Play seeded random games of a ruleset, and raise `CheckFailed` with every check that fails.

    It plays `games` games, or as many more as it takes to reach each seat count and each edge of
    each option. `seats` and `options` fix those instead. A game must end within `most_moves`,
    and each call into the ruleset within `rules_timeout` seconds. `progress` is called with the
    work done and the work in all. `skip` names checks to leave out, and `quick` plays fewer games
    and checks fewer of their moves. A check that could not be made is named in the report, and in
    a `NotChecked` warning.
    """
    __tracebackhide__ = True
    if not isinstance(ruleset, Ruleset) or not isinstance(getattr(ruleset, "info", None), Info):
        raise TypeError(f"check needs an instance of a Ruleset with an Info, not {ruleset!r}")
    if games < 1 or most_moves < 1:
        raise ValueError("games and most_moves must be at least 1")
    if not rules_timeout > 0:
        raise ValueError("rules_timeout must be more than 0")
    skipped = _known_checks(skip)
    if _elsewhere.is_replaying():
        raise RuntimeError('call check from a test, or under `if __name__ == "__main__":`')
    info = ruleset.info
    maker = _elsewhere.pickled_maker(ruleset)
    setups = _plan(info, games, seed, seats, options or {}, quick)
    report_progress = progress or (lambda done, total: None)
    run = _Run(ruleset, skipped, quick, most_moves, rules_timeout)
    for number, setup in enumerate(setups):
        report_progress(number, len(setups) + 1)
        run.play(setup, f"{seed}-{number}")
        # Each further game might take the whole limit again.
        if "time" in run.failures:
            break
    report_progress(len(setups), len(setups) + 1)
    if not (run.played or run.given_up):
        run.fail(CheckFailed("options", f"No game would start. With {next(iter(run.refused))}"))
    leak_gaps = run.judge_redeal(narrowed=bool(seats or options))
    unchecked = [*leak_gaps, *run.gaps_in_play(), *run.replay_elsewhere(maker)]
    report_progress(len(setups) + 1, len(setups) + 1)

    if run.failures:
        first, *others = run.failures.values()
        first.others = tuple(others)
        raise first
    for sentence in unchecked:
        warnings.warn(f"{info.id}: {sentence}", NotChecked, stacklevel=2)
    return Report(
        ruleset=info.id,
        version=info.version,
        games=len(run.played),
        moves=sum(len(transcript.actions) for transcript in run.played),
        leaks_checked=bool(run.played) and not leak_gaps and not {"leaks", "redeal"} & {*skipped},
        refused=tuple(run.refused),
        unchecked=tuple(unchecked),
        skipped=skipped,
        quick=quick,
    )


def _known_checks(names: Iterable[str]) -> tuple[str, ...]:
    asked = [names] if isinstance(names, str) else list(names)
    for name in asked:
        if name not in CHECKS:
            known = ", ".join(CHECKS)
            raise ValueError(f"there is no check {quoted(str(name))}; the checks are {known}")
    return tuple(name for name in CHECKS if name in asked)


def _plan(
    info: Info,
    games: int,
    seed: str,
    seats: int | None,
    options: Mapping[str, bool | int | str],
    quick: bool,
) -> list[Setup]:
    fixed = {name.strip().casefold(): option_text(value) for name, value in options.items()}
    if seats is not None:
        check_seats(info, seats)
    resolve_options(info, fixed, seats or info.max_seats)
    # An option that is held for a seat needs a table that has the seat.
    needed = [int(name.partition("@")[2]) + 1 for name in fixed if "@" in name]
    counts = [seats] if seats else range(max([info.min_seats, *needed]), info.max_seats + 1)
    setups = covering(info, counts, fixed, quick)
    more = mixed(info, counts, fixed, Dice(f"{seed} set-ups"))
    wanted = games // _QUICK_SHARE if quick else games
    return [*setups, *islice(more, max(0, wanted - len(setups)))]


class _Run:
    """The games of one check, and the first failure of each name that they show."""

    def __init__(
        self,
        ruleset: AnyRuleset,
        skipped: Sequence[str],
        quick: bool,
        most_moves: int,
        rules_timeout: float,
    ) -> None:
        self.failures: dict[str, CheckFailed] = {}
        self.played: list[Transcript] = []
        self.refused: dict[str, None] = {}
        self.given_up = 0
        """How many games a fault kept from going on."""
        self._ruleset = ruleset
        self._skipped = skipped
        self._experience = Experience(set(skipped))
        self._series = Series(ruleset, quick, self._experience)
        self._most_moves = most_moves
        self._rules_timeout = _A_DAY if "time" in skipped else rules_timeout

    def fail(self, failure: CheckFailed, cause: BaseException | None = None) -> None:
        if self._is_open(failure.check):
            failure.__cause__ = cause or failure.__cause__
            self.failures[failure.check] = failure
            self._experience.passed_over |= {failure.check} - _SPOILERS

    def _is_open(self, name: str) -> bool:
        return name not in self.failures and name not in self._skipped

    def play(self, wanted: Setup, seed: str) -> None:
        # One option's edge may need another to give way, as a least size needs a most.
        for setup in (wanted, *nearby(self._ruleset.info, wanted)):
            try:
                with TimeLimit(self._rules_timeout).installed() as limit, limit:
                    while not self._try_game(Transcript(setup, seed)):
                        pass
            except BadOptions as refusal:
                if not str(refusal).strip():
                    self._fail_options("`start` raised BadOptions with no reason.", setup, seed)
                if setup is wanted:
                    self.refused[f"{setup}: {refusal}"] = None
                continue
            if setup.has_seat_options and not wanted.has_seat_options:
                reason = "The game must start with every seat at its defaults, as a bot's seat is."
                self._fail_options(reason, wanted, seed)
            return

    def _fail_options(self, reason: str, setup: Setup, seed: str) -> None:
        record = Transcript(setup, seed).record(self._ruleset.info, ())
        self.fail(CheckFailed("options", reason, record))

    def _try_game(self, transcript: Transcript) -> bool:
        """Return False if a check failed anew, so that the game is played again for the rest."""
        info, trial = self._ruleset.info, Trial(self._series, transcript)
        try:
            ended = trial.run(self._most_moves)
            self.played.append(transcript)
            if not ended:
                self._fail_ending(transcript)
            if self._is_open("options"):
                check_text_options(self._ruleset, transcript.setup, transcript.seed)
        except CheckFailed as failure:
            self.fail(failure)
        except Flaw as found:
            if not self._is_open(found.check):
                self.given_up += 1
                return True
            flaw = found
            with suppress(TimedOut):
                trial, flaw = shortened(trial, found)
            record = transcript.record(info, [*trial.transcript.actions, *flaw.actions])
            self.fail(CheckFailed(flaw.check, flaw.reason, record), flaw.__cause__)
            return False
        except TimedOut as stuck:
            # Not shortened, since every try would take the whole limit.
            under_way = [trial.under_way] if trial.under_way else []
            record = transcript.record(info, [*transcript.actions, *under_way])
            reason = f"{str(stuck).capitalize()}. The traceback shows where they were."
            self.fail(CheckFailed("time", reason, record), stuck)
            self.given_up += 1
        return True

    def _fail_ending(self, transcript: Transcript) -> None:
        if not self._is_open("ending"):
            return
        reason = (
            f"A random game had not ended after {self._most_moves:,} moves; the record has its "
            "first few. Give the game a rule that ends it, or raise the kit's limit."
        )
        record = transcript.record(self._ruleset.info, transcript.actions[:_SHORT_RECORD])
        self.fail(CheckFailed("ending", reason, record))
        self._most_moves = min(self._most_moves, _STEPS_OF_AN_ENDLESS_GAME)

    def judge_redeal(self, narrowed: bool) -> list[str]:
        if not (self._ruleset.info.hidden and self.played) or self._experience.redeal_changed:
            return []
        if "leaks" in self._skipped:
            return []
        if not implements(self._ruleset, "redeal"):
            return [
                "Not checked for leaks: the game hides something and has no `redeal`, so the kit "
                "cannot know what is secret. Only its sealed moves, if it has any, were checked."
            ]
        if narrowed:
            return [
                "Not checked for leaks: with these seats and options, `redeal` changed nothing."
            ]
        reason = (
            "The game says `hidden=True`, but `redeal` never changed a state, for any observer. "
            "It must deal anew all that the observer may not know."
        )
        self.fail(CheckFailed("redeal", reason))
        return []

    def gaps_in_play(self) -> list[str]:
        gaps = [
            f"Not checked: `play` refused the form {name} however the kit filled it in. Narrow "
            "its fields, give a Text `examples`, or let `sample_move` return a legal Filled."
            for name in self._experience.forms.never_taken()
        ]
        if self.given_up:
            gaps.append(
                f"Not checked to the end: a skipped check stopped {self.given_up} of the games."
            )
        return gaps

    def replay_elsewhere(self, maker: bytes) -> list[str]:
        if not (self.played and self._is_open("replay")) or {"purity", "time"} & {*self.failures}:
            return []
        seconds, processes = self._rules_timeout, 1 if self._series.quick else 2
        try:
            drift = _elsewhere.find_drift(self._ruleset, maker, self.played, seconds, processes)
        except _elsewhere.Unportable as why:
            return [f"Not checked for replay in another process: {why}."]
        if drift:
            reason = (
                f"When this game is replayed in another process, {drift.what}. Look for the order "
                "of a set, for `hash`, `id`, `random` or the time, and for anything kept on the "
                "ruleset."
            )
            actions = drift.transcript.actions[: drift.moves_made]
            record = drift.transcript.record(self._ruleset.info, actions)
            self.fail(CheckFailed("replay", reason, record))
        return []
