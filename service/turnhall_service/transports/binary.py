"""Parses a request in protobuf's binary form, for both ports."""

from google.protobuf.message import DecodeError, Message

from turnhall_service.core.refusal import Reason, Refusal

MOST_FIELDS = 4000
"""Each item of a list counts. A MiB of empty players would take tens of milliseconds to parse."""

_VARINT, _LENGTH_FIRST = 0, 2
_FIXED_SIZES = {1: 8, 5: 4}


def parse_binary(data: bytes, kind: type[Message]) -> Message:
    try:
        if len(data) > MOST_FIELDS and _has_too_many_fields(data):
            raise Refusal(Reason.BAD_FIELD, f"the request has more than {MOST_FIELDS} values")
        return kind.FromString(data)
    except DecodeError:
        why = f"the request is not a valid {kind.DESCRIPTOR.name}"
        raise Refusal(Reason.BAD_FIELD, why) from None


def _has_too_many_fields(data: bytes) -> bool:
    """Step over the outermost fields, which is where every request has its lists."""
    at = 0
    for _ in range(MOST_FIELDS):
        tag, at = _varint(data, at)
        if (wire_type := tag & 7) in (_VARINT, _LENGTH_FIRST):
            number, at = _varint(data, at)
            at += number if wire_type == _LENGTH_FIRST else 0
        else:
            at += _FIXED_SIZES.get(wire_type, 0)
        if at >= len(data):
            return False
    return True


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Return a number, and where it ends."""
    number = 0
    for index, byte in enumerate(data[at : at + 10]):
        number |= (byte & 127) << 7 * index
        if byte < 128:
            return number, at + index + 1
    raise DecodeError
