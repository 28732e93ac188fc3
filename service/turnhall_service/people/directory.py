"""Finds and changes users. Each is one document, which is guarded by its version."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from turnhall_service.concurrency import start_shielded
from turnhall_service.core import log
from turnhall_service.core.creation import random_text
from turnhall_service.core.hashing import digest
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.core.users import User, id_key
from turnhall_service.hall.hall import ATTEMPTS
from turnhall_service.store.base import Conflict, StoreUnavailable
from turnhall_service.store.people import Users, UserWrite

MOST_CACHED = 20_000


def no_such_user() -> Refusal:
    return Refusal(Reason.USER_NOT_FOUND, "there is no such user")


def check_not_banned(user: User) -> None:
    if user.banned:
        raise Refusal(Reason.BANNED, "the operator of this service has banned this user")


def stored_id(user: User) -> str:
    """A fingerprint's document outlasts its user's id, so that id must not be its name."""
    return user.fingerprint or user.user_id


class _Cached(NamedTuple):
    user: User
    keys: list[str]


class Directory:
    """On a shared store it asks every time, so that a revocation holds at once on all replicas."""

    def __init__(self, users: Users) -> None:
        self._users = users
        self._secret = b""
        self._cached: OrderedDict[str, _Cached] = OrderedDict()
        """By stored id."""
        self._stored_ids: OrderedDict[str, str] = OrderedDict()
        """By key. A key may have been revoked since, which its user's document shows."""
        self._saves = 0

    async def secret(self) -> bytes:
        self._secret = self._secret or await self._users.secret()
        return self._secret

    async def by_id(self, user_id: str) -> User | None:
        return await self._find(id_key(user_id)) if user_id.isalnum() else None

    async def existing(self, user_id: str) -> User:
        if (user := await self.by_id(user_id)) is None:
            raise no_such_user()
        return user

    async def by_secret(self, secret_hash: str) -> User | None:
        """Find a guest by the hash of a key, of a link's code, or of the request for a key."""
        return await self._find(f"secret:{secret_hash}")

    async def by_external_id(self, external_id: str) -> User:
        """Return the user, or else a document that is not `active`, and may not be stored yet."""
        fingerprint = digest(f"external {external_id}".encode(), await self.secret())
        return await self._find(f"external:{fingerprint}") or User(fingerprint=fingerprint)

    async def blocking(self, user_id: str) -> list[User]:
        """Return some of the users who have blocked this one."""
        return await self._find_all(f"blocked:{user_id}:")

    async def being_forgotten(self) -> list[User]:
        return await self._find_all("forgetting:")

    async def sign_in(
        self, external_id: str, name: str, issued: float | None = None, jwt_hash: str | None = None
    ) -> User:
        """Return the user whom a JWT names, and make one at their first call."""

        async def attempt() -> User:
            found = await self.by_external_id(external_id)
            check_not_banned(found)
            older = issued is not None and issued <= found.forgotten_time
            if found.forgetting or older or jwt_hash == found.last_credential:
                why = "the JWT's user has been forgotten since it was issued; sign in again"
                raise Refusal(Reason.CREDENTIAL_INVALID, why)
            if found.active:
                return found
            return await self.save(
                replace(found, user_id=random_text(), name=name, external_id=external_id)
            )

        return await until_no_conflict(attempt)

    async def change(self, user_id: str, changed: Callable[[User], User]) -> User:
        async def attempt() -> User:
            user = await self.existing(user_id)
            return user if (after := changed(user)) == user else await self.save(after)

        return await until_no_conflict(attempt)

    async def save(self, user: User) -> User:
        """Store the next version of a document; or raise `Conflict`."""
        after = replace(user, version=user.version + 1)
        await self._write(after, log.encode(after))
        return after

    async def delete(self, user: User) -> None:
        await self._write(replace(user, version=user.version + 1), None)

    async def _write(self, user: User, document: bytes | None) -> None:
        keys = _keys(user) if document else []
        write = UserWrite(
            id=stored_id(user),
            version=user.version,
            document=document,
            keys=keys,
            erases=not user.active,
        )

        async def write_and_drop_copy() -> None:
            try:
                await self._users.save_user(write)
            finally:
                self._saves += 1
                self._cached.pop(write.id, None)

        await asyncio.shield(start_shielded(write_and_drop_copy()))

    async def _find(self, key: str) -> User | None:
        if (known := self._cached.get(self._stored_ids.get(key, ""))) and key in known.keys:
            return known.user
        saves = self._saves
        if (document := await self._users.find_user(key)) is None:
            return None
        user = log.decode(document, User)
        if not self._users.shared and saves == self._saves:
            self._stored_ids[key] = stored_id(user)
            self._cached[stored_id(user)] = _Cached(user, _keys(replace(user, blocked=())))
            for cache in (self._stored_ids, self._cached):
                if len(cache) > MOST_CACHED:
                    cache.popitem(last=False)
        return user

    async def _find_all(self, prefix: str) -> list[User]:
        return [log.decode(each, User) for each in await self._users.find_users(prefix, 50)]


async def until_no_conflict(attempt: Callable[[], Awaitable[User]]) -> User:
    for _ in range(ATTEMPTS):
        with suppress(Conflict):
            return await attempt()
    raise StoreUnavailable


def _keys(user: User) -> list[str]:
    keys = [f"external:{user.fingerprint}"] if user.fingerprint else []
    if user.forgetting:
        keys.append(f"forgetting:{stored_id(user)}")
    if user.active:
        hashes = [each for key in user.keys for each in (key.hash, key.receipt.key)]
        hashes += [user.link.hash] if user.link else []
        keys += [id_key(user.user_id), *(f"secret:{each}" for each in hashes)]
        keys += [f"blocked:{other}:{user.user_id}" for other in user.blocked]
    return keys
