"""Checks what a caller sends as a user, and ends their streams when it stops being good."""

import asyncio
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol

from msgspec import Struct

from turnhall_service.concurrency import Interruptible, Topics
from turnhall_service.core.hashing import hashed
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.core.users import User
from turnhall_service.hall.watching import SLOW_POLL
from turnhall_service.people.directory import Directory, check_not_banned, stored_id
from turnhall_service.store.base import StoreUnavailable
from turnhall_service.store.topics import user_topic

_TOKENS = ("seat_", "host_")


@dataclass(frozen=True, slots=True)
class SignInSettings:
    jwks_url: str
    issuer: str
    audience: str


@dataclass(frozen=True, slots=True)
class Claims:
    external_id: str
    name: str
    issued: float | None
    expires: float


class JwtChecker(Protocol):
    async def keep_keys_fresh(self) -> None: ...

    async def claims_of(self, token: str) -> Claims:
        """Return what a good JWT says; or raise `Refusal`."""


class Proof(Struct, frozen=True):
    """A bearer that was good when it was checked, and the user whose it is."""

    bearer: str
    user: User
    expires: float = math.inf

    def __repr__(self) -> str:
        return f"<proof of {self.user.user_id}>"


class Credentials:
    def __init__(self, directory: Directory, sign_in: JwtChecker | None, topics: Topics) -> None:
        self._directory = directory
        self._sign_in = sign_in
        self._topics = topics

    def is_credential(self, bearer: str) -> bool:
        """Without a sign-in, a JWT is only a wrong token, which calls outside a match pass over."""
        if bearer.startswith(_TOKENS) or not bearer:
            return False
        return bearer.startswith("guest_") or self._sign_in is not None

    def needs_check(self, bearer: str) -> bool:
        return self.is_credential(bearer) or (bearer.startswith(_TOKENS) and "." in bearer)

    async def check(self, bearer: str) -> Proof:
        """For a user's token, this shows only that they have not revoked it."""
        if bearer.startswith(_TOKENS):
            user_id, _, revocations = bearer.partition(".")[2].partition(".")
            user = await self._directory.by_id(user_id)
            if user is None or revocations != str(user.revocations):
                raise Refusal(
                    Reason.TOKEN_INVALID, "the token is wrong, or its user has revoked it"
                )
            return Proof(bearer, user)
        if self._sign_in is None or bearer.startswith("guest_"):
            user = await self._directory.by_secret(key_hash := hashed(bearer))
            if user is None or all(key.hash != key_hash for key in user.keys):
                why = "the guest's key is wrong, or has been revoked"
                raise Refusal(Reason.CREDENTIAL_INVALID, why)
            check_not_banned(user)
            return Proof(bearer, user)
        claims = await self._sign_in.claims_of(bearer)
        user = await self._directory.sign_in(
            claims.external_id, claims.name, claims.issued, hashed(bearer)
        )
        return Proof(bearer, user, claims.expires)

    @contextmanager
    def while_good(self, proof: Proof) -> Iterator[Interruptible]:
        """Give a block that raises a `Refusal` as soon as the bearer expires or is revoked."""
        block = Interruptible()
        guard = asyncio.create_task(self._guard(proof, block))
        try:
            yield block
        finally:
            guard.cancel()

    async def _guard(self, proof: Proof, block: Interruptible) -> None:
        notifier = self._topics[user_topic(stored_id(proof.user))]
        while True:
            notices, pause = notifier.count, SLOW_POLL
            try:
                await self._check_again(proof)
            except StoreUnavailable:
                pause = 1
            except Refusal as refusal:
                block.end(refusal)
                return
            if notices == notifier.count:
                await notifier.wait(max(0.01, min(pause, proof.expires - time.time())))

    async def _check_again(self, proof: Proof) -> None:
        # Asked first, since to check a JWT would make its user anew.
        if proof.expires < math.inf and not await self._directory.by_id(proof.user.user_id):
            raise Refusal(Reason.CREDENTIAL_INVALID, "the JWT's user has been forgotten")
        await self.check(proof.bearer)
