"""What a caller is told when a call fails."""

import structlog
from google.rpc.error_details_pb2 import ErrorInfo

from turnhall_ruleset.hosting import printable
from turnhall_service.core.refusal import Reason, Refusal

STATUS_CODES = {
    Reason.UNKNOWN_RULESET: "NOT_FOUND",
    Reason.BAD_OPTION: "INVALID_ARGUMENT",
    Reason.BAD_PLAYERS: "INVALID_ARGUMENT",
    Reason.BAD_FIELD: "INVALID_ARGUMENT",
    Reason.UNREADABLE_MOVE: "INVALID_ARGUMENT",
    Reason.REQUEST_ID_REUSED: "INVALID_ARGUMENT",
    Reason.UNKNOWN_BOT: "INVALID_ARGUMENT",
    Reason.BAD_RECORD: "INVALID_ARGUMENT",
    Reason.BAD_PAGE_TOKEN: "INVALID_ARGUMENT",
    Reason.ILLEGAL_MOVE: "FAILED_PRECONDITION",
    Reason.NOT_YOUR_TURN: "FAILED_PRECONDITION",
    Reason.NOT_STARTED: "FAILED_PRECONDITION",
    Reason.ALREADY_STARTED: "FAILED_PRECONDITION",
    Reason.MATCH_OVER: "FAILED_PRECONDITION",
    Reason.MATCH_NOT_OVER: "FAILED_PRECONDITION",
    Reason.TOO_FEW_PLAYERS: "FAILED_PRECONDITION",
    Reason.SEAT_TAKEN: "FAILED_PRECONDITION",
    Reason.SEAT_HAS_NO_TOKEN: "FAILED_PRECONDITION",
    Reason.ALREADY_SEATED: "FAILED_PRECONDITION",
    Reason.FORFEITED: "FAILED_PRECONDITION",
    Reason.OFFER_NOT_POSSIBLE: "FAILED_PRECONDITION",
    Reason.OFFER_NOT_YOURS: "FAILED_PRECONDITION",
    Reason.HINTS_FORBIDDEN: "FAILED_PRECONDITION",
    Reason.RULESET_MISSING: "FAILED_PRECONDITION",
    Reason.RULESET_DRIFTED: "FAILED_PRECONDITION",
    Reason.STALE_REVISION: "ABORTED",
    Reason.STALE_OFFER: "ABORTED",
    Reason.TOKEN_MISSING: "UNAUTHENTICATED",
    Reason.TOKEN_INVALID: "UNAUTHENTICATED",
    Reason.OPERATOR_KEY_MISSING: "UNAUTHENTICATED",
    Reason.OPERATOR_KEY_INVALID: "UNAUTHENTICATED",
    Reason.SEAT_REQUIRED: "PERMISSION_DENIED",
    Reason.HOST_REQUIRED: "PERMISSION_DENIED",
    Reason.INVITE_REQUIRED: "PERMISSION_DENIED",
    Reason.NO_SPECTATORS: "PERMISSION_DENIED",
    Reason.MATCH_NOT_FOUND: "NOT_FOUND",
    Reason.REVISION_AHEAD: "OUT_OF_RANGE",
    Reason.LIMIT_REACHED: "RESOURCE_EXHAUSTED",
    Reason.BUSY: "RESOURCE_EXHAUSTED",
    Reason.STORE_UNAVAILABLE: "UNAVAILABLE",
    Reason.SHUTTING_DOWN: "UNAVAILABLE",
    Reason.NEWER_FORMAT: "UNAVAILABLE",
    Reason.RULESET_FAILED: "INTERNAL",
    Reason.SERVICE_FAILED: "INTERNAL",
    Reason.CREDENTIAL_MISSING: "UNAUTHENTICATED",
    Reason.CREDENTIAL_INVALID: "UNAUTHENTICATED",
    Reason.CREDENTIAL_EXPIRED: "UNAUTHENTICATED",
    Reason.SIGN_IN_UNAVAILABLE: "UNAVAILABLE",
    Reason.USER_NOT_FOUND: "NOT_FOUND",
    Reason.OTHER_USER: "PERMISSION_DENIED",
    Reason.BLOCKED: "PERMISSION_DENIED",
    Reason.NOT_A_GUEST: "FAILED_PRECONDITION",
    Reason.CHAT_FORBIDDEN: "FAILED_PRECONDITION",
    Reason.BANNED: "PERMISSION_DENIED",
    Reason.SIGN_IN_REQUIRED: "PERMISSION_DENIED",
    Reason.DAILY_PLAYED: "FAILED_PRECONDITION",
}
"""The name of the gRPC status code that goes with each reason."""

_LONGEST_SENTENCE = 1200
"""In bytes. A refusal travels twice in gRPC's trailers, escaped, and clients allow 8 KiB there."""

logger = structlog.get_logger()


def as_refusal(error: Exception, call: str, match_id: str) -> Refusal:
    """An exception's own text may show a secret, so it goes only to the log."""
    if isinstance(error, Refusal):
        logger.debug("call refused", call=call, reason=error.reason.name)
        return Refusal(error.reason, sentence(str(error)))
    logger.error("call failed", call=call, match=match_id, exc_info=error)
    return Refusal(Reason.SERVICE_FAILED, "the service failed; its log has the cause")


def sentence(text: str) -> str:
    return printable(text).encode()[:_LONGEST_SENTENCE].decode(errors="ignore")


def error_info(refusal: Refusal) -> ErrorInfo:
    return ErrorInfo(domain="turnhall", reason=refusal.reason.name)
