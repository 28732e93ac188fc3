"""Reads and writes the messages of `Multiplex`, in protobuf's binary form and in JSON.

A frame's request stays unparsed here, since its caller has not been checked yet. Each frame is
read alone, so that a broken one spoils no other.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Protocol

import msgspec
from google.protobuf.descriptor_pb2 import FieldDescriptorProto, FileDescriptorProto
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from msgspec import Raw, Struct

from turnhall.v1 import multiplex_pb2 as pb
from turnhall_service.api.dispatch import METHODS
from turnhall_service.api.updates import as_field
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.transports.binary import parse_binary
from turnhall_service.transports.json_codec import parse_json, write_json

_MOST_COMMAS = 100_000
"""A quick bound on the values in a message, which are counted properly for each request."""

_KINDS = pb.RequestFrame.DESCRIPTOR.oneofs_by_name["request"].fields
_KIND_OF = {each.message_type.name: each.name for each in _KINDS if each.message_type}
METHOD_OF_KIND = {_KIND_OF[method.request.DESCRIPTOR.name]: method for method in METHODS}
"""A frame's kind is the name of the field that holds its request or its response."""


class BrokenFrame(Refusal):
    def __init__(self, why: str, frame_id: int = 0) -> None:
        super().__init__(Reason.BAD_FIELD, why)
        self.frame_id = frame_id


class Outgoing(Struct, gc=False):
    id: int
    done: bool
    response: bytes = b""
    """As `Encoding.response` gives it."""
    watch_id: int = 0


class Encoding(Protocol):
    def split(self, message: bytes) -> Sequence[bytes]:
        """Return a `MultiplexRequest`'s frames; or raise `Refusal`."""

    def open(self, frame: bytes) -> tuple[pb.RequestFrame, str, bytes]:
        """Return a frame's own fields, its kind if it has one, and its unparsed request."""

    def parse(self, request: bytes, message_class: type[Message]) -> Message: ...

    def response(self, kind: str, serialized: bytes) -> bytes:
        """Return the part of a `ResponseFrame` that holds this response."""

    def join(self, frames: Sequence[Outgoing]) -> bytes:
        """Return a `MultiplexResponse`."""


def _with_bytes_for_messages(message_class: type[Message]) -> Any:
    """Make a class that reads the same wire form, and leaves the messages within it unparsed."""
    file = FileDescriptorProto(name="unparsed.proto", syntax="proto3")
    message_class.DESCRIPTOR.CopyToProto(copy := file.message_type.add())
    for field in copy.field:
        if field.type == FieldDescriptorProto.TYPE_MESSAGE:
            field.type = FieldDescriptorProto.TYPE_BYTES
            field.ClearField("type_name")
    described = DescriptorPool().AddSerializedFile(file.SerializeToString())
    return GetMessageClass(described.message_types_by_name[copy.name])


class _Binary:
    def __init__(self) -> None:
        self._message = _with_bytes_for_messages(pb.MultiplexRequest)
        self._frame = _with_bytes_for_messages(pb.RequestFrame)
        self._as_frame = as_field(pb.MultiplexResponse, "frames")
        self._as = {kind: as_field(pb.ResponseFrame, kind) for kind in (*METHOD_OF_KIND, "refusal")}

    def split(self, message: bytes) -> Sequence[bytes]:
        if message.startswith(b'{"'):
            raise BrokenFrame("a binary message is read as protobuf; send JSON as a text message")
        parsed: Any = parse_binary(message, self._message)
        return list(parsed.frames)

    def open(self, frame: bytes) -> tuple[pb.RequestFrame, str, bytes]:
        head: Any = parse_binary(frame, self._frame)
        kind = head.WhichOneof("request")
        return (head, kind, getattr(head, kind)) if kind else (head, "", b"")

    def parse(self, request: bytes, message_class: type[Message]) -> Message:
        return parse_binary(request, message_class)

    def response(self, kind: str, serialized: bytes) -> bytes:
        return self._as[kind](serialized)

    def join(self, frames: Sequence[Outgoing]) -> bytes:
        return b"".join([self._as_frame(self._head(each) + each.response) for each in frames])

    def _head(self, frame: Outgoing) -> bytes:
        head = pb.ResponseFrame(id=frame.id, done=frame.done, watch_id=frame.watch_id)
        return head.SerializeToString()


class _JsonMessage(Struct, forbid_unknown_fields=True):
    frames: list[Raw] = []


class _Json:
    def __init__(self) -> None:
        self._kinds = {name: each.name for each in _KINDS for name in (each.name, each.json_name)}
        self._responses = pb.ResponseFrame.DESCRIPTOR.fields_by_name

    def split(self, message: bytes) -> Sequence[bytes]:
        if message.count(b",") > _MOST_COMMAS:
            raise BrokenFrame(f"the message has more than {_MOST_COMMAS} commas")
        try:
            return list(map(bytes, msgspec.json.decode(message, type=_JsonMessage).frames))
        except (ValueError, RecursionError) as error:
            why = f'a message must be JSON such as {{"frames": [{{"id": 1, ...}}]}}: {error}'
            raise BrokenFrame(why) from None

    def open(self, frame: bytes) -> tuple[pb.RequestFrame, str, bytes]:
        try:
            fields = msgspec.json.decode(frame, type=dict[str, Raw])
        except (ValueError, RecursionError):
            raise BrokenFrame("a frame must be an object, with an id and one request") from None
        given = [(name, bytes(fields.pop(name))) for name in fields.keys() & self._kinds.keys()]
        requests = [(self._kinds[name], body) for name, body in given if body != b"null"]
        try:
            head: Any = parse_json(msgspec.json.encode(fields), pb.RequestFrame)
        except Refusal as refusal:
            raise BrokenFrame(str(refusal), _id_among(fields)) from None
        if len(requests) > 1:
            raise BrokenFrame("a frame takes only one request", head.id)
        return (head, *requests[0]) if requests else (head, "", b"")

    def parse(self, request: bytes, message_class: type[Message]) -> Message:
        return parse_json(request, message_class)

    def response(self, kind: str, serialized: bytes) -> bytes:
        field: Any = self._responses[kind]
        response = GetMessageClass(field.message_type).FromString(serialized)
        return b',"%b":%b' % (field.json_name.encode(), write_json(response))

    def join(self, frames: Sequence[Outgoing]) -> bytes:
        written = [
            b'{"id":%d,"done":%b,"watchId":%d%b}'
            % (each.id, b"true" if each.done else b"false", each.watch_id, each.response)
            for each in frames
        ]
        return b'{"frames":[%b]}' % b",".join(written)


def _id_among(fields: dict[str, Raw]) -> int:
    with suppress(KeyError, Refusal):
        alone: Any = parse_json(msgspec.json.encode({"id": fields["id"]}), pb.RequestFrame)
        return int(alone.id)
    return 0


BINARY: Encoding = _Binary()
JSON: Encoding = _Json()
