"""What a handler is given beside its request."""

from msgspec import Struct

from turnhall.v1 import match_pb2 as pb
from turnhall_service.api import updates
from turnhall_service.api.admission import Policy
from turnhall_service.api.scenes import Scenes
from turnhall_service.concurrency import Topics
from turnhall_service.core.access import Caller, Request, Role
from turnhall_service.core.match import Snapshot
from turnhall_service.core.referee import Command
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.core.users import User
from turnhall_service.engine.engine import Engine
from turnhall_service.hall.hall import Hall
from turnhall_service.hall.lobby import Lobby
from turnhall_service.hall.presence import Presence
from turnhall_service.people.chat import Chat
from turnhall_service.people.directory import Directory
from turnhall_service.people.forgetting import Forgetter
from turnhall_service.store.base import ChangeFeed, Listings, Timekeeper
from turnhall_service.store.results import Leaderboards


class Call(Struct, frozen=True, kw_only=True):
    hall: Hall
    lobby: Lobby
    engine: Engine
    scenes: Scenes
    listings: Listings
    feed: ChangeFeed
    topics: Topics
    presence: Presence
    chat: Chat
    leaderboards: Leaderboards
    directory: Directory
    forgetter: Forgetter
    clock: Timekeeper
    policy: Policy
    caller: Caller = Caller()
    credential_hash: str = ""

    def user(self, to: str) -> User:
        """Return the caller, who must be a user to do this."""
        if self.caller.user is None:
            why = f"{to} needs a user: send a guest's key, or a JWT if the service takes them"
            raise Refusal(Reason.CREDENTIAL_MISSING, why)
        return self.caller.user

    def speaks_for(self, user_id: str) -> bool:
        caller = self.caller
        return caller.operator or bool(caller.user and caller.user.user_id == user_id)

    async def submit(self, match_id: str, command: Command, request: Request | None) -> bytes:
        """Submit a command, and answer with the revision that it made."""
        answer = await self.hall.submit(match_id, self.caller, command, request)
        return self.update(answer.snapshot, answer.role)

    def update(self, snapshot: Snapshot, role: Role) -> bytes:
        downtime = 0 if snapshot.match.due_at is None else self.clock.now().downtime
        return updates.update(snapshot, role, downtime)

    async def update_as_asked(self, snapshot: Snapshot, role: Role, with_scene: bool) -> bytes:
        update = self.update(snapshot, role)
        return update + await self.scenes.update(snapshot, role) if with_scene else update

    def update_message(self, snapshot: Snapshot, role: Role) -> pb.Update:
        return pb.Update.FromString(self.update(snapshot, role))
