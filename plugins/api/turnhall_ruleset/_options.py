"""The kinds of option that a game can offer. Each reads what a person typed."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, TypeAlias

from turnhall_ruleset._errors import BadOptions
from turnhall_ruleset._text import quoted

Options: TypeAlias = Mapping[str, Any]
"""Every option of a game by name, as a `bool`, an `int` or a `str`, with defaults filled in.
A seat option is a tuple of those, with one for each seat."""

_TRUTHS = dict.fromkeys(["true", "yes", "on", "1"], True)
_TRUTHS |= dict.fromkeys(["false", "no", "off", "0"], False)
_WHOLE_NUMBER = re.compile(r"[+-]?([0-9]{1,18}|[0-9]{1,3}(,[0-9]{3}){1,5})")


@dataclass(frozen=True)
class _Named:
    name: str
    _: KW_ONLY
    help: str = ""
    secret: bool = False
    """Keep the value from every caller, as for a stacked deck; a seat option's, from all others."""


@dataclass(frozen=True)
class Flag(_Named):
    """On or off."""

    default: bool = False

    def read(self, text: str) -> bool:
        truth = _TRUTHS.get(plain(text))
        if truth is None:
            raise _refusal(self, text)
        return truth


@dataclass(frozen=True)
class Number(_Named):
    """A whole number from `low` to `high`, both included."""

    default: int
    low: int
    high: int

    def read(self, text: str) -> int:
        if _WHOLE_NUMBER.fullmatch(digits := plain(text)):
            number = int(digits.replace(",", ""))
            if self.low <= number <= self.high:
                return number
        raise _refusal(self, text)


@dataclass(frozen=True)
class Choice(_Named):
    """One of a few words."""

    default: str
    choices: Sequence[str]

    def read(self, text: str) -> str:
        for choice in self.choices:
            if plain(choice) == plain(text):
                return choice
        raise _refusal(self, text)


@dataclass(frozen=True)
class Text(_Named):
    """Free text, which `start` judges and reads in any letter case. The kit plays `examples`."""

    default: str = ""
    examples: Sequence[str] = ()

    def read(self, text: str) -> str:
        return text.strip()


Option: TypeAlias = Flag | Number | Choice | Text


def allowed_values(option: Flag | Number | Choice) -> str:
    match option:
        case Flag():
            return "true or false"
        case Number():
            return f"a whole number from {option.low} to {option.high}"
        case Choice():
            return f"one of {', '.join(option.choices)}"


def _refusal(option: Flag | Number | Choice, text: str) -> BadOptions:
    wanted = allowed_values(option)
    return BadOptions(f"the option {option.name} must be {wanted}, not {quoted(text)}")


def plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().casefold()
