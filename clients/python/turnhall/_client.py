"""The blocking client."""

import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from typing import Any, Concatenate, ParamSpec, Self, TypeAlias

import grpc

from turnhall._calls import chat, history, host, lobby, play, ranking, user
from turnhall._connection import Connection, SharedChannel
from turnhall._errors import TurnhallError, closed, from_rpc, timed_out
from turnhall._multiplex import BlockingMultiplex, Reopen
from turnhall._plans import Call, Headers, R, Stream, as_method
from turnhall._retries import Retries
from turnhall.v1.service_pb2_grpc import GameServiceStub

P = ParamSpec("P")
_Shared: TypeAlias = SharedChannel[grpc.Channel, BlockingMultiplex]


def _call(build: Callable[P, Call[R]]) -> Callable[Concatenate["Client", P], R]:
    def method(self: "Client", /, *args: P.args, **kwargs: P.kwargs) -> R:
        return self._send(build(*args, **kwargs))

    return as_method(method, build)


def _stream(
    build: Callable[P, Stream[R]],
) -> Callable[Concatenate["Client", P], Generator[R, None, None]]:
    def method(self: "Client", /, *args: P.args, **kwargs: P.kwargs) -> Generator[R, None, None]:
        return self._follow(build(*args, **kwargs))

    return as_method(method, build)


class Client(Connection[grpc.Channel, BlockingMultiplex]):
    """Calls a Turnhall service, and tries again where that is safe. Threads may share one."""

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

    def close(self) -> None:
        """Hang up. Calls and streams that are under way raise `Cancelled`."""
        for shared in self._shut():
            shared.channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _open_channel(self, options: list[tuple[str, int]]) -> grpc.Channel:
        if self._credentials:
            return grpc.secure_channel(self.address, self._credentials, options)
        return grpc.insecure_channel(self.address, options)

    def _open_multiplex(self, stub: GameServiceStub) -> BlockingMultiplex:
        return BlockingMultiplex(stub, self.address)

    def _multiplex_opens(self, shared: _Shared) -> bool:
        multiplex = self._multiplex(shared)
        return multiplex is not None and multiplex.opens_within(self._ping_wait)

    @contextmanager
    def _attempt(self, retries: Retries, credential: str) -> Iterator[_Shared]:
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
        except ValueError:
            # This is how gRPC says that another thread has just closed the channel.
            if self._closed.is_set():
                raise closed() from None
            raise
        finally:
            if self._give_back(shared):
                shared.channel.close()
        self._closed.wait(pause)

    def _send(self, call: Call[R]) -> R:
        retries = self._retries(call)
        try:
            while True:
                credential = self._user_credentials.current() if call.as_user else ""
                headers = self._headers(call, credential)
                with self._attempt(retries, credential) as shared:
                    if exchange := shared.start(call, headers, self._deadline(call)):
                        with exchange:
                            answer: R = exchange.next()
                            return answer
                    method: Callable[..., R] = getattr(shared.stub, call.method)
                    return method(call.request, metadata=headers, timeout=self._deadline(call))
        except TurnhallError as error:
            return call.settle(error, retried=retries.made > 0)

    def _follow(self, stream: Stream[R]) -> Generator[R, None, None]:
        retries = Retries()
        while True:
            credential = self._user_credentials.current() if stream.as_user else ""
            headers = self._headers(stream, credential)
            with self._attempt(retries, credential) as shared:
                opened = self._multiplex_opens(shared)
                exchange = shared.start(stream, headers, self._silence) if opened else None
                with exchange or self._listen(shared, stream, headers) as source:
                    response = source.next()
                    if not opened and response is not None:
                        self._choose_way(multiplex_opened=self._multiplex_opens(shared))
                    while response is not None:
                        news = stream.advance(response)
                        retries.recovered()
                        if news:
                            yield response
                        self._check_open()
                        response = source.next()
                return

    def _listen(self, shared: _Shared, stream: Stream[R], headers: Headers) -> "_Listener":
        rpc = getattr(shared.stub, stream.method)(stream.request, metadata=headers)
        return _Listener(rpc, self._silence, self.address)


class _Listener:
    """Reads a stream with a limit on each wait, which gRPC's blocking API lacks."""

    def __init__(self, rpc: Any, limit: float, address: str) -> None:
        self._rpc = rpc
        self._limit = limit
        self._address = address
        self._waiting_since: float | None = None
        self._gave_up = False
        self._done = threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self._guard, name="turnhall-silence", daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._done.set()
        self._rpc.cancel()

    def next(self) -> Any:
        """Return the next message, or None at a clean end."""
        self._waiting_since = time.monotonic()
        try:
            return next(self._rpc, None)
        except grpc.RpcError:
            if self._gave_up:
                raise timed_out(self._address) from None
            raise
        finally:
            self._waiting_since = None

    def _guard(self) -> None:
        left = self._limit
        while not self._done.wait(min(left, threading.TIMEOUT_MAX)):
            since = self._waiting_since
            left = self._limit if since is None else since + self._limit - time.monotonic()
            if left <= 0:
                self._gave_up = True
                self._rpc.cancel()
                return
