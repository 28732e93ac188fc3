"""Puts messages together from parts that are already serialized.

Protobuf reads two messages laid end to end as one, with the fields of both. So a part that many
answers share is serialized once, and only joined for each of them.
"""

from collections.abc import Callable
from functools import cache, lru_cache

from google.protobuf.any_pb2 import Any
from google.protobuf.message import Message

from turnhall_ruleset.hosting import Packed

_LENGTH_DELIMITED = 2


def field(message: type[Message], name: str) -> Callable[[bytes], bytes]:
    """Return a function that wraps a serialized message as this field of another."""
    key = _varint(message.DESCRIPTOR.fields_by_name[name].number << 3 | _LENGTH_DELIMITED)
    head = lru_cache(4096)(lambda size: key + _varint(size))
    return lambda part: head(len(part)) + part


def _varint(number: int) -> bytes:
    if number < 0x80:
        return number.to_bytes()
    return (number & 0x7F | 0x80).to_bytes() + _varint(number >> 7)


_type_url, _value = field(Any, "type_url"), field(Any, "value")


def any_of(packed: Packed) -> bytes:
    """Serialize a `google.protobuf.Any`."""
    return _named(packed.type_name) + _value(packed.value)


@cache
def _named(type_name: str) -> bytes:
    return _type_url(f"type.googleapis.com/{type_name}".encode())
