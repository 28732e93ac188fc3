"""Reads who is calling from a call's headers."""

import hmac
from collections.abc import Iterable

from turnhall_service.api.call import Policy
from turnhall_service.core.access import Caller
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.core.tokens import hashed

TOKEN = "authorization"
OPERATOR_KEY = "turnhall-operator-key"
SEAT = "turnhall-seat"


def caller_of(headers: Iterable[tuple[str, str]], policy: Policy) -> Caller:
    """Where both a token and the operator key come, the token says who acts in the match."""
    sent: dict[str, str] = {}
    for name, value in headers:
        if name in (TOKEN, OPERATOR_KEY, SEAT) and sent.setdefault(name, value) != value:
            raise Refusal(Reason.BAD_FIELD, f"the header {name} is given twice")
    if OPERATOR_KEY in sent:
        _check_key(sent[OPERATOR_KEY], policy)
    return Caller(
        token_hash=_token_hash(sent[TOKEN]) if TOKEN in sent else "",
        operator=OPERATOR_KEY in sent,
        seat=_seat(sent) if SEAT in sent else None,
    )


def _token_hash(header: str) -> str:
    match header.split():
        case [scheme, token] if scheme.lower() == "bearer":
            return hashed(token)
    raise Refusal(Reason.TOKEN_INVALID, f'the header {TOKEN} must read "Bearer TOKEN"')


def _check_key(sent: str, policy: Policy) -> None:
    key = sent.strip().encode()
    if not any(hmac.compare_digest(key, valid.encode()) for valid in policy.operator_keys):
        why = (
            "the operator key is wrong"
            if policy.operator_keys
            else "this service has no operator key"
        )
        raise Refusal(Reason.OPERATOR_KEY_INVALID, why)


def _seat(sent: dict[str, str]) -> int:
    if OPERATOR_KEY not in sent:
        raise Refusal(Reason.OPERATOR_KEY_MISSING, f"the header {SEAT} needs the operator key")
    text = sent[SEAT].strip()
    if TOKEN in sent or not (text.isdecimal() and len(text) <= 4):
        raise Refusal(
            Reason.BAD_FIELD, f"the header {SEAT} must be a number, and come with no token"
        )
    return int(text)
