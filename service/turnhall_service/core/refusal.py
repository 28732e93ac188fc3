"""Every way in which the service says no."""

from enum import Enum, auto


class Reason(Enum):
    """Why, for programs. `error.proto` describes each, and a test keeps the two alike."""

    UNKNOWN_RULESET = auto()
    BAD_OPTION = auto()
    BAD_PLAYERS = auto()
    BAD_FIELD = auto()
    UNREADABLE_MOVE = auto()
    REQUEST_ID_REUSED = auto()
    UNKNOWN_BOT = auto()
    BAD_RECORD = auto()
    BAD_PAGE_TOKEN = auto()
    ILLEGAL_MOVE = auto()
    NOT_YOUR_TURN = auto()
    NOT_STARTED = auto()
    ALREADY_STARTED = auto()
    MATCH_OVER = auto()
    MATCH_NOT_OVER = auto()
    SEAT_TAKEN = auto()
    SEAT_HAS_NO_TOKEN = auto()
    ALREADY_SEATED = auto()
    FORFEITED = auto()
    OFFER_NOT_POSSIBLE = auto()
    OFFER_NOT_YOURS = auto()
    HINTS_FORBIDDEN = auto()
    RULESET_MISSING = auto()
    RULESET_DRIFTED = auto()
    STALE_REVISION = auto()
    STALE_OFFER = auto()
    TOKEN_MISSING = auto()
    TOKEN_INVALID = auto()
    OPERATOR_KEY_MISSING = auto()
    OPERATOR_KEY_INVALID = auto()
    SEAT_REQUIRED = auto()
    HOST_REQUIRED = auto()
    INVITE_REQUIRED = auto()
    NO_SPECTATORS = auto()
    MATCH_NOT_FOUND = auto()
    REVISION_AHEAD = auto()
    LIMIT_REACHED = auto()
    BUSY = auto()
    STORE_UNAVAILABLE = auto()
    SHUTTING_DOWN = auto()
    NEWER_FORMAT = auto()
    RULESET_FAILED = auto()
    SERVICE_FAILED = auto()
    TOO_FEW_PLAYERS = auto()
    CREDENTIAL_MISSING = auto()
    CREDENTIAL_INVALID = auto()
    CREDENTIAL_EXPIRED = auto()
    SIGN_IN_UNAVAILABLE = auto()
    USER_NOT_FOUND = auto()
    OTHER_USER = auto()
    BLOCKED = auto()
    NOT_A_GUEST = auto()
    CHAT_FORBIDDEN = auto()
    BANNED = auto()
    SIGN_IN_REQUIRED = auto()
    DAILY_PLAYED = auto()


class Refusal(Exception):
    """A request that changed nothing, with a sentence that its sender can act on."""

    def __init__(self, reason: Reason, sentence: str) -> None:
        super().__init__(sentence)
        self.reason = reason


def shutting_down() -> Refusal:
    why = "the server is stopping; send the request again with the same request id"
    return Refusal(Reason.SHUTTING_DOWN, why)


def request_id_reused() -> Refusal:
    why = "this request id has been used for another request; make a new one for each"
    return Refusal(Reason.REQUEST_ID_REUSED, why)
