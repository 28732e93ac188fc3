"""What the blocking and the asyncio client share: settings, channels and decisions."""

import re
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import grpc

from turnhall._credentials import Credential, Credentials
from turnhall._errors import DeadlineExceeded, TurnhallError, Unauthenticated, closed
from turnhall._multiplex import Exchange, Multiplex, Reopen
from turnhall._plans import Call, Headers, Plan
from turnhall._retries import Retries
from turnhall._values import Seconds, seconds
from turnhall.v1.service_pb2_grpc import GameServiceStub

Channel = TypeVar("Channel", grpc.Channel, grpc.aio.Channel)
M = TypeVar("M", bound=Multiplex)

PING_WAIT = 2.0
"""Seconds for which a watch waits for a Multiplex stream to open."""
FALL_BACK_FOR = 300.0
"""Seconds for which watches go the plain way, once Multiplex has been found not to work."""

_CREDENTIAL_REFUSED = ("CREDENTIAL_EXPIRED", "CREDENTIAL_INVALID")
_HEADER_VALUE = re.compile("[ -~]*")
_LOOPBACK = re.compile(r"(localhost|127(\.\d+){3}|\[::1\]):\d+")


@dataclass(eq=False)
class SharedChannel(Generic[Channel, M]):
    """One channel, and how many attempts are using it."""

    channel: Channel
    stub: GameServiceStub
    users: int = 0
    multiplex: M | None = None

    def start(self, plan: Plan[Any], headers: Headers, limit: float) -> Exchange | None:
        """Send a request on the Multiplex stream, or return None if it has to go the plain way."""
        return self.multiplex.start(plan, headers, limit) if self.multiplex else None


class Connection(Generic[Channel, M]):
    """The part of a client that does not wait."""

    def __init__(
        self,
        address: str = "127.0.0.1:50051",
        *,
        user_credential: Credential = "",
        operator_key: str = "",
        credentials: grpc.ChannelCredentials | None = None,
        timeout: Seconds = 10,
        retry_for: Seconds = 30,
        silence: Seconds = 45,
        on_retry: Callable[[TurnhallError], object] | None = None,
    ) -> None:
        """Make a client. It connects at its first call.

        Args:
            address: The server's gRPC port, as `host:port`.
            user_credential: A guest's key or a JWT, sent with each call that has no `token`.
                Or a function that returns a fresh one, and for `AsyncClient` may be async. It is
                called at first, and again whenever the service refuses what it last gave.
            operator_key: Sent with every call, for an app's own back end.
            credentials: For TLS, such as `grpc.ssl_channel_credentials()`.
            timeout: The deadline of each attempt, to which a `wait` or a hint adds.
            retry_for: No attempt of a call starts later than this. 0 turns retries off.
            silence: A stream that says nothing for this long is opened again.
            on_retry: Told of each failure that is about to be retried.
        """
        self.address = address
        self._user_credentials = Credentials(user_credential)
        self._operator_key = operator_key
        self._credentials = credentials
        self._timeout = seconds(timeout)
        self._retry_for = seconds(retry_for)
        self._silence = seconds(silence)
        if not (self._timeout > 0 and self._silence > 0 and self._retry_for >= 0):
            raise ValueError("timeout and silence must be above zero, and retry_for not below it")
        self._on_retry = on_retry
        self._closed = threading.Event()
        self._ping_wait = min(PING_WAIT, self._silence / 3)
        self._plain_until = 0.0
        # The garbage collector may end an abandoned watch on a thread that holds the lock.
        self._lock = threading.RLock()
        self._channels: set[SharedChannel[Channel, M]] = set()
        self._current: SharedChannel[Channel, M] | None = None

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.address!r})"

    def _open_channel(self, options: list[tuple[str, int]]) -> Channel:
        raise NotImplementedError

    def _open_multiplex(self, stub: GameServiceStub) -> M:
        raise NotImplementedError

    def _multiplex(self, shared: SharedChannel[Channel, M]) -> M | None:
        """Return the stream that a watch is to wait for, or None if the client has fallen back."""
        with self._lock:
            self._check_open()
            if time.monotonic() < self._plain_until:
                return None
            if not (shared.multiplex and shared.multiplex.reserve()):
                shared.multiplex = self._open_multiplex(shared.stub)
            return shared.multiplex

    def _choose_way(self, *, multiplex_opened: bool) -> None:
        """Act on a second try of Multiplex, made once a plain watch has shown the server to be up.

        The first try cannot tell a server that lacks it from one that is down.
        """
        if multiplex_opened:
            raise Reopen
        if (now := time.monotonic()) >= self._plain_until:
            self._plain_until = now + FALL_BACK_FOR

    def _check_open(self) -> None:
        if self._closed.is_set():
            raise closed()

    def _borrow(self) -> SharedChannel[Channel, M]:
        with self._lock:
            self._check_open()
            if self._current is None:
                channel: Any = self._open_channel(_channel_options(self.address))
                self._current = SharedChannel(channel, GameServiceStub(channel))
                self._channels.add(self._current)
            self._current.users += 1
            return self._current

    def _give_back(self, shared: SharedChannel[Channel, M]) -> bool:
        """Return whether the channel is now to be closed."""
        with self._lock:
            shared.users -= 1
            if shared.users or shared is self._current or shared not in self._channels:
                return False
            self._channels.remove(shared)
            return True

    def _shut(self) -> set[SharedChannel[Channel, M]]:
        """Refuse further calls, and return the channels that are to be closed."""
        with self._lock:
            self._closed.set()
            channels, self._channels, self._current = self._channels, set(), None
            return channels

    def _deadline(self, call: Call[Any]) -> float:
        return self._timeout + max(call.wait, 0)

    def _retries(self, call: Call[Any]) -> Retries:
        # Time that a long poll spends waiting, as it was asked to, is not time spent failing.
        return Retries(self._retry_for, from_first_failure=call.wait > 0)

    def _pause_after(
        self,
        error: TurnhallError,
        shared: SharedChannel[Channel, M],
        retries: Retries,
        credential: str,
    ) -> float:
        """Return how long to wait after an attempt that sent `credential`, or raise."""
        if self._closed.is_set():
            raise closed() from None
        if isinstance(error, DeadlineExceeded):
            # gRPC would go on using a connection whose far end has vanished without a word.
            with self._lock:
                if self._current is shared:
                    self._current = None
        renewable = error.reason in _CREDENTIAL_REFUSED and self._user_credentials.discard(
            credential
        )
        pause = retries.renew(error) if renewable else retries.pause_after(error)
        if self._on_retry:
            self._on_retry(error)
        return pause

    def _headers(self, plan: Plan[Any], credential: str) -> Headers:
        headers = []
        if plan.token:
            headers.append(("authorization", f"Bearer {_sendable(plan.token, 'token')}"))
        elif credential:
            if not _HEADER_VALUE.fullmatch(credential):
                self._user_credentials.discard(credential)
            headers.append(("authorization", f"Bearer {_sendable(credential, 'credential')}"))
        if self._operator_key:
            headers.append(("turnhall-operator-key", _sendable(self._operator_key, "operator key")))
        if plan.as_seat is not None:
            headers.append(("turnhall-seat", str(plan.as_seat)))
        return tuple(headers)


def _sendable(secret: str, name: str) -> str:
    # gRPC's own complaint would quote the secret.
    if not _HEADER_VALUE.fullmatch(secret):
        raise Unauthenticated(
            f"the {name} holds a character that no {name} has",
            grpc.StatusCode.UNAUTHENTICATED,
            f"{name.upper().replace(' ', '_')}_INVALID",
        )
    return secret


def _channel_options(address: str) -> list[tuple[str, int]]:
    return [
        # By default gRPC waits up to two minutes before it looks for a restarted server.
        ("grpc.initial_reconnect_backoff_ms", 100),
        ("grpc.max_reconnect_backoff_ms", 1000),
        # Otherwise a new channel would share the connection of the one that it replaces.
        ("grpc.use_local_subchannel_pool", 1),
        ("grpc.max_receive_message_length", 64 * 2**20),
        ("grpc.enable_http_proxy", 0 if _LOOPBACK.fullmatch(address) else 1),
    ]
