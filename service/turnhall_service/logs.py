"""The log: readable on a terminal, and one JSON object a line anywhere else."""

import logging
import sys
from contextlib import suppress

import structlog
from structlog.typing import EventDict, Processor, WrappedLogger

from turnhall_ruleset.hosting import printable


class _Writer(structlog.WriteLogger):
    """A line that cannot be written, as on a full disk, is lost and does no other harm."""

    def msg(self, message: str) -> None:
        with suppress(OSError):
            super().msg(message)

    debug = info = warning = error = exception = critical = msg


def configure_logs(level: str) -> None:
    # Tracebacks are plain text. structlog's richer ones print local variables, decks and all.
    common: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso", utc=True),
        structlog.processors.format_exc_info,
    ]
    render: list[Processor] = [structlog.processors.JSONRenderer()]
    if sys.stderr.isatty():
        plain = structlog.dev.plain_traceback
        render = [_disarm, structlog.dev.ConsoleRenderer(exception_formatter=plain)]
    threshold = logging.getLevelNamesMapping()[level.upper()]
    structlog.configure(
        processors=common + render,
        wrapper_class=structlog.make_filtering_bound_logger(threshold),
        logger_factory=lambda *_: _Writer(sys.stderr),
        cache_logger_on_first_use=True,
    )

    # Libraries log through the standard module. Below warnings they would print requests.
    handler = logging.StreamHandler(sys.stderr)
    strip = structlog.stdlib.ProcessorFormatter.remove_processors_meta
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(foreign_pre_chain=common, processors=[strip, *render])
    )
    logging.basicConfig(handlers=[handler], level=max(threshold, logging.WARNING), force=True)


def _disarm(logger: WrappedLogger, method: str, event: EventDict) -> EventDict:
    """A plugin's exception may quote what a player typed."""
    return {
        key: printable(value, keep="\n") if isinstance(value, str) else value
        for key, value in event.items()
    }
