"""Checks a game's forms, and reads and writes one that has been filled in.

The notation is the form's name and then its fields, as in `offer wood=2 cards=2C,QS note="Any?"`.
Stored matches keep it, so what `write_form` gives must always be read in the same way.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from turnhall_ruleset._errors import BadOptions, UnreadableMove
from turnhall_ruleset._forms import Field, Filled, Form, Pick, most_picks
from turnhall_ruleset._info import check_names
from turnhall_ruleset._options import Choice, Number, Text, allowed_values, plain
from turnhall_ruleset._text import is_printable, listed, quoted
from turnhall_ruleset.hosting.records.decoding import QUOTATION
from turnhall_ruleset.hosting.setup import option_text

LONGEST_TEXT = 1000
LONGEST_FORM = 4000

_VALUE = re.compile(rf"([^\s=]++)\s*+=({QUOTATION}|\[(?:{QUOTATION}|[^\]\"])*+\]|\S*+)(?:\s++|$)")
_BARE = re.compile(r"[\w.:/+-]+")
_NOTATION = re.compile(r"[a-z][a-z0-9_-]*+ [a-z][a-z0-9_-]*+=")
_MOST_SHOWN = 20


class FormValues(NamedTuple):
    """A form as it travels: its name, and each field's value as text."""

    name: str
    values: Mapping[str, str]


def checked_forms(moves: Iterable[object]) -> dict[str, Form]:
    """Return the forms among some legal moves, or raise unless a player could fill each in."""
    forms = [move for move in moves if isinstance(move, Form)]
    check_names([form.name for form in forms], "forms")
    for form in forms:
        _check_fields(form)
    return {form.name: form for form in forms}


def _check_fields(form: Form) -> None:
    if not form.fields or not all(isinstance(field, Field) for field in form.fields):
        kinds = "Flag, Number, Choice, Text or Pick"
        raise TypeError(f"the form {form.name} needs a list of fields, each a {kinds}")
    check_names([field.name for field in form.fields], "fields")
    for field in form.fields:
        if not _can_be_filled(field):
            raise ValueError(f"no value fits the field {field.name} of the form {form.name}")


def _can_be_filled(field: Field) -> bool:
    match field:
        case Number():
            return -(2**31) < field.low <= field.high < 2**31
        case Choice():
            return bool(field.choices) and all(map(is_printable, field.choices))
        case Pick():
            if field.labels and len(field.labels) != len(field.among):
                raise ValueError(f"the field {field.name} needs a label for each item, or none")
            names = map(str, field.among)
            return 0 <= field.least <= most_picks(field) and all(map(is_printable, names))
    return True


def looks_like_form(notation: str) -> bool:
    return "=" in notation and _NOTATION.match(notation) is not None


def form_named_in(text: str, forms: Mapping[str, Form]) -> Form | None:
    return forms.get(plain(text.lstrip().partition(" ")[0]))


def read_form(form: Form, text: str) -> Filled:
    """Read a notation. A form of one field may leave its name out, as in `pass 2C 3C QS`."""
    if len(text) > 2 * LONGEST_FORM:
        raise _too_long()
    rest, values = text.lstrip().partition(" ")[2], {}
    first = form.fields[0].name
    if rest and len(form.fields) == 1 and not plain(rest).startswith(f"{first}="):
        return fill(form, {first: rest})
    while rest := rest.lstrip():
        if (found := _VALUE.match(rest)) is None:
            advice = f"write {usage(form)}, and put a value with spaces in quotation marks"
            raise UnreadableMove(f"{quoted(rest)} is not a field's value; {advice}")
        if found[1] in values:
            raise UnreadableMove(f"the field {quoted(found[1])} is given twice")
        values[found[1]], rest = _unquoted(found[1], found[2]), rest[found.end() :]
    return fill(form, values)


def _unquoted(name: str, text: str) -> str:
    try:
        return str(json.loads(text)) if text.startswith('"') else text
    except ValueError:
        raise UnreadableMove(f"the quotation in {quoted(name)} must be one JSON string") from None


def fill_named(forms: Mapping[str, Form], sent: FormValues) -> Filled:
    if (form := forms.get(plain(sent.name))) is None:
        known = f"your forms are {', '.join(forms)}" if forms else "you have none just now"
        raise UnreadableMove(f"there is no form {quoted(sent.name)}; {known}")
    return fill(form, sent.values)


def fill(form: Form, given: Mapping[str, str]) -> Filled:
    """Check each value against its field; or raise `UnreadableMove`, which names the field."""
    fields, texts = {field.name: field for field in form.fields}, {}
    for typed_name, text in sorted(given.items()):
        if (name := plain(typed_name)) not in fields:
            known = "; ".join(f"{field.name} is {_allowed(field)}" for field in form.fields)
            raise UnreadableMove(f"the form {form.name} has no field {quoted(typed_name)}: {known}")
        if name in texts:
            raise UnreadableMove(f"the field {name} is given twice")
        texts[name] = text
    values = {}
    for name, field in fields.items():
        if name not in texts:
            why = f"the form {form.name} needs the field {name}, which is {_allowed(field)}"
            raise UnreadableMove(why)
        try:
            values[name] = _read(field, texts[name])
        except (BadOptions, ValueError, RecursionError):
            # A pick's own quotation marks would be hard to read within others.
            sent = texts[name].replace('"', "") if isinstance(field, Pick) else texts[name]
            why = f"the field {name} must be {_allowed(field)}, not {quoted(sent)}"
            raise UnreadableMove(why) from None
    if len(write_form(filled := Filled(form.name, values))) > LONGEST_FORM:
        raise _too_long()
    return filled


def _too_long() -> UnreadableMove:
    return UnreadableMove(f"a form is at most {LONGEST_FORM} characters long in all")


def _read(field: Field, text: str) -> object:
    if len(text) > (LONGEST_TEXT if isinstance(field, Text) else LONGEST_FORM):
        raise ValueError
    match field:
        case Pick():
            return _picked(field, text)
        case Text() if not is_printable(text):
            raise ValueError
        case Text():
            return text
        case Choice():
            return field.choices[_index(text, list(field.choices))]
    return field.read(text)


def _picked(pick: Pick, text: str) -> tuple[Any, ...]:
    items, names = list(pick.among), [str(item) for item in pick.among]
    if text.lstrip().startswith("["):
        wanted = json.loads(text)
    else:
        wanted = text.split(",") if "," in text else [text] if text in names else text.split()
    if not pick.least <= len(wanted) <= most_picks(pick):
        raise ValueError
    picked: list[Any] = []
    for each in wanted:
        if str(each) not in names and str(each) in map(str, picked):
            why = f"the field {pick.name} must be {_allowed(pick)}"
            raise UnreadableMove(f"{why}, and has {quoted(str(each))} too often")
        names.pop(index := _index(str(each), names, among=pick.among))
        picked.append(items.pop(index))
    return tuple(picked)


def _index(text: str, names: list[str], among: Sequence[Any] = ()) -> int:
    """Find text among names. Its spelling is forgiven only where it can be no other item."""
    if text in names:
        return names.index(text)
    [meant] = {name for name in (*names, *map(str, among)) if plain(name) == plain(text)}
    return names.index(meant)


def _allowed(field: Field) -> str:
    match field:
        case Pick():
            count = " to ".join(map(str, sorted({field.least, most_picks(field)})))
            return f"{count} of {listed([str(item) for item in field.among], _MOST_SHOWN)}"
        case Text():
            return f"text of at most {LONGEST_TEXT} characters, with no control codes"
    return allowed_values(field)


def usage(form: Form) -> str:
    return " ".join([form.name, *(f"{field.name}=…" for field in form.fields)])


def write_form(filled: Filled) -> str:
    values = (f"{name}={_written(value)}" for name, value in filled.values.items())
    return " ".join([filled.name, *values])


def _written(value: Any) -> str:
    if isinstance(value, tuple | list):
        names = [str(item) for item in value]
        return ",".join(names) if names and all(map(_BARE.fullmatch, names)) else _as_text(value)
    text = option_text(value)
    return text if _BARE.fullmatch(text) else json.dumps(text, ensure_ascii=False)


def values_of(filled: Filled) -> FormValues:
    return FormValues(filled.name, {name: _as_text(value) for name, value in filled.values.items()})


def _as_text(value: Any) -> str:
    if isinstance(value, tuple | list):
        return json.dumps([str(item) for item in value], ensure_ascii=False, separators=(",", ":"))
    return option_text(value)
