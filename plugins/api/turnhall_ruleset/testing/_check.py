"""Runs the trials of one ruleset, and sums them up."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import islice

from turnhall_ruleset import BadOptions, Dice, Info, Ruleset
from turnhall_ruleset.hosting import (
    AnyRuleset,
    check_seats,
    implements,
    option_text,
    resolve_options,
)
from turnhall_ruleset.hosting.time_limit import USUAL_SECONDS, TimedOut, TimeLimit
from turnhall_ruleset.testing import _elsewhere
from turnhall_ruleset.testing._options import check_text_options
from turnhall_ruleset.testing._results import CheckFailed, Flaw, NotChecked, Report
from turnhall_ruleset.testing._setups import Setup, covering, mixed, nearby
from turnhall_ruleset.testing._shortening import shortened
from turnhall_ruleset.testing._transcript import Transcript
from turnhall_ruleset.testing._trial import Experience, Trial

_SHORT_RECORD = 20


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
) -> Report:
    """Play seeded random games of a ruleset, and raise `CheckFailed` at the first fault.

    It plays `games` games, or as many more as it takes to reach each seat count and each edge of
    each option. `seats` and `options` fix those instead. A game must end within `most_moves`,
    and each call into the ruleset within `rules_timeout` seconds. `progress` is called with the
    work done and the work in all. A check that could not be made is named in the report, and in a
    `NotChecked` warning.
    """
    __tracebackhide__ = True
    if not isinstance(ruleset, Ruleset) or not isinstance(getattr(ruleset, "info", None), Info):
        raise TypeError(f"check needs an instance of a Ruleset with an Info, not {ruleset!r}")
    if games < 1 or most_moves < 1:
        raise ValueError("games and most_moves must be at least 1")
    if not rules_timeout > 0:
        raise ValueError("rules_timeout must be more than 0")
    if _elsewhere.is_replaying():
        raise RuntimeError('call check from a test, or under `if __name__ == "__main__":`')
    info = ruleset.info
    maker = _elsewhere.pickled_maker(ruleset)
    setups = _plan(info, games, seed, seats, options or {})
    report_progress = progress or (lambda done, total: None)
    experience = Experience()
    played: list[Transcript] = []
    refused: dict[str, None] = {}
    for number, wanted in enumerate(setups):
        report_progress(number, len(setups) + 1)
        # One option's edge may need another to give way, as a least size needs a most.
        for setup in (wanted, *nearby(info, wanted)):
            transcript = Transcript(setup, f"{seed}-{number}")
            with TimeLimit(rules_timeout).installed() as limit, limit:
                refusal = _play(ruleset, transcript, experience, most_moves)
            if refusal is None:
                played.append(transcript)
                break
            if setup is wanted:
                refused[f"{setup}: {refusal}"] = None
    if not played:
        raise CheckFailed("options", f"No game would start. With {next(iter(refused))}")

    report_progress(len(setups), len(setups) + 1)
    leak_gaps = _judge_redeal(ruleset, experience, narrowed=bool(seats or options))
    unchecked = leak_gaps + _replay_elsewhere(ruleset, maker, played, rules_timeout)
    report_progress(len(setups) + 1, len(setups) + 1)
    for sentence in unchecked:
        warnings.warn(f"{info.id}: {sentence}", NotChecked, stacklevel=2)
    return Report(
        ruleset=info.id,
        version=info.version,
        games=len(played),
        moves=sum(len(transcript.moves) for transcript in played),
        leaks_checked=not leak_gaps,
        refused=tuple(refused),
        unchecked=tuple(unchecked),
    )


def _plan(
    info: Info, games: int, seed: str, seats: int | None, options: Mapping[str, bool | int | str]
) -> list[Setup]:
    fixed = {name.strip().casefold(): option_text(value) for name, value in options.items()}
    resolve_options(info, fixed)
    if seats is not None:
        check_seats(info, seats)
    counts = range(info.min_seats, info.max_seats + 1) if seats is None else [seats]
    setups = covering(info, counts, fixed)
    more = mixed(info, counts, fixed, Dice(f"{seed} set-ups"))
    return [*setups, *islice(more, max(0, games - len(setups)))]


def _play(
    ruleset: AnyRuleset, transcript: Transcript, experience: Experience, most_moves: int
) -> BadOptions | None:
    """Play one game; or return the ruleset's refusal to start it."""
    __tracebackhide__ = True
    trial = Trial(ruleset, transcript, experience)
    try:
        if ended := trial.run(most_moves):
            check_text_options(ruleset, transcript.setup, transcript.seed)
    except BadOptions as refusal:
        if str(refusal).strip():
            return refusal
        reason = "`start` raised BadOptions with no reason."
        raise CheckFailed("options", reason, transcript.record(ruleset.info, ())) from None
    except Flaw as found:
        flaw = found
        with suppress(TimedOut):
            trial, flaw = shortened(trial, found)
        record = transcript.record(ruleset.info, [*trial.transcript.moves, *flaw.moves])
        raise CheckFailed(flaw.check, flaw.reason, record) from flaw.__cause__
    except TimedOut as stuck:
        # Not shortened, since every try would take the whole limit.
        under_way = [trial.under_way] if trial.under_way else []
        record = transcript.record(ruleset.info, [*transcript.moves, *under_way])
        reason = f"{str(stuck).capitalize()}. The traceback shows where they were."
        raise CheckFailed("time", reason, record) from stuck
    if not ended:
        raise CheckFailed(
            "ending",
            f"A random game had not ended after {most_moves:,} moves; the record has its first "
            "few. Give the game a rule that ends it, or raise the kit's limit.",
            transcript.record(ruleset.info, transcript.moves[:_SHORT_RECORD]),
        )
    return None


def _judge_redeal(ruleset: AnyRuleset, experience: Experience, narrowed: bool) -> list[str]:
    __tracebackhide__ = True
    if not ruleset.info.hidden or experience.redeal_changed:
        return []
    if not implements(ruleset, "redeal"):
        return [
            "Not checked for leaks: the game hides something and has no `redeal`, so the kit "
            "cannot know what is secret. Only its sealed moves, if it has any, were checked."
        ]
    if narrowed:
        return ["Not checked for leaks: with these seats and options, `redeal` changed nothing."]
    raise CheckFailed(
        "redeal",
        "The game says `hidden=True`, but `redeal` never changed a state, for any observer. "
        "It must deal anew all that the observer may not know.",
    )


def _replay_elsewhere(
    ruleset: AnyRuleset, maker: bytes, played: Sequence[Transcript], rules_timeout: float
) -> list[str]:
    __tracebackhide__ = True
    try:
        drift = _elsewhere.find_drift(ruleset, maker, played, rules_timeout)
    except _elsewhere.Unportable as why:
        return [f"Not checked for replay in another process: {why}."]
    if drift:
        raise CheckFailed(
            "replay",
            f"When this game is replayed in another process, {drift.what}. Look for the order of "
            "a set, for `hash`, `id`, `random` or the time, and for anything kept on the ruleset.",
            drift.transcript.record(ruleset.info, drift.transcript.moves[: drift.moves_made]),
        )
    return []
