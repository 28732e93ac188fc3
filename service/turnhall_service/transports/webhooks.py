"""Posts the outbox's events to the operator's URL, as Standard Webhooks."""

import asyncio
import base64
import binascii
import hmac
import time
from collections import deque
from contextlib import closing
from dataclasses import dataclass, field

import msgspec
import structlog

from turnhall_service import metrics
from turnhall_service.api.summary_json import summary_json
from turnhall_service.concurrency import Topics
from turnhall_service.core import log
from turnhall_service.hall.outbox import Notice
from turnhall_service.jobs.outbox import keep_reading
from turnhall_service.store.base import Timekeeper
from turnhall_service.store.results import Outbox, Posting, Queue
from turnhall_service.transports.poster import Poster

LEASE = 12_000
"""Longer than a batch can take, and short enough to retry an abandoned one within 15 seconds."""
RETRY_AFTER = (2, 10, 30, 60, 120, 300, 600, 1800, *[3600] * 24)
"""The seconds after each failure. After the last, the event is given up."""
_ANSWER_SECONDS, _START_SECONDS = 8.0, 3.0
_AT_ONCE = 16
_REST_AFTER_FAILURE = 0.1
"""A receiver that refuses at once must not keep the server busy."""
_SHORTEST_SECRET = 16
_DELIVERED, _FAILED, _DROPPED = map(metrics.WEBHOOKS.labels, ("delivered", "failed", "dropped"))

logger = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class WebhookSettings:
    url: str = field(repr=False)
    secrets: tuple[bytes, ...] = field(repr=False)


def read_secret(text: str) -> bytes:
    encoded = text.removeprefix("whsec_")
    try:
        secret = base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
    except (binascii.Error, ValueError):
        secret = b""
    if len(secret) < _SHORTEST_SECRET:
        raise ValueError(
            f"a secret is whsec_ and then at least {_SHORTEST_SECRET} random bytes in base64; "
            "make those with `openssl rand -base64 32`"
        )
    return secret


class Webhooks:
    def __init__(self, settings: WebhookSettings, outbox: Outbox, clock: Timekeeper) -> None:
        self._settings = settings
        self._outbox = outbox
        self._clock = clock
        self._failure = ""
        self._poster = Poster(settings.url)

    async def keep_delivering(self, topics: Topics) -> None:
        with closing(self._poster):
            await keep_reading(self._outbox, topics, Queue.WEBHOOKS, LEASE, self.deliver)

    async def deliver(self, postings: list[Posting]) -> None:
        """Those that a slow receiver leaves no time for are put back as they were."""
        waiting, until = deque(postings), time.monotonic() + _START_SECONDS
        removed: list[Posting] = []
        retried: list[Posting] = []

        async def send_some() -> None:
            while waiting and time.monotonic() < until:
                posting = waiting.popleft()
                if await self._post(posting):
                    removed.append(posting)
                elif posting.failures >= len(RETRY_AFTER):
                    _DROPPED.inc()
                    logger.warning("webhook given up after a day", match=posting.match_id)
                    removed.append(posting)
                else:
                    due_at = self._clock.now().on_clocks + 1000 * RETRY_AFTER[posting.failures]
                    retried.append(posting._replace(due_at=due_at, failures=posting.failures + 1))
                    await asyncio.sleep(_REST_AFTER_FAILURE)

        await asyncio.gather(*(send_some() for _ in range(min(_AT_ONCE, len(postings)))))
        await self._outbox.settle(removed, [*retried, *waiting])

    async def _post(self, posting: Posting) -> bool:
        body = _body(log.decode(posting.document, Notice), self._clock.now().downtime)
        headers = self._headers(f"msg_{posting.id}", body)
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                status = await self._poster.post(headers, body)
            failure = "" if 200 <= status < 300 else f"it answered {status}"
        except Exception as error:
            # The error's own text has the URL, which may hold a secret.
            failure = f"it could not be reached, or did not answer ({type(error).__name__})"
        (_FAILED if failure else _DELIVERED).inc()
        if failure and failure != self._failure:
            logger.warning("the webhook's receiver failed", cause=failure)
        self._failure = failure
        return not failure

    def _headers(self, message_id: str, body: bytes) -> dict[str, str]:
        sent = str(int(time.time()))
        signed = f"{message_id}.{sent}.".encode() + body
        digests = (hmac.digest(secret, signed, "sha256") for secret in self._settings.secrets)
        return {
            "content-type": "application/json",
            "webhook-id": message_id,
            "webhook-timestamp": sent,
            "webhook-signature": " ".join(
                f"v1,{base64.b64encode(each).decode()}" for each in digests
            ),
        }


def _body(notice: Notice, downtime: int) -> bytes:
    data = summary_json(notice.summary, downtime)
    if notice.seat is not None:
        data["seat"] = notice.seat
    return msgspec.json.encode({"type": notice.type, "timestamp": data["updateTime"], "data": data})
