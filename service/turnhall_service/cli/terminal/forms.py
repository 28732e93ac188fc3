"""Helps a person to fill in a form. The service reads the line, so this only ever adds to it."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from turnhall import Match
from turnhall.v1.match_pb2 import Form
from turnhall.v1.ruleset_pb2 import Option, OptionType

_QUOTATION = re.compile(r'"(?:[^"\\]|\\.)*+"')
_FIELD_NAME = re.compile(r"(?<!\S)([^\s=]++)\s*+=")
_LAST_WORD = re.compile(r"(?<![^\s=,])[^\s=,]*+$")


@dataclass
class FormDraft:
    """A line that names a form, and the fields that it does not give yet."""

    form: Form
    line: str
    seen_revision: int
    missing: list[Option] = field(default_factory=list)

    def answer(self, text: str) -> None:
        """Give the first missing field this value, or its default if there is no text."""
        asked = self.missing[0]
        if text or _has_default(asked):
            self._give(asked, text or asked.default_value)

    def take_defaults(self) -> None:
        for each in list(filter(_has_default, self.missing)):
            self._give(each, each.default_value)

    def _give(self, asked: Option, text: str) -> None:
        self.line = f"{self.line.rstrip()} {asked.name}={json.dumps(text, ensure_ascii=False)}"
        self.missing.remove(asked)


def named_in(line: str, forms: Sequence[Form]) -> Form | None:
    word = line.lstrip().partition(" ")[0].casefold()
    return next((form for form in forms if form.name == word), None)


def begin(form: Form, line: str, match: Match) -> FormDraft:
    """A form's name alone leaves every field to be asked for. Otherwise defaults fill the gaps."""
    draft = FormDraft(form, line, match.revision)
    rest = line.strip().partition(" ")[2]
    if not rest:
        draft.missing = list(form.fields)
        return draft
    given, fields = _given(rest), {each.name for each in form.fields}
    # A line that names no field, or a wrong one, is better refused by the service as it is.
    if len(fields) > 1 and given and given <= fields:
        draft.missing = [each for each in form.fields if each.name not in given]
        draft.take_defaults()
    return draft


def usage(form: Form) -> str:
    if len(form.fields) == 1:
        return f"{form.name} {form.fields[0].name.upper()}"
    return " ".join([form.name, *(f"{each.name}=…" for each in form.fields)])


def allowed(option: Option) -> str:
    """What an option or a field may hold."""
    low, high = option.min_value, option.max_value
    span = str(low) if low == high else f"{low} to {high}"
    labelled = map("{} ({})".format, option.choices, option.labels)
    items = ", ".join(labelled if option.labels else option.choices)
    return {
        OptionType.OPTION_TYPE_FLAG: "true, false",
        OptionType.OPTION_TYPE_NUMBER: span,
        OptionType.OPTION_TYPE_CHOICE: ", ".join(option.choices),
        OptionType.OPTION_TYPE_PICK: f"{span} of {items or 'nothing'}",
    }.get(option.type, "text")


def about(asked: Option, *, with_default: bool = True) -> str:
    """A field's values, default and help."""
    default = f" (default {asked.default_value})" if asked.default_value and with_default else ""
    return f"{allowed(asked)}{default}. {asked.help}".rstrip()


def last_word(typed: str) -> str:
    found = _LAST_WORD.search(typed)
    return found[0] if found else ""


def words_for(asked: Option) -> list[str]:
    """The values that Tab can offer for a field."""
    if asked.type == OptionType.OPTION_TYPE_FLAG:
        return ["true", "false"]
    return list(dict.fromkeys(asked.choices))


def next_words(typed: str, forms: Sequence[Form]) -> list[str]:
    """What may stand in place of the last word of a line that has begun a form."""
    form = named_in(typed, forms)
    before = typed.removesuffix(last_word(typed))
    if form is None or not before.strip():
        return []
    if len(form.fields) == 1:
        return words_for(form.fields[0])
    if before[-1].isspace():
        given = _given(before)
        return [f"{each.name}=" for each in form.fields if each.name not in given]
    name = before.split()[-1].partition("=")[0].casefold()
    words = [word for each in form.fields if each.name == name for word in words_for(each)]
    return [json.dumps(word, ensure_ascii=False) if " " in word else word for word in words]


def _given(text: str) -> set[str]:
    return {name.casefold() for name in _FIELD_NAME.findall(_QUOTATION.sub('""', text))}


def _has_default(asked: Option) -> bool:
    return asked.type != OptionType.OPTION_TYPE_PICK or asked.min_value == 0
