"""A guest's keys: the first, one more for each linked device, and the end of them."""

from collections.abc import Awaitable, Callable

from msgspec.structs import replace

from turnhall_service.core.access import Request, TokenDeriver
from turnhall_service.core.creation import random_text
from turnhall_service.core.hashing import hashed
from turnhall_service.core.refusal import Reason, Refusal, request_id_reused
from turnhall_service.core.users import Key, Link, User
from turnhall_service.people.directory import Directory, until_no_conflict

LINK_LIFETIME = 10 * 60_000
MOST_KEYS = 20


async def create_guest(
    directory: Directory, name: str, request: Request, pay: Callable[[], None]
) -> tuple[User, str]:
    async def new_guest() -> User:
        pay()
        return User(user_id=random_text(), name=name, salt=random_text())

    return await _add_key(directory, request, new_guest)


async def create_link(directory: Directory, guest: User, now: int) -> tuple[str, int]:
    """Return the code, and when it expires."""
    if guest.external_id:
        why = "only a guest has links; on another device, sign in to the app again"
        raise Refusal(Reason.NOT_A_GUEST, why)
    code = f"link_{random_text()}"
    link = Link(hashed(code), now + LINK_LIFETIME)
    await directory.change(guest.user_id, lambda user: replace(user, link=link))
    return code, link.expire_time


async def redeem_link(
    directory: Directory, code: str, request: Request, now: int
) -> tuple[User, str]:
    code_hash = hashed(code.strip())

    async def linked_guest() -> User:
        guest = await directory.by_secret(code_hash)
        if not (guest and guest.link and guest.link.hash == code_hash):
            why = "the link is wrong, or has been used or replaced; make a new one"
            raise Refusal(Reason.CREDENTIAL_INVALID, why)
        if guest.link.expire_time <= now:
            raise Refusal(Reason.CREDENTIAL_INVALID, "the link has expired; make a new one")
        if len(guest.keys) >= MOST_KEYS:
            why = f"a guest has at most {MOST_KEYS} keys; revoke the others first"
            raise Refusal(Reason.LIMIT_REACHED, why)
        return replace(guest, link=None)

    return await _add_key(directory, request, linked_guest)


def without_keys(user: User, but_for: str) -> User:
    """Revoke the link, the seat tokens, and every key but the one with this hash."""
    kept = tuple(key for key in user.keys if key.hash == but_for)
    return replace(user, keys=kept, link=None, revocations=user.revocations + 1)


async def _add_key(
    directory: Directory, request: Request, guest: Callable[[], Awaitable[User]]
) -> tuple[User, str]:
    """A key is derived from its request id, so that a repeat can be given it again."""
    receipt = request.receipt()

    def key_of(user: User) -> str:
        return TokenDeriver(request.id, user.salt).guest_key()

    async def repeated() -> User | None:
        first = await directory.by_secret(receipt.key)
        if first and receipt not in (key.receipt for key in first.keys):
            raise request_id_reused()
        return first

    async def attempt() -> User:
        if first := await repeated():
            return first
        try:
            user = await guest()
        except Refusal:
            # The same request may have used up its link in between.
            if first := await repeated():
                return first
            raise
        key = Key(hashed(key_of(user)), receipt)
        return await directory.save(replace(user, keys=(*user.keys, key)))

    user = await until_no_conflict(attempt)
    return user, key_of(user)
