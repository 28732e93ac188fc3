"""Leads each call to its handler, and lets nothing out of one but an answer or a `Refusal`."""

import re
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Sequence
from contextlib import AbstractContextManager, aclosing, asynccontextmanager, nullcontext
from dataclasses import dataclass
from typing import Any, TypeAlias

import structlog
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from msgspec import Struct
from msgspec.structs import replace
from prometheus_client import Histogram

from turnhall.v1 import service_pb2
from turnhall_service import metrics
from turnhall_service.api.admission import address_of, caller_of
from turnhall_service.api.audit import audit
from turnhall_service.api.call import Call
from turnhall_service.api.errors import as_refusal
from turnhall_service.api.handlers import chat, history, host, lobby, play, ranking, user
from turnhall_service.core.access import Caller
from turnhall_service.core.hashing import hashed
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.fairness import ACCOUNT, Account, Limiter, pause
from turnhall_service.people.credentials import Credentials, Proof

SERVICE = service_pb2.DESCRIPTOR.services_by_name["GameService"]
LARGEST_REQUEST = 1024 * 1024
TOO_LARGE = f"the request is larger than the limit of {LARGEST_REQUEST // 2**20} MiB"
IMPORT_COST = 100
"""An import plays a whole game, so it counts as this many calls."""
BYTES_A_CALL = 2048
"""A large request counts as one more call for each this many bytes."""
LONGEST_LIST = 1000

Headers: TypeAlias = Sequence[tuple[str, str]]

_HANDLERS: dict[str, Callable[[Call, Any], Any]] = {
    "ListRulesets": lobby.list_rulesets,
    "CreateMatch": lobby.create_match,
    "JoinMatch": lobby.join_match,
    "QuickMatch": lobby.quick_match,
    "LeaveMatch": lobby.leave_match,
    "ListMatches": lobby.list_matches,
    "GetMatch": play.get_match,
    "MakeMove": play.make_move,
    "WatchMatch": play.watch_match,
    "SuggestMove": play.suggest_move,
    "Resign": play.resign,
    "MakeOffer": play.make_offer,
    "AnswerOffer": play.answer_offer,
    "WithdrawOffer": play.withdraw_offer,
    "Say": chat.say,
    "ListMessages": chat.list_messages,
    "ListUpdates": history.list_updates,
    "ExportMatch": history.export_match,
    "ImportMatch": history.import_match,
    "SeatBot": host.seat_bot,
    "StartMatch": host.start_match,
    "ReplaceToken": host.replace_token,
    "AbortMatch": host.abort_match,
    "DeleteMatch": host.delete_match,
    "ListChanges": host.list_changes,
    "WatchChanges": host.watch_changes,
    "CreateGuest": user.create_guest,
    "GetUser": user.get_user,
    "RenameUser": user.rename_user,
    "CreateLink": user.create_link,
    "RedeemLink": user.redeem_link,
    "RevokeKeys": user.revoke_keys,
    "BlockUser": user.block_user,
    "UnblockUser": user.unblock_user,
    "ForgetUser": user.forget_user,
    "BanUser": user.ban_user,
    "UnbanUser": user.unban_user,
    "PlayDaily": ranking.play_daily,
    "ListRankings": ranking.list_rankings,
    "ListRatingChanges": ranking.list_rating_changes,
}
_IN_LOBBY = {
    "CreateGuest": "creating a guest",
    "CreateMatch": "creating a match",
    "ImportMatch": "importing a match",
    "ListMatches": "listing matches",
    "PlayDaily": "the daily deal",
    "QuickMatch": "a quick match",
}
"""The calls that need the operator key, if there is one and the lobby is not open."""
_OPEN_TO_SIGNED_IN = {"CreateMatch", "ListMatches", "PlayDaily", "QuickMatch"}
_TRACEPARENT = re.compile("[0-9a-f]{2}-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}")
_UNTRACED = _UNGUARDED = nullcontext()

logger = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Method:
    name: str
    request: type[Message]
    response: type[Message]
    streams: bool
    may_wait: bool
    is_move: bool
    cost: int
    lists: tuple[str, ...]
    handler: Callable[[Call, Any], Any]
    seconds: Histogram


def _method(described: MethodDescriptor) -> Method:
    return Method(
        name=described.name,
        request=GetMessageClass(described.input_type),
        response=GetMessageClass(described.output_type),
        streams=described.server_streaming,
        may_wait="wait" in described.input_type.fields_by_name,
        is_move=described.name == "MakeMove",
        lists=tuple(field.name for field in described.input_type.fields if field.is_repeated),
        cost=IMPORT_COST if described.name == "ImportMatch" else 1,
        handler=_HANDLERS[described.name],
        seconds=metrics.CALL_SECONDS.labels(described.name),
    )


METHODS = [_method(described) for described in SERVICE.methods if not described.client_streaming]
"""All but `Multiplex`, which is a transport for the others."""


class Admitted(Struct, frozen=True):
    """A call whose headers have passed, so that its body is worth reading."""

    method: Method
    headers: Headers
    caller: Caller
    address: str
    account: Account
    began: float
    unchecked: str = ""
    """A bearer that names a user, which only the store can confirm."""

    def __repr__(self) -> str:
        return f"<{self.method.name} from {self.address}>"


class Api:
    """Every `Refusal` that comes out of it has been counted and is fit to send."""

    def __init__(self, anonymous: Call, limiter: Limiter, credentials: Credentials) -> None:
        """Each call gets a copy of `anonymous`, with its own caller."""
        self._anonymous = anonymous
        self._policy = anonymous.policy
        self._limiter = limiter
        self._credentials = credentials
        self.slicer = limiter.slicer

    def admit(self, method: Method, headers: Headers, peer: str) -> Admitted:
        began, caller = time.perf_counter(), self._anonymous.caller
        with _traced(headers, method):
            try:
                address = address_of(peer, headers, self._policy.trusted_proxies)
                try:
                    caller, bearer = caller_of(headers, self._policy)
                    if from_user := self._credentials.is_credential(bearer):
                        caller = replace(caller, token_hash="")
                finally:
                    # A guess at the operator key is charged to its address.
                    self._limiter.charge(caller, address, method.cost, method.is_move)
                if method.name in _IN_LOBBY and not from_user:
                    self._policy.check_lobby(caller, _IN_LOBBY[method.name])
            except Exception as error:
                raise self.refused(method, error) from None
        account = self._limiter.account(caller, address)
        unchecked = bearer if self._credentials.needs_check(bearer) else ""
        return Admitted(method, headers, caller, address, account, began, unchecked)

    def charge_bytes(self, admitted: Admitted, size: int) -> None:
        if cost := size // BYTES_A_CALL:
            try:
                self._limiter.charge_for_bytes(admitted.caller, admitted.address, cost)
            except Refusal as refusal:
                raise self.refused(admitted.method, refusal) from None

    def request_in(
        self,
        admitted: Admitted,
        body: bytes,
        parse: Callable[[bytes, type[Message]], Message],
        size: int,
    ) -> Message:
        """Charge for a request that took `size` bytes on its way, and parse it."""
        if size > LARGEST_REQUEST:
            raise self.refused(admitted.method, Refusal(Reason.LIMIT_REACHED, TOO_LARGE))
        self.charge_bytes(admitted, size)
        try:
            return parse(body, admitted.method.request)
        except Refusal as refusal:
            raise self.refused(admitted.method, refusal) from None

    def refused(self, method: Method, error: Exception) -> Refusal:
        """Count a call that ends before its handler, and return what to tell its caller."""
        if not method.streams:
            method.seconds.observe(0)
        return _refusal(error, method, None)

    async def answer(self, admitted: Admitted, request: Message) -> bytes:
        method, account = admitted.method, admitted.account
        with _traced(admitted.headers):
            try:
                call = self._call(admitted, request)
                if method.may_wait and request.HasField("wait"):
                    async with self._watching(call, admitted, request) as (call, while_good):
                        with while_good:
                            return _serialized(await method.handler(call, request))
                one_of_many = self._limiter.begin_call(account, method.cost, method.is_move)
                try:
                    if one_of_many:
                        await pause()
                    if admitted.unchecked:
                        call, _ = await self._with_user(call, admitted, request)
                    return _serialized(await method.handler(call, request))
                finally:
                    self._limiter.end_call(account, method.cost, method.is_move)
            except Exception as error:
                raise _refusal(error, method, request) from None
            finally:
                method.seconds.observe(time.perf_counter() - admitted.began)

    async def stream(self, admitted: Admitted, request: Message) -> AsyncGenerator[bytes, None]:
        try:
            async with (
                self._watching(self._call(admitted, request), admitted, request) as (call, good),
                aclosing(admitted.method.handler(call, request)) as responses,
            ):
                while True:
                    with good:
                        response = await anext(responses, None)
                    if response is None:
                        return
                    yield _serialized(response)
                    del response
        except Exception as error:
            with _traced(admitted.headers):
                raise _refusal(error, admitted.method, request) from None

    def _call(self, admitted: Admitted, request: Message) -> Call:
        for name in admitted.method.lists:
            if len(getattr(request, name)) > LONGEST_LIST:
                raise Refusal(Reason.BAD_FIELD, f"{name} has more than {LONGEST_LIST} items")
        ACCOUNT.set(admitted.account)
        if admitted.caller.operator and not admitted.unchecked:
            audit(admitted.method.name, request, admitted.caller, admitted.address)
        return replace(self._anonymous, caller=admitted.caller)

    async def _with_user(
        self, call: Call, admitted: Admitted, request: Message
    ) -> tuple[Call, Proof]:
        proof = await self._credentials.check(admitted.unchecked)
        if call.caller.token_hash:
            return call, proof
        name, caller = admitted.method.name, replace(call.caller, user=proof.user)
        signed_in = proof.user.external_id and name in _OPEN_TO_SIGNED_IN
        if name in _IN_LOBBY and not (signed_in or getattr(request, "mine", False)):
            self._policy.check_lobby(caller, _IN_LOBBY[name])
        return replace(call, caller=caller, credential_hash=hashed(proof.bearer)), proof

    @asynccontextmanager
    async def _watching(
        self, call: Call, admitted: Admitted, request: Message
    ) -> AsyncIterator[tuple[Call, AbstractContextManager[None]]]:
        """Count a stream or a long poll, and give a block that ends when its credential does."""
        with self._limiter.watcher(admitted.account):
            if not admitted.unchecked:
                yield call, _UNGUARDED
                return
            call, proof = await self._with_user(call, admitted, request)
            with self._credentials.while_good(proof) as block:
                yield call, block


def _serialized(response: Message | bytes) -> bytes:
    return response if isinstance(response, bytes) else response.SerializeToString()


def _traced(headers: Headers, starting: Method | None = None) -> AbstractContextManager[None]:
    """Put the caller's trace on each log line. A call that it samples gets a line of its own."""
    if not (traceparent := _traceparent_of(headers)):
        return _UNTRACED
    if starting and int(traceparent[-2:], 16) & 1:
        logger.info("call", call=starting.name, traceparent=traceparent)
    return structlog.contextvars.bound_contextvars(traceparent=traceparent)


def _traceparent_of(headers: Headers) -> str:
    """Return the W3C `traceparent` header if it is well formed, and so safe to log."""
    for name, value in headers:
        if name == "traceparent" and _TRACEPARENT.fullmatch(value):
            return value
    return ""


def _refusal(error: Exception, method: Method, request: Message | None) -> Refusal:
    refusal = as_refusal(error, method.name, getattr(request, "match_id", "")[:32])
    metrics.REFUSALS.labels(method.name, refusal.reason.name).inc()
    return refusal
