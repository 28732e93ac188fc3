"""`application/grpc-web-text`, which is gRPC-Web in base64 and the stock web client's default."""

import base64
import binascii

from connectrpc.code import Code
from connectrpc.errors import ConnectError
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_BINARY, _TEXT = "application/grpc-web", "application/grpc-web-text"
_MOST_PIECES = 100


class GrpcWebText:
    """Shows the application only gRPC-Web's binary form."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        content_type = Headers(scope=scope).get("content-type", "")
        if not content_type.startswith(_TEXT):
            await self._app(scope, receive, send)
            return
        MutableHeaders(scope=scope)["content-type"] = content_type.replace(_TEXT, _BINARY)
        left_over = b""

        async def receive_decoded() -> Message:
            nonlocal left_over
            message = await receive()
            if message["type"] == "http.request":
                text = left_over + message["body"].translate(None, b"\r\n")
                whole = len(text) - len(text) % 4 if message["more_body"] else len(text)
                message["body"], left_over = _decoded(text[:whole]), text[whole:]
            return message

        async def send_encoded(message: Message) -> None:
            if message["type"] == "http.response.body":
                message["body"] = base64.b64encode(message["body"])
            elif (headers := MutableHeaders(scope=message)).get("content-type"):
                headers["content-type"] = headers["content-type"].replace(_BINARY, _TEXT)
            await send(message)

        await self._app(scope, receive_decoded, send_encoded)


def _decoded(text: bytes) -> bytes:
    """A sender may encode a body piece by piece, so padding can come in the middle."""
    pieces = [piece.lstrip(b"=") for piece in text.split(b"=", _MOST_PIECES)]
    try:
        return b"".join(
            binascii.a2b_base64(piece + b"=" * (-len(piece) % 4), strict_mode=True)
            for piece in pieces
        )
    except binascii.Error:
        raise ConnectError(Code.INVALID_ARGUMENT, f"a body in {_TEXT} must be base64") from None
