"""A request's body, which is inflated and parsed only as far as its caller can pay.

Connect's library would do both where the caller is not known. So its codecs and its compression
here only note what a body is, and `request_in` does the work.
"""

import zlib
from dataclasses import dataclass
from typing import Any

from connectrpc.compression.gzip import GzipCompression
from google.protobuf.message import Message

from turnhall_service.api.dispatch import LARGEST_REQUEST, TOO_LARGE, Admitted, Api
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.transports.binary import parse_binary
from turnhall_service.transports.json_codec import parse_json, write_json

_INFLATED_AT_A_TIME = 32 * 1024
_MOST_GZIP_MEMBERS = 32


class _Gzipped(bytes):
    pass


class DeferredGzip(GzipCompression):
    def decompress(
        self, data: bytes | bytearray | memoryview, read_max_bytes: int | None = None
    ) -> bytes:
        return _Gzipped(data)


@dataclass(frozen=True, slots=True)
class Body:
    data: bytes | bytearray
    is_json: bool


@dataclass(frozen=True, slots=True)
class DeferredCodec:
    is_json: bool

    def name(self) -> str:
        return "json" if self.is_json else "proto"

    def encode(self, message: Message) -> bytes:
        return write_json(message) if self.is_json else message.SerializeToString()

    def decode(self, data: bytes | bytearray, message_class: type[Any]) -> Any:
        return Body(data, self.is_json)


def request_in(body: Body, api: Api, admitted: Admitted) -> Message:
    """Return the request, or raise a `Refusal` that has been counted."""
    parse = parse_json if body.is_json else parse_binary
    if isinstance(body.data, _Gzipped) and body.data:
        # It is charged for as it is inflated.
        return api.request_in(admitted, _inflated(body.data, api, admitted), parse, 0)
    return api.request_in(admitted, bytes(body.data), parse, len(body.data))


def _inflated(data: bytes, api: Api, admitted: Admitted) -> bytes:
    inflated = bytearray()
    for _ in range(_MOST_GZIP_MEMBERS):
        member = zlib.decompressobj(wbits=31)
        while not member.eof:
            try:
                piece = member.decompress(data, _INFLATED_AT_A_TIME)
            except zlib.error:
                break
            # Input that yields nothing takes time too.
            api.charge_bytes(admitted, max(len(piece), len(data) - len(_unread(member))))
            data = _unread(member)
            inflated += piece
            if len(inflated) > LARGEST_REQUEST:
                raise api.refused(admitted.method, Refusal(Reason.LIMIT_REACHED, TOO_LARGE))
            if not (piece or data):
                break
        if not member.eof:
            break
        if not data:
            return bytes(inflated)
    raise api.refused(admitted.method, Refusal(Reason.BAD_FIELD, "the body is not valid gzip"))


def _unread(member: "zlib._Decompress") -> bytes:
    return member.unused_data if member.eof else member.unconsumed_tail
