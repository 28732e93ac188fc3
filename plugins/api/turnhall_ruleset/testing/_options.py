"""Checks how `start` judges free text, which nothing has checked before it."""

from collections.abc import Iterator

from turnhall_ruleset import BadOptions, Text
from turnhall_ruleset.hosting import AnyRuleset, RulesetFault, quoted
from turnhall_ruleset.testing._results import CheckFailed
from turnhall_ruleset.testing._setups import Setup, options_of
from turnhall_ruleset.testing._transcript import Transcript

_JUNK = ("?", "xyzzy", "0", "-1", "99999", "é", ",", "1,,2", "a b c")


def check_text_options(ruleset: AnyRuleset, setup: Setup, seed: str) -> None:
    """Vary each text option of a set-up that is known to start."""
    for name, text, must_start in _variations(ruleset, setup):
        varied = setup.changed(name, text)
        try:
            varied.start(ruleset, seed)
        except BadOptions as refusal:
            if not must_start:
                continue
            reason = f"Options are read in any letter case, but {quoted(text)} gets: {refusal}"
            cause = None
        except RulesetFault as fault:
            reason = f"The option {name}={quoted(text)} calls for BadOptions. Instead, {fault}"
            cause = fault.__cause__
        else:
            continue
        raise CheckFailed(
            "options", reason, Transcript(varied, seed).record(ruleset.info, ())
        ) from cause


def _variations(ruleset: AnyRuleset, setup: Setup) -> Iterator[tuple[str, str, bool]]:
    for name, option in options_of(ruleset.info, [setup.seats - 1]).items():
        if isinstance(option, Text):
            text = setup.options.get(name, option.default)
            if text.isascii():
                yield name, text.swapcase(), True
            for junk in (*_JUNK, text[:-1], text[1:]):
                yield name, junk, False
