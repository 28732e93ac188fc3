"""Protobuf's JSON, read strictly. The library's own codec would silently drop a misspelt field."""

import base64
import json
from collections import Counter
from typing import Any, cast

import msgspec
from google.protobuf import json_format
from google.protobuf.descriptor import Descriptor, FieldDescriptor, OneofDescriptor
from google.protobuf.message import Message

from turnhall_ruleset.hosting import quoted
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.transports.json_values import is_map, json_value

DEEPEST_JSON = 32
MOST_JSON_VALUES = 1000
"""Protobuf reads JSON in Python, so its time goes by values, and not by bytes."""

_LONGEST_NUMBER = 400
_LONGEST_OTHER_VALUE = 64 * 1024
_EXPECTED = {
    "google.protobuf.Duration": 'a length of time in seconds, such as "1.5s"',
    "google.protobuf.Timestamp": 'a time such as "2030-01-31T12:00:00Z"',
    "google.protobuf.Any": 'an object with the "@type" of a game\'s message, and only its fields',
    FieldDescriptor.TYPE_STRING: "a string",
    FieldDescriptor.TYPE_BYTES: "a string in base64",
    FieldDescriptor.TYPE_BOOL: "true or false",
    FieldDescriptor.TYPE_DOUBLE: "a number",
}


class _Mistake(Exception):
    """The text completes a sentence for the caller."""


def write_json(message: Message) -> bytes:
    return msgspec.json.encode(json_value(message))


def parse_json(data: bytes, kind: type[Message]) -> Message:
    message = kind()
    try:
        _fill(message, _loaded(data), "it")
    except _Mistake as mistake:
        why = f"the JSON is not a valid {kind.DESCRIPTOR.name}: {mistake}"
        raise Refusal(Reason.BAD_FIELD, why) from None
    return message


def _loaded(data: bytes) -> Any:
    if _has_too_many_values(data):
        raise _Mistake(f"it has more than {MOST_JSON_VALUES} values")
    try:
        text = data.decode("utf-8-sig").rstrip() or "{}"
        return json.loads(text, object_pairs_hook=_object, parse_int=_integer)
    except UnicodeDecodeError as error:
        raise _Mistake(f"byte {error.start + 1} is not utf-8") from None
    except json.JSONDecodeError as error:
        raise _Mistake(f"its syntax breaks at line {error.lineno} column {error.colno}") from None
    except RecursionError:
        raise _Mistake(f"it is more than {DEEPEST_JSON} levels deep") from None


def _has_too_many_values(data: bytes) -> bool:
    """Count without parsing: outside strings, each value follows a comma or an opening bracket."""

    def too_many_in(text: bytes) -> bool:
        return sum(map(text.count, b",[{")) > MOST_JSON_VALUES

    if not too_many_in(data):
        return False
    # A value and its name have at most four quotes.
    most_quotes = 4 * MOST_JSON_VALUES
    parts = data.replace(b"\\\\", b"__").replace(b'\\"', b"__").split(b'"', most_quotes + 1)
    return len(parts) > most_quotes + 1 or too_many_in(b"".join(parts[::2]))


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(made := dict(pairs)) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise _Mistake(f"{quoted(name)} is given twice")
    return made


def _integer(digits: str) -> int:
    if len(digits) > _LONGEST_NUMBER:
        raise _Mistake(f"a number has more than {_LONGEST_NUMBER} digits")
    return int(digits)


def _fill(message: Message, given: object, where: str) -> None:
    """Go field by field, because protobuf explains a wrong shape badly, or even accepts it."""
    kind = cast(Descriptor, message.DESCRIPTOR)
    if not isinstance(given, dict):
        listed = f", with any of the fields {_names(kind)}" if kind.fields else ""
        raise _Mistake(f"{where} must be an object{listed}")
    for name, value in given.items():
        if (field := _field(kind, name)) is None:
            listed = f"; its fields are {_names(kind)}" if kind.fields else ""
            raise _Mistake(f"{kind.name} has no field named {quoted(name)}{listed}")
        if value is None:
            continue
        if (choice := field.containing_oneof) and message.WhichOneof(choice.name):
            raise _Mistake(f"{where} takes only one of {_names(choice)}")
        message.ClearField(field.name)
        inner = field.message_type
        if inner is None or is_map(field) or inner.file.package == "google.protobuf":
            _set(message, field, name, value)
        elif not field.is_repeated:
            getattr(message, field.name).SetInParent()
            _fill(getattr(message, field.name), value, name)
        elif isinstance(value, list):
            for each in value:
                _fill(getattr(message, field.name).add(), each, f"each of {name}")
        else:
            raise _Mistake(f"{name} must be a list")


def _set(message: Message, field: FieldDescriptor, name: str, value: Any) -> None:
    """Strings and bytes are set directly. Protobuf's converter takes 40 ms for a MiB."""
    try:
        if is_map(field) and isinstance(value, dict):
            getattr(message, field.name).update(value)
        elif field.type == field.TYPE_STRING and not field.is_repeated:
            setattr(message, field.name, value)
        elif field.type == field.TYPE_BYTES and not field.is_repeated:
            setattr(message, field.name, _from_base64(value))
        elif len(str(value)) > _LONGEST_OTHER_VALUE:
            raise _Mistake(f"{name} is longer than {_LONGEST_OTHER_VALUE // 1024} KiB")
        else:
            json_format.ParseDict({name: value}, message, max_recursion_depth=DEEPEST_JSON)
    except _Mistake:
        raise
    except Exception:
        # Protobuf lets Python's own errors through, of many kinds, and none is fit to show.
        raise _Mistake(f"{name} must be {_expected(field, value)}") from None


def _from_base64(text: str) -> bytes:
    """Take either alphabet, with or without padding and line breaks."""
    digits = text.encode("ascii").translate(None, b" \t\r\n").rstrip(b"=")
    return base64.b64decode(digits + b"=" * (-len(digits) % 4), altchars=b"-_", validate=True)


def _expected(field: FieldDescriptor, given: object) -> str:
    if field.type == field.TYPE_STRING and isinstance(given, str):
        return "a string with no lone surrogate"
    if field.enum_type:
        return f"one of {', '.join(each.name for each in field.enum_type.values[1:])}"
    if is_map(field):
        return 'an object whose values are all strings, such as "20" for 20'
    if field.message_type:
        return _EXPECTED.get(field.message_type.full_name, f"a {field.message_type.name}")
    return _EXPECTED.get(field.type, "a whole number that fits its field")


def _field(kind: Descriptor, name: str) -> FieldDescriptor | None:
    if not name.isidentifier():
        return None
    return kind.fields_by_name.get(name) or kind.fields_by_camelcase_name.get(name)


def _names(kind: Descriptor | OneofDescriptor) -> str:
    return ", ".join(field.camelcase_name for field in kind.fields)
