"""Every way in which the service says no."""

from enum import Enum, auto


class Reason(Enum):
    """Why, for programs. `error.proto` describes each, and a test keeps the two alike."""

    UNKNOWN_RULESET = auto(), "NOT_FOUND"
    BAD_OPTION = auto(), "INVALID_ARGUMENT"
    BAD_PLAYERS = auto(), "INVALID_ARGUMENT"
    BAD_FIELD = auto(), "INVALID_ARGUMENT"
    UNREADABLE_MOVE = auto(), "INVALID_ARGUMENT"
    REQUEST_ID_REUSED = auto(), "INVALID_ARGUMENT"
    UNKNOWN_BOT = auto(), "INVALID_ARGUMENT"
    BAD_RECORD = auto(), "INVALID_ARGUMENT"
    BAD_PAGE_TOKEN = auto(), "INVALID_ARGUMENT"
    ILLEGAL_MOVE = auto(), "FAILED_PRECONDITION"
    NOT_YOUR_TURN = auto(), "FAILED_PRECONDITION"
    NOT_STARTED = auto(), "FAILED_PRECONDITION"
    ALREADY_STARTED = auto(), "FAILED_PRECONDITION"
    MATCH_OVER = auto(), "FAILED_PRECONDITION"
    MATCH_NOT_OVER = auto(), "FAILED_PRECONDITION"
    SEAT_TAKEN = auto(), "FAILED_PRECONDITION"
    SEAT_HAS_NO_TOKEN = auto(), "FAILED_PRECONDITION"
    ALREADY_SEATED = auto(), "FAILED_PRECONDITION"
    FORFEITED = auto(), "FAILED_PRECONDITION"
    OFFER_NOT_POSSIBLE = auto(), "FAILED_PRECONDITION"
    OFFER_NOT_YOURS = auto(), "FAILED_PRECONDITION"
    HINTS_FORBIDDEN = auto(), "FAILED_PRECONDITION"
    RULESET_MISSING = auto(), "FAILED_PRECONDITION"
    RULESET_DRIFTED = auto(), "FAILED_PRECONDITION"
    STALE_REVISION = auto(), "ABORTED"
    STALE_OFFER = auto(), "ABORTED"
    TOKEN_MISSING = auto(), "UNAUTHENTICATED"
    TOKEN_INVALID = auto(), "UNAUTHENTICATED"
    OPERATOR_KEY_MISSING = auto(), "UNAUTHENTICATED"
    OPERATOR_KEY_INVALID = auto(), "UNAUTHENTICATED"
    SEAT_REQUIRED = auto(), "PERMISSION_DENIED"
    HOST_REQUIRED = auto(), "PERMISSION_DENIED"
    INVITE_REQUIRED = auto(), "PERMISSION_DENIED"
    NO_SPECTATORS = auto(), "PERMISSION_DENIED"
    MATCH_NOT_FOUND = auto(), "NOT_FOUND"
    REVISION_AHEAD = auto(), "OUT_OF_RANGE"
    LIMIT_REACHED = auto(), "RESOURCE_EXHAUSTED"
    BUSY = auto(), "RESOURCE_EXHAUSTED"
    STORE_UNAVAILABLE = auto(), "UNAVAILABLE"
    SHUTTING_DOWN = auto(), "UNAVAILABLE"
    NEWER_FORMAT = auto(), "UNAVAILABLE"
    RULESET_FAILED = auto(), "INTERNAL"
    SERVICE_FAILED = auto(), "INTERNAL"

    def __init__(self, _number: int, status: str) -> None:
        self.status = status
        """The name of the gRPC status code."""


class Refusal(Exception):
    """A request that changed nothing, with a sentence that its sender can act on."""

    def __init__(self, reason: Reason, sentence: str) -> None:
        super().__init__(sentence)
        self.reason = reason
