"""Who may say something at a match, and who may read it."""

from collections.abc import Container

from turnhall_service.core.access import Caller, Role
from turnhall_service.core.log import Player, Receipt, Stored
from turnhall_service.core.match import Match, Status, display_name
from turnhall_service.core.refusal import Reason, Refusal


class Message(Stored, frozen=True, kw_only=True):
    text: str
    name: str
    user_id: str = ""
    seat: int | None = None
    time: int
    kept_from_players: bool = False
    receipt: Receipt | None = None

    def reaches(self, role: Role, blocked: Container[str]) -> bool:
        """A host is likely to be playing too, so is told no more than a player."""
        if self.kept_from_players and not (role.spectator or role.operator):
            return False
        return self.user_id not in blocked


def said(
    match: Match, role: Role, caller: Caller, text: str, time: int, receipt: Receipt | None
) -> tuple[Message, Player]:
    """Return a message and its author; or raise `Refusal`."""
    if match.setup.settings.no_chat:
        raise Refusal(Reason.CHAT_FORBIDDEN, "this match was created without chat")
    seat = role.reserved_seat if role.seat is None else role.seat
    if caller.user:
        author = caller.user.player
    elif seat is not None:
        author = match.seats[seat].player
    else:
        why = "a message needs an author: send a seat's token or a user's credential"
        raise Refusal(Reason.CREDENTIAL_MISSING, why)
    message = Message(
        text=text,
        name=author.name or display_name(author, seat or 0),
        user_id=author.user_id,
        seat=seat,
        time=time,
        kept_from_players=seat is None and match.status is Status.PLAYING,
        receipt=receipt,
    )
    return message, author
