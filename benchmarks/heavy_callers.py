"""Ways in which one caller can ask a great deal of a server that the benchmark has started."""

import asyncio
import gzip
import resource
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.synchronize import Event
from urllib.parse import urlsplit

from turnhall import AsyncClient, TurnhallError, bot

_HEAD = "ruleset: count\nseats: 1\noptions: goal=1000000000\n"
_LONG_RECORD = _HEAD + "add 1\n" * 9999
_ENDLESS = {"goal": 10**9}
_SPARE_SECONDS = 30


@dataclass(frozen=True)
class _Caller:
    client: AsyncClient
    http_url: str
    ready: Event

    async def repeat(self, at_once: int, call: Callable[[], Awaitable[object]]) -> None:
        """Keep this many calls under way. A refused one is sent again after a tenth of a second."""

        async def one() -> None:
            while True:
                try:
                    await call()
                except (TurnhallError, OSError):
                    await asyncio.sleep(0.1)

        self.ready.set()
        await asyncio.gather(*(one() for _ in range(at_once)))

    async def post(self, body: bytes, length: int, encoding: str = "identity") -> None:
        """Send a request, or the beginning of one, and wait until the server has done with it."""
        where = urlsplit(self.http_url)
        reader, writer = await asyncio.open_connection(where.hostname, where.port)
        head = (
            f"POST /turnhall.v1.GameService/CreateMatch HTTP/1.1\r\nHost: {where.netloc}\r\n"
            f"Content-Type: application/json\r\nContent-Encoding: {encoding}\r\n"
            f"Content-Length: {length}\r\nConnection: close\r\n\r\n"
        )
        try:
            writer.write(head.encode() + body if length else b"")
            await reader.read()
        finally:
            writer.close()
        await asyncio.sleep(0.1)


async def _nobody(caller: _Caller) -> None:
    await caller.repeat(1, lambda: asyncio.sleep(1))


async def _empty_players(caller: _Caller) -> None:
    body = gzip.compress(b'{"players":[' + b"{}," * 348_999 + b"{}]}")
    await caller.repeat(4, lambda: caller.post(body, len(body), "gzip"))


async def _imports(caller: _Caller) -> None:
    await caller.repeat(40, lambda: caller.client.import_match(_LONG_RECORD))


async def _title_lines(caller: _Caller) -> None:
    record = "note:\n" * 87_000 + _HEAD
    await caller.repeat(10, lambda: caller.client.import_match(record))


async def _old_history(caller: _Caller) -> None:
    match_id = (await caller.client.import_match(_LONG_RECORD)).match.id
    await caller.repeat(
        100, lambda: caller.client.list_updates(match_id, after_revision=9000, page_size=200)
    )


async def _bot_matches(caller: _Caller) -> None:
    for _ in range(5):
        await caller.client.create_match("count", [bot("search-hard")] * 2, options=_ENDLESS)
    await _nobody(caller)


async def _hints(caller: _Caller) -> None:
    made = await caller.client.create_match("count", ["Eve"], options=_ENDLESS)
    await caller.repeat(
        17, lambda: caller.client.suggest_move(made.match.id, "search-hard", token=made.tokens[0])
    )


async def _silent_connections(caller: _Caller) -> None:
    await caller.repeat(3000, lambda: caller.post(b"", 0))


async def _half_uploads(caller: _Caller) -> None:
    half = b" " * (2**20 - 100)
    await caller.repeat(600, lambda: caller.post(half, 2**20))


async def _new_matches(caller: _Caller) -> None:
    await caller.repeat(50, lambda: caller.client.create_match("starslide", ["Eve", "Eve"]))


HEAVY_CALLERS: dict[str, Callable[[_Caller], Awaitable[None]]] = {
    "nobody": _nobody,
    "empty-players": _empty_players,
    "imports": _imports,
    "title-lines": _title_lines,
    "old-history": _old_history,
    "bot-matches": _bot_matches,
    "hints": _hints,
    "silent-connections": _silent_connections,
    "half-uploads": _half_uploads,
    "new-matches": _new_matches,
}


def behave(name: str, address: str, http_url: str, ready: Event, seconds: float) -> None:
    """Be one of the heavy callers, from when `ready` is set. It stops by itself."""

    async def run() -> None:
        async with AsyncClient(address, retry_for=0, timeout=600) as client:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds + _SPARE_SECONDS):
                    await HEAVY_CALLERS[name](_Caller(client, http_url, ready))

    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    asyncio.run(run())
