"""Stores a match's messages, and gives each reader those that are for them."""

import asyncio
from collections.abc import AsyncGenerator
from functools import partial

from turnhall_service.concurrency import SingleFlight, Topics, start_shielded
from turnhall_service.core import log
from turnhall_service.core.access import Caller, Request
from turnhall_service.core.chat import Message, said
from turnhall_service.core.refusal import Reason, Refusal, request_id_reused
from turnhall_service.core.users import id_key, person_key
from turnhall_service.fairness import ACCOUNT, pause
from turnhall_service.hall.hall import Hall
from turnhall_service.hall.watching import SLOW_POLL, follow
from turnhall_service.people.directory import Directory
from turnhall_service.store.base import Conflict, StoreUnavailable, Timekeeper
from turnhall_service.store.people import Messages, MessageWrite
from turnhall_service.store.topics import chat_topic

MOST_MESSAGES = 20_000
"""Spectators can use up only the first half of a match's numbers."""
_READ_AT_ONCE = 200


class Chat:
    def __init__(
        self,
        hall: Hall,
        messages: Messages,
        directory: Directory,
        clock: Timekeeper,
        topics: Topics,
    ) -> None:
        self._hall = hall
        self._messages = messages
        self._directory = directory
        self._clock = clock
        self._topics = topics
        self._reads: SingleFlight[list[tuple[int, Message]]] = SingleFlight()

    async def say(
        self, match_id: str, caller: Caller, text: str, request: Request | None
    ) -> tuple[int, Message]:
        match = (await self._hall.history(match_id)).match
        receipt = request.receipt(caller.scope) if request else None
        role, now = self._hall.admit(match, caller), self._clock.now().time
        message, author = said(match, role, caller, text, now, receipt)
        ACCOUNT.get().pay_for_message(author.user_id or caller.scope)
        write = MessageWrite(
            match_id=match_id,
            document=log.encode(message),
            author=person_key(author),
            request_key=receipt.key if receipt else None,
            needed_keys=[id_key(author.user_id)] if author.user_id else [],
            last_number=MOST_MESSAGES // 2 if message.seat is None else MOST_MESSAGES,
        )
        try:
            added = await asyncio.shield(start_shielded(self._messages.add_message(write)))
        except Conflict:
            # The match or the author has just gone, and the next attempt will be told which.
            raise StoreUnavailable from None
        if added is None:
            why = f"the chat is full: the limit is {write.last_number} messages for each match"
            raise Refusal(Reason.LIMIT_REACHED, why)
        if (stored := log.decode(added[1], Message)).receipt != receipt:
            raise request_id_reused()
        return added[0], stored

    def follow(
        self, match_id: str, caller: Caller, after: int, limit: int, first_wait: float
    ) -> AsyncGenerator[list[tuple[int, Message]], None]:
        """Yield pages of numbers and messages. One is empty if a wait has passed without any."""
        room, notifier = self._hall.room(match_id), self._topics[chat_topic(match_id)]

        # Readers who are woken by one notice share a read. A call's first must be its own, since
        # one that is under way may have begun before a message that another replica acknowledged.
        sharers: object = object()

        async def look() -> list[tuple[int, Message]]:
            nonlocal after, sharers
            group, sharers = (sharers, notifier.count), notifier
            while page := await self._reads.run(
                partial(self._read, match_id, after), (group, after)
            ):
                if heard := (await self._for_reader(match_id, caller, page))[:limit]:
                    after = heard[-1][0]
                    return heard
                after = page[-1][0]
                await pause()
            self._hall.admit((await room.history()).match, caller)
            return []

        return follow(self._hall, notifier, look, first_wait=first_wait, wait=SLOW_POLL)

    async def _read(self, match_id: str, after: int) -> list[tuple[int, Message]]:
        page = await self._messages.messages(match_id, after, _READ_AT_ONCE)
        return [(number, log.decode(document, Message)) for number, document in page]

    async def _for_reader(
        self, match_id: str, caller: Caller, page: list[tuple[int, Message]]
    ) -> list[tuple[int, Message]]:
        """Judge by the match and the blocks as they are now, which is later than any message."""
        match = (await self._hall.history(match_id)).match
        role = self._hall.admit(match, caller)
        reader = caller.user or (None if role.seat is None else match.seats[role.seat].player)
        user = await self._directory.by_id(reader.user_id) if reader else None
        blocked = set(user.blocked if user else ())
        return [(number, message) for number, message in page if message.reaches(role, blocked)]
