"""The asyncio client."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, Concatenate, ParamSpec, Self, TypeAlias

import grpc

from turnhall._calls import chat, history, host, lobby, play, ranking, user
from turnhall._connection import Connection, SharedChannel
from turnhall._errors import TurnhallError, dropped, from_rpc, timed_out
from turnhall._multiplex import AsyncMultiplex, Exchange, Reopen
from turnhall._plans import Call, R, Stream, as_method
from turnhall._retries import Retries
from turnhall.v1.service_pb2_grpc import GameServiceStub

P = ParamSpec("P")
_Shared: TypeAlias = SharedChannel[grpc.aio.Channel, AsyncMultiplex]


def _call(
    build: Callable[P, Call[R]],
) -> Callable[Concatenate["AsyncClient", P], Coroutine[Any, Any, R]]:
    async def method(self: "AsyncClient", /, *args: P.args, **kwargs: P.kwargs) -> R:
        return await self._send(build(*args, **kwargs))

    return as_method(method, build)


def _stream(
    build: Callable[P, Stream[R]],
) -> Callable[Concatenate["AsyncClient", P], AsyncGenerator[R, None]]:
    def method(
        self: "AsyncClient", /, *args: P.args, **kwargs: P.kwargs
    ) -> AsyncGenerator[R, None]:
        return self._follow(build(*args, **kwargs))

    return as_method(method, build)


class AsyncClient(Connection[grpc.aio.Channel, AsyncMultiplex]):
    """`Client` for asyncio. The tasks of one event loop may share one."""

    list_rulesets = _call(lobby.list_rulesets)
    create_match = _call(lobby.create_match)
    join_match = _call(lobby.join_match)
    quick_match = _call(lobby.quick_match)
    leave_match = _call(lobby.leave_match)
    list_matches = _call(lobby.list_matches)

    get_match = _call(play.get_match)
    make_move = _call(play.make_move)
    watch_match = _stream(play.watch_match)
    suggest_move = _call(play.suggest_move)
    resign = _call(play.resign)
    make_offer = _call(play.make_offer)
    answer_offer = _call(play.answer_offer)
    withdraw_offer = _call(play.withdraw_offer)

    say = _call(chat.say)
    list_messages = _call(chat.list_messages)

    list_updates = _call(history.list_updates)
    export_match = _call(history.export_match)
    import_match = _call(history.import_match)

    seat_bot = _call(host.seat_bot)
    start_match = _call(host.start_match)
    replace_token = _call(host.replace_token)
    abort_match = _call(host.abort_match)
    delete_match = _call(host.delete_match)
    list_changes = _call(host.list_changes)
    watch_changes = _stream(host.watch_changes)

    create_guest = _call(user.create_guest)
    get_user = _call(user.get_user)
    rename_user = _call(user.rename_user)
    create_link = _call(user.create_link)
    redeem_link = _call(user.redeem_link)
    revoke_keys = _call(user.revoke_keys)
    block_user = _call(user.block_user)
    unblock_user = _call(user.unblock_user)
    forget_user = _call(user.forget_user)
    ban_user = _call(user.ban_user)
    unban_user = _call(user.unban_user)

    play_daily = _call(ranking.play_daily)
    list_rankings = _call(ranking.list_rankings)
    list_rating_changes = _call(ranking.list_rating_changes)

    async def close(self) -> None:
        """Hang up. Calls and streams that are under way raise `Cancelled`."""
        for shared in self._shut():
            await _close(shared)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    def _open_channel(self, options: list[tuple[str, int]]) -> grpc.aio.Channel:
        if self._credentials:
            return grpc.aio.secure_channel(self.address, self._credentials, options)
        return grpc.aio.insecure_channel(self.address, options)

    def _open_multiplex(self, stub: GameServiceStub) -> AsyncMultiplex:
        return AsyncMultiplex(stub, self.address)

    async def _multiplex_opens(self, shared: _Shared) -> bool:
        multiplex = self._multiplex(shared)
        opened = multiplex is not None and await multiplex.opens_within(self._ping_wait)
        self._check_open()
        return opened

    @asynccontextmanager
    async def _attempt(self, retries: Retries, credential: str) -> AsyncIterator[_Shared]:
        """Lend a channel. A failure that is worth another attempt is swallowed, after a pause."""
        shared = self._borrow()
        try:
            yield shared
            return
        except Reopen:
            return
        except grpc.RpcError as failure:
            pause = self._pause_after(from_rpc(failure, self.address), shared, retries, credential)
        except TurnhallError as error:
            pause = self._pause_after(error, shared, retries, credential)
        finally:
            if self._give_back(shared):
                await _close(shared)
        await asyncio.sleep(pause)

    async def _send(self, call: Call[R]) -> R:
        retries = self._retries(call)
        try:
            while True:
                credential = await self._user_credentials.current_async() if call.as_user else ""
                headers = self._headers(call, credential)
                async with self._attempt(retries, credential) as shared:
                    if exchange := shared.start(call, headers, self._deadline(call)):
                        with exchange:
                            answer: R = await exchange.next_async()
                            return answer
                    method: Callable[..., Awaitable[R]] = getattr(shared.stub, call.method)
                    rpc = method(call.request, metadata=headers, timeout=self._deadline(call))
                    return await self._hear(rpc)
        except TurnhallError as error:
            return call.settle(error, retried=retries.made > 0)

    async def _follow(self, stream: Stream[R]) -> AsyncGenerator[R, None]:
        retries = Retries()
        while True:
            credential = await self._user_credentials.current_async() if stream.as_user else ""
            headers = self._headers(stream, credential)
            async with self._attempt(retries, credential) as shared:
                opened = await self._multiplex_opens(shared)
                exchange = shared.start(stream, headers, self._silence) if opened else None
                plain = getattr(shared.stub, stream.method)
                source = exchange or plain(stream.request, metadata=headers)
                try:
                    response = await self._next(source)
                    if not opened and response is not None:
                        self._choose_way(multiplex_opened=await self._multiplex_opens(shared))
                    while response is not None:
                        news = stream.advance(response)
                        retries.recovered()
                        if news:
                            yield response
                        self._check_open()
                        response = await self._next(source)
                finally:
                    source.cancel()
                return

    async def _next(self, source: Any) -> Any:
        """Return a stream's next message, or None at a clean end."""
        if isinstance(source, Exchange):
            return await source.next_async()
        try:
            async with asyncio.timeout(self._silence):
                response = await self._hear(source.read())
        except TimeoutError:
            raise timed_out(self.address) from None
        return None if response is grpc.aio.EOF else response

    async def _hear(self, answer: Awaitable[R]) -> R:
        try:
            return await answer
        except asyncio.CancelledError:
            # gRPC raises this for a cancelled call too, when nobody has cancelled the task.
            task = asyncio.current_task()
            if task is None or task.cancelling():
                raise
            raise dropped(self.address) from None


async def _close(shared: _Shared) -> None:
    await shared.channel.close()
    if shared.multiplex:
        await shared.multiplex.wait_closed()
