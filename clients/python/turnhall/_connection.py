"""What the blocking and the asyncio client share: settings, channels and decisions."""

import re
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import grpc

from turnhall._credentials import Credential, Credentials
from turnhall._errors import DeadlineExceeded, TurnhallError, Unauthenticated, closed
from turnhall._plans import Call, Plan
from turnhall._retries import Retries
from turnhall._values import Seconds, seconds
from turnhall.v1.service_pb2_grpc import GameServiceStub

Channel = TypeVar("Channel", grpc.Channel, grpc.aio.Channel)

_CREDENTIAL_REFUSED = ("CREDENTIAL_EXPIRED", "CREDENTIAL_INVALID")
_HEADER_VALUE = re.compile("[ -~]*")
_LOOPBACK = re.compile(r"(localhost|127(\.\d+){3}|\[::1\]):\d+")


@dataclass(eq=False)
class SharedChannel(Generic[Channel]):
    """One channel, and how many attempts are using it."""

    channel: Channel
    stub: GameServiceStub
    users: int = 0


class Connection(Generic[Channel]):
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
        self._lock = threading.Lock()
        self._channels: set[SharedChannel[Channel]] = set()
        self._current: SharedChannel[Channel] | None = None

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.address!r})"

    def _open_channel(self, options: list[tuple[str, int]]) -> Channel:
        raise NotImplementedError

    def _borrow(self) -> SharedChannel[Channel]:
        with self._lock:
            if self._closed.is_set():
                raise closed()
            if self._current is None:
                channel: Any = self._open_channel(_channel_options(self.address))
                self._current = SharedChannel(channel, GameServiceStub(channel))
                self._channels.add(self._current)
            self._current.users += 1
            return self._current

    def _give_back(self, shared: SharedChannel[Channel]) -> bool:
        """Return whether the channel is now to be closed."""
        with self._lock:
            shared.users -= 1
            if shared.users or shared is self._current or shared not in self._channels:
                return False
            self._channels.remove(shared)
            return True

    def _shut(self) -> set[SharedChannel[Channel]]:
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
        shared: SharedChannel[Channel],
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

    def _headers(self, plan: Plan[Any], credential: str) -> tuple[tuple[str, str], ...]:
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
