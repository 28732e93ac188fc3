"""The log's line for each thing that the operator does in a match, or to a user."""

import re

import structlog
from google.protobuf.message import Message

from turnhall_service.core.access import Caller

_ID = re.compile("[0-9a-f]{32}")
_ABOUT_USERS = {"BanUser", "ForgetUser", "RevokeKeys", "UnbanUser"}

logger = structlog.get_logger()


def audit(call: str, request: Message, caller: Caller, address: str) -> None:
    """It is written before the call is carried out, so that not even a crash leaves none.

    An external id is left out, since it may be an address that its owner asks to have forgotten.
    """
    match_id, user_id = getattr(request, "match_id", ""), getattr(request, "user_id", "")
    if _ID.fullmatch(match_id) and not caller.token_hash:
        acting_as = (
            {"role": "host"} if caller.seat is None else {"role": "seat", "seat": caller.seat}
        )
        logger.info("operator acted", call=call, match=match_id, **acting_as, address=address)
    elif call in _ABOUT_USERS:
        user = user_id if _ID.fullmatch(user_id) else None
        logger.info("operator acted", call=call, user=user, address=address)


def audit_found(user_id: str) -> None:
    """Follow a line that names nobody with the id of whoever has that external id, if anybody."""
    logger.info("operator acted on", user=user_id or None)
