"""What a caller is told when a call fails."""

import structlog
from google.rpc.error_details_pb2 import ErrorInfo

from turnhall_ruleset.hosting import RulesetFault, printable
from turnhall_service.core.refusal import Reason, Refusal

_LONGEST_SENTENCE = 1200
"""In bytes. A refusal travels twice in gRPC's trailers, escaped, and clients allow 8 KiB there."""

logger = structlog.get_logger()


def as_refusal(error: Exception, call: str, match_id: str) -> Refusal:
    """An exception's own text may show a secret, so it goes only to the log."""
    if isinstance(error, Refusal):
        logger.debug("call refused", call=call, reason=error.reason.name)
        return Refusal(error.reason, sentence(str(error)))
    if isinstance(error, RulesetFault):
        logger.error("ruleset failed", call=call, match=match_id, exc_info=error)
        return Refusal(Reason.RULESET_FAILED, "the game's rules failed, and the match is unchanged")
    logger.error("call failed", call=call, match=match_id, exc_info=error)
    return Refusal(Reason.SERVICE_FAILED, "the service failed; its log has the cause")


def sentence(text: str) -> str:
    return printable(text).encode()[:_LONGEST_SENTENCE].decode(errors="ignore")


def error_info(refusal: Refusal) -> ErrorInfo:
    return ErrorInfo(domain="turnhall", reason=refusal.reason.name)
