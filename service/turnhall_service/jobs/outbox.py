"""Reads the outbox. Whichever replica is alive takes what is due, for a short lease."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import structlog

from turnhall_service import metrics
from turnhall_service.concurrency import Topics
from turnhall_service.core.refusal import Refusal
from turnhall_service.store.base import StoreUnavailable
from turnhall_service.store.results import Outbox, Posting, Queue
from turnhall_service.store.topics import outbox_topic

MOST_WEBHOOKS = 100_000
_AT_ONCE = 256
_POLL = 1.0
_GATHER = 0.1
"""Seconds after a batch in which postings gather, so that they share a read and a commit."""
_TRIM_EVERY = 5.0

logger = structlog.get_logger()


async def keep_reading(
    outbox: Outbox,
    topics: Topics,
    queue: Queue,
    lease: int,
    handle: Callable[[list[Posting]], Awaitable[None]],
) -> None:
    """What `handle` neither removes nor puts off comes again after `lease` milliseconds."""
    posted = topics[outbox_topic(queue)]
    while True:
        notices, taken = posted.count, []
        try:
            if taken := await outbox.take(queue, _AT_ONCE, lease):
                await handle(taken)
        except Refusal as refusal:
            logger.debug("outbox not read", queue=queue, reason=refusal.reason.name)
        except Exception:
            logger.exception("outbox not read", queue=queue)
        if len(taken) < _AT_ONCE:
            await asyncio.sleep(_GATHER)
            if notices == posted.count:
                await posted.wait(_POLL)


async def keep_trimming(outbox: Outbox) -> None:
    """Bound the webhooks that wait, and measure both queues. No result is ever dropped."""
    while True:
        with suppress(StoreUnavailable):
            for queue, most in ((Queue.WEBHOOKS, MOST_WEBHOOKS), (Queue.RESULTS, 2**62)):
                waiting, dropped = await outbox.trim(queue, most)
                metrics.OUTBOX_BACKLOG.labels(queue).set(waiting)
                if dropped:
                    metrics.WEBHOOKS.labels("dropped").inc(dropped)
                    logger.warning("webhooks dropped, because too many wait", count=dropped)
        await asyncio.sleep(_TRIM_EVERY)
