"""Turns away, with a sentence, the requests that must not reach the API."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from turnhall_ruleset.hosting import quoted
from turnhall_service.api.dispatch import METHODS
from turnhall_service.transports.address import is_loopback

_GRPC_WEB = {
    f"application/grpc-web{text}{codec}"
    for text in ("", "-text")
    for codec in ("", "+json", "+proto")
}
_FOR_CALLS = {"application/json", "application/proto", *_GRPC_WEB}
_FOR_STREAMS = {"application/connect+json", "application/connect+proto", *_GRPC_WEB}
_STREAMS = {method.name: method.streams for method in METHODS}


@dataclass(frozen=True, slots=True)
class Origins:
    allowed: Sequence[str]
    on_loopback: bool

    def objection(self, headers: Mapping[str, str]) -> str:
        """Return why the page that sent these headers may not call, if it may not."""
        if "origin" not in headers or self._may_call(headers):
            return ""
        return f"pages of {quoted(headers['origin'])} may not call; see --allow-origin"

    def _may_call(self, headers: Mapping[str, str]) -> bool:
        origin = headers["origin"].lower()
        if origin in self.allowed or "*" in self.allowed:
            return True
        try:
            page = urlsplit(origin)
        except ValueError:
            return False
        # Another site can point its own name at 127.0.0.1, and would then pass for our page.
        if self.on_loopback and not is_loopback(page.hostname or ""):
            return False
        return page.netloc == headers.get("host") or headers.get("sec-fetch-site") == "same-origin"


class Gate:
    def __init__(self, app: ASGIApp, origins: Origins) -> None:
        self._app = app
        self._origins = origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # HTTP allows any byte in a header, but Connect's library fails on all but UTF-8.
        scope["headers"] = [
            (name, value.decode(errors="replace").encode()) for name, value in scope["headers"]
        ]
        headers = Headers(scope=scope)
        content_type = headers.get("content-type", "").partition(";")[0].strip().lower()
        app, call = self._app, scope["path"].rpartition("/")[2]
        if why := self._origins.objection(headers):
            app = _refusal(403, "permission_denied", why)
        elif scope["method"] != "POST":
            app = _refusal(405, "unimplemented", "send each call as a POST", allow="POST")
        elif call not in _STREAMS:
            why = f"there is no call {quoted(call)}; the calls are {', '.join(_STREAMS)}"
            app = _refusal(404, "unimplemented", why)
        elif _STREAMS[call] and content_type not in _FOR_STREAMS:
            why = "a stream needs a Connect or gRPC-Web client; or poll ListUpdates or ListChanges"
            app = _refusal(415, "invalid_argument", why)
        elif not _STREAMS[call] and content_type not in _FOR_CALLS:
            why = 'send "Content-Type: application/json", or use a Connect or gRPC-Web client'
            app = _refusal(415, "invalid_argument", why)
        closes = scope["http_version"] == "1.0" or "close" in headers.get("connection", "").lower()
        if closes and "expect" not in headers:
            receive, send = _answering_after_the_body(receive, send)
        await app(scope, receive, send)


def _answering_after_the_body(receive: Receive, send: Send) -> tuple[Receive, Send]:
    """Skip what is unread of a body. Closing on a caller who still sends would lose the answer."""
    more_body = True

    async def receive_noting_the_end() -> Message:
        nonlocal more_body
        message = await receive()
        more_body = message.get("more_body", False)
        return message

    async def send_after_the_end(message: Message) -> None:
        while more_body:
            await receive_noting_the_end()
        await send(message)

    return receive_noting_the_end, send_after_the_end


def _refusal(status: int, code: str, why: str, **headers: str) -> JSONResponse:
    return JSONResponse({"code": code, "message": why}, status, headers)
