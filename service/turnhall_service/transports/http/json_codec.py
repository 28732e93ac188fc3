"""Protobuf's JSON, read strictly. The library's own codec would silently drop a misspelt field."""

import json
from collections.abc import Iterator
from typing import TypeVar, cast

from google.protobuf import json_format
from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message

from turnhall_service.api.errors import sentence
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.transports.http.refusals import connect_error

M = TypeVar("M", bound=Message)

DEEPEST_JSON = 32


class StrictJson:
    def name(self) -> str:
        return "json"

    def encode(self, message: Message) -> bytes:
        # With its defaults left out, seat 0 and an empty list would look like missing fields.
        return json_format.MessageToJson(
            message, indent=None, ensure_ascii=False, always_print_fields_with_no_presence=True
        ).encode()

    def decode(self, data: bytes | bytearray, message_class: type[M]) -> M:
        kind = cast(Descriptor, message_class.DESCRIPTOR)
        try:
            text = data.decode("utf-8-sig").strip() or "{}"
            for mistake in _mistakes(json.loads(text), kind, "it"):
                raise ValueError(mistake)
            return json_format.Parse(text, message_class(), max_recursion_depth=DEEPEST_JSON)
        except (json_format.ParseError, ValueError, RecursionError) as error:
            why = " ".join(f"the JSON is not a valid {kind.name}: {error}".split())
            raise connect_error(Refusal(Reason.BAD_FIELD, sentence(why))) from None


def _mistakes(given: object, kind: Descriptor, where: str) -> Iterator[str]:
    """Find values of the wrong shape, which protobuf explains badly or even accepts."""
    if kind.full_name.startswith("google.protobuf."):
        return
    if not isinstance(given, dict):
        names = ", ".join(field.camelcase_name for field in kind.fields)
        yield f"{where} must be an object" + (f", with any of the fields {names}" if names else "")
        return
    for field in kind.fields:
        for name in {field.name, field.camelcase_name}:
            if given.get(name) is not None:
                yield from _field_mistakes(given[name], field, name)


def _field_mistakes(given: object, field: FieldDescriptor, name: str) -> Iterator[str]:
    if field.enum_type and isinstance(given, str) and given not in field.enum_type.values_by_name:
        yield f"{name} must be one of {', '.join(each.name for each in field.enum_type.values[1:])}"
    elif field.message_type is None:
        return
    elif field.message_type.GetOptions().map_entry:
        if not (isinstance(given, dict) and all(isinstance(each, str) for each in given.values())):
            yield f'{name} must be an object whose values are all strings, such as "20" for 20'
    elif not field.is_repeated:
        yield from _mistakes(given, field.message_type, name)
    elif isinstance(given, list):
        for each in given:
            yield from _mistakes(each, field.message_type, f"each of {name}")
