"""Forgets a person. Each step can be done twice, so any replica can finish what another began."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress

import structlog
from msgspec.structs import replace

from turnhall_service.concurrency import SingleFlight
from turnhall_service.core.access import Caller
from turnhall_service.core.commands.ending import Abort
from turnhall_service.core.commands.seating import Quit
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.core.users import User, id_key, person_key
from turnhall_service.fairness import in_slices
from turnhall_service.hall.hall import Hall
from turnhall_service.hall.outbox import mention_of, notice_without
from turnhall_service.hall.summary import VACATED, tags
from turnhall_service.people.directory import Directory, stored_id, until_no_conflict
from turnhall_service.store.base import Conflict, Listings, Query
from turnhall_service.store.people import Users
from turnhall_service.store.results import Outbox

_MATCHES_AT_ONCE = 32
_LOOK_EVERY = 2.0
_RULES_OUT_OF_ORDER = {Reason.RULESET_MISSING, Reason.RULESET_DRIFTED, Reason.RULESET_FAILED}
_SERVICE = Caller(service=True)

logger = structlog.get_logger()


class Forgetter:
    def __init__(
        self, hall: Hall, directory: Directory, users: Users, listings: Listings, outbox: Outbox
    ) -> None:
        self._outbox = outbox
        self._hall = hall
        self._directory = directory
        self._users = users
        self._listings = listings
        self._under_way: SingleFlight[None] = SingleFlight()

    async def forget(self, find: Callable[[], Awaitable[User]], credential_hash: str) -> None:
        """Once the first step is stored, their credentials are dead, and the rest will follow."""

        async def begin() -> User:
            user = await find()
            if user.forgetting:
                return user
            marked = User(
                user_id=user.user_id,
                version=user.version,
                external_id=user.external_id,
                fingerprint=user.fingerprint,
                banned=user.banned,
                last_credential=credential_hash,
                forgetting=True,
                forgotten_time=int(time.time()),
            )
            return await self._directory.save(marked)

        user = await until_no_conflict(begin)
        await self._finish(user)
        if user.user_id and user.external_id:
            # A JWT tells only the second of its issue. One from after this answer must be good.
            await asyncio.sleep(min(1, user.forgotten_time + 1 - time.time()))

    async def keep_finishing(self) -> None:
        """Take up what a server left half done. One that is only slow gets a head start."""
        seen: list[User] = []
        while True:
            with suppress(Refusal):
                earlier, seen = seen, await self._directory.being_forgotten()
                for user in seen:
                    if user in earlier:
                        await self._try_to_finish(user)
            await asyncio.sleep(_LOOK_EVERY if not seen else _LOOK_EVERY / 2)

    async def _try_to_finish(self, user: User) -> None:
        try:
            await self._finish(user)
        except Refusal as refusal:
            logger.warning("a user is not forgotten yet", reason=refusal.reason.name)
        except Exception:
            logger.exception("a user is not forgotten yet")

    async def _finish(self, user: User) -> None:
        await self._under_way.run(lambda: self._erase(user), stored_id(user))

    async def _erase(self, user: User) -> None:
        # Messages go first, since front ends read the chat again when a match tells them to.
        spoke_at = set(await self._users.erase_messages(person_key(user)))
        async for match_ids in self._matches_of(user):
            await asyncio.gather(*(self._leave(each, user, each in spoke_at) for each in match_ids))
            spoke_at.difference_update(match_ids)
        for match_id in spoke_at:
            await self._leave(match_id, user, spoke=True)
        await self._rewrite_outbox(user)
        await self._users.erase_traces(person_key(user), id_key(user.user_id))
        while user.user_id and (others := await self._directory.blocking(user.user_id)):
            for other in others:
                kept = tuple(each for each in other.blocked if each != user.user_id)
                with suppress(Conflict):
                    await self._directory.save(replace(other, blocked=kept))
        # It conflicts only if another replica has finished first.
        with suppress(Conflict):
            if user.fingerprint:
                await self._directory.save(
                    replace(user, user_id="", external_id="", forgetting=False)
                )
            else:
                await self._directory.delete(user)
            logger.info("user forgotten")

    async def _rewrite_outbox(self, user: User) -> None:
        """Look again afterwards, since somebody at the same table may be being forgotten too."""
        while changes := [
            (posting, document)
            async for posting in in_slices(await self._outbox.postings_with(mention_of(user)))
            if (document := notice_without(posting.document, user)) != posting.document
        ]:
            await self._outbox.rewrite(changes)

    async def _matches_of(self, user: User) -> AsyncIterator[list[str]]:
        after = ""
        while match_ids := await self._users.matches_of(person_key(user), after, _MATCHES_AT_ONCE):
            yield match_ids
            after = match_ids[-1]
        # A match that was last written in the first format is in nobody's feed.
        for tag in [*tags([user], {}), VACATED] if user.external_id else []:
            before = None
            while rows := await self._listings.search(Query(tags=[tag]), before, _MATCHES_AT_ONCE):
                yield [row.match_id for row in rows]
                before = rows[-1].number

    async def _leave(self, match_id: str, user: User, spoke: bool) -> None:
        try:
            await self._quit(match_id, user)
            await self._hall.forget(match_id, user, spoke)
        except Refusal as refusal:
            if refusal.reason is not Reason.MATCH_NOT_FOUND:
                raise

    async def _quit(self, match_id: str, user: User) -> None:
        command = Quit(user)
        while command.seat_in((await self._hall.history(match_id)).match) is not None:
            try:
                await self._hall.submit(match_id, _SERVICE, command)
            except Refusal as refusal:
                if refusal.reason not in {*_RULES_OUT_OF_ORDER, Reason.LIMIT_REACHED}:
                    raise
                await self._hall.submit(match_id, _SERVICE, Abort())
