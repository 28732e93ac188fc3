"""Parses a request in protobuf's binary form, for both ports."""

from google.protobuf.message import DecodeError, Message

from turnhall_service.core.refusal import Reason, Refusal


def parse_binary(data: bytes, kind: type[Message]) -> Message:
    try:
        return kind.FromString(data)
    except DecodeError:
        why = f"the request is not a valid {kind.DESCRIPTOR.name}"
        raise Refusal(Reason.BAD_FIELD, why) from None
