"""Turns a message into the plain values of its JSON, as protobuf's `json_format` would.

That module asks the same questions of a field's descriptor for every value. Here they are asked
once for each kind of message, and whatever is unusual is still left to it.
"""

import base64
import math
from collections.abc import Callable
from functools import cache, lru_cache
from operator import methodcaller
from typing import Any, TypeAlias

import msgspec
from google.protobuf import any_pb2, descriptor_pool, json_format, struct_pb2, wrappers_pb2
from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

_Convert: TypeAlias = Callable[[Any], Any]

_LONGEST_REMEMBERED = 1024


def json_value(message: Message) -> Any:
    """Return what msgspec should encode. Parts of it are shared, so it must not be changed."""
    return _converter(message.DESCRIPTOR)(message)


def _by_protobuf(message: Message) -> Any:
    # With its defaults left out, seat 0 and an empty list would look like missing fields.
    return json_format.MessageToDict(message, always_print_fields_with_no_presence=True)


@cache
def _converter(kind: Descriptor) -> _Convert:
    if kind.file.package == "google.protobuf":
        return _WELL_KNOWN.get(kind.name, _by_protobuf)
    if kind.is_extendable or any(map(_has_unusual_enum, kind.fields)):
        return _by_protobuf
    defaults = _by_protobuf(GetMessageClass(kind)())
    fields = {field: (field.json_name, _for_field(field)) for field in kind.fields}

    def convert(message: Message) -> dict[str, Any]:
        made: dict[str, Any] = defaults.copy()
        for field, value in message.ListFields():
            name, convert_value = fields[field]
            made[name] = convert_value(value) if convert_value else value
        return made

    return convert


def _has_unusual_enum(field: FieldDescriptor) -> bool:
    """`NullValue` is written as null, and an option can give a value another name."""
    if is_map(field):
        field = _value_of(field)
    enum = field.enum_type
    return bool(enum and (enum.name == "NullValue" or any(v.has_options for v in enum.values)))


def _for_field(field: FieldDescriptor) -> _Convert | None:
    """Return None for a value that is written as it is."""
    if is_map(field):
        each = _for_one(_value_of(field))
        return lambda pairs: {_key(key): each(pairs[key]) if each else pairs[key] for key in pairs}
    each = _for_one(field)
    if not field.is_repeated:
        return each
    return (lambda values: list(map(each, values))) if each else list


def _for_one(field: FieldDescriptor) -> _Convert | None:
    if field.message_type:
        return json_value
    if enum := field.enum_type:
        names = {value.number: enum.values_by_number[value.number].name for value in enum.values}
        return lambda number: names.get(number, number)
    if field.type == field.TYPE_BYTES:
        return lambda data: base64.b64encode(data).decode()
    if field.cpp_type in (field.CPPTYPE_INT64, field.CPPTYPE_UINT64):
        return str
    if field.type == field.TYPE_DOUBLE:
        return _double
    if field.type == field.TYPE_FLOAT:
        return _float
    return None


def is_map(field: FieldDescriptor) -> bool:
    return bool(field.message_type and field.message_type.GetOptions().map_entry)


def _value_of(field: FieldDescriptor) -> FieldDescriptor:
    assert field.message_type
    return field.message_type.fields_by_name["value"]


def _key(key: str | int | bool) -> str:
    return key if isinstance(key, str) else str(key).lower()


def _double(number: float) -> Any:
    return number if math.isfinite(number) else _by_protobuf(wrappers_pb2.DoubleValue(value=number))


def _float(number: float) -> Any:
    """Protobuf looks for the fewest digits that read back the same. A scene's numbers have few."""
    if abs(number) < 1000 and (number * 4).is_integer():
        return number
    return _by_protobuf(wrappers_pb2.FloatValue(value=number))


def _any(packed: any_pb2.Any) -> Any:
    type_url, data = packed.type_url, packed.value
    if not type_url:
        return _by_protobuf(packed)
    if len(data) > _LONGEST_REMEMBERED:
        return _unpacked(type_url, data)
    return _remembered(type_url, data)


@lru_cache(2048)
def _remembered(type_url: str, data: bytes) -> msgspec.Raw:
    """The same legal moves come up again and again, and a view often goes to several callers."""
    return msgspec.Raw(msgspec.json.encode(_unpacked(type_url, data)))


def _unpacked(type_url: str, data: bytes) -> Any:
    try:
        kind = descriptor_pool.Default().FindMessageTypeByName(type_url.rpartition("/")[2])
    except KeyError:
        # A log keeps its events after their game has been removed, and must still be readable.
        return {"@type": type_url}
    if kind.file.package == "google.protobuf" and kind.name != "Struct":
        return _by_protobuf(any_pb2.Any(type_url=type_url, value=data))
    content = json_value(GetMessageClass(kind).FromString(data))
    if kind.full_name == "google.protobuf.Struct":
        return {"@type": type_url, "value": content}
    return {"@type": type_url, **content}


def _struct(struct: struct_pb2.Struct) -> dict[str, Any]:
    fields = struct.fields
    return {key: _struct_value(fields[key]) for key in fields}


def _struct_value(value: struct_pb2.Value) -> Any:
    match value.WhichOneof("kind"):
        case "string_value":
            return value.string_value
        case "number_value" if math.isfinite(number := value.number_value):
            return number
        case "bool_value":
            return value.bool_value
        case "list_value":
            return list(map(_struct_value, value.list_value.values))
        case "struct_value":
            return _struct(value.struct_value)
    return _by_protobuf(value)


_WELL_KNOWN: dict[str, _Convert] = {
    "Any": _any,
    "Duration": methodcaller("ToJsonString"),
    "Struct": _struct,
    "Timestamp": methodcaller("ToJsonString"),
}
