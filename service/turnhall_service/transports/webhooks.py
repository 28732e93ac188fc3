"""Posts the outbox's events to the operator's URL, as Standard Webhooks."""

import asyncio
import base64
import binascii
import hmac
import time
from collections import Counter, deque
from contextlib import closing, suppress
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
"""The seconds from the start of each try that failed to the next. Then it is given up."""
_START_SECONDS, _ANSWER_SECONDS = 3.0, 8.0
"""For how long a batch starts posts, and how much longer it then waits for their answers."""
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
        self._signers = [hmac.new(secret, digestmod="sha256") for secret in settings.secrets]
        self._outbox = outbox
        self._clock = clock
        self._causes: set[str] = set()
        self._poster = Poster(settings.url)

    async def keep_delivering(self, topics: Topics) -> None:
        with closing(self._poster):
            await keep_reading(self._outbox, topics, Queue.WEBHOOKS, LEASE, self.deliver)

    async def deliver(self, postings: list[Posting]) -> None:
        """Those that a slow receiver leaves no time for are put back as they were."""
        now = self._clock.now()
        failures = await self._post_all(postings, now.downtime)
        removed, kept = [], []
        for posting in postings:
            if posting.id not in failures:
                kept.append(posting)
            elif not failures[posting.id]:
                removed.append(posting)
            elif posting.failures < len(RETRY_AFTER):
                due_at = now.on_clocks + 1000 * RETRY_AFTER[posting.failures]
                kept.append(posting._replace(due_at=due_at, failures=posting.failures + 1))
            else:
                _DROPPED.inc()
                logger.warning("webhook given up after a day", match=posting.match_id)
                removed.append(posting)
        self._report(Counter(failures.values()))
        await self._outbox.settle(removed, kept)

    async def _post_all(self, postings: list[Posting], downtime: int) -> dict[str, str]:
        """Return why each that was tried failed, by its id. For a success that is empty."""
        # Built beforehand, they leave close together, which costs both ends less.
        waiting = deque([(each.id, self._request(each, downtime)) for each in postings])
        until = time.monotonic() + _START_SECONDS
        failures: dict[str, str] = {}

        async def post_some() -> None:
            while waiting and time.monotonic() < until:
                posting_id, request = waiting.popleft()
                failures[posting_id] = "it did not answer in time"
                failures[posting_id] = await self._post(request)
                if failures[posting_id]:
                    await asyncio.sleep(_REST_AFTER_FAILURE)

        with suppress(TimeoutError):
            async with asyncio.timeout(_START_SECONDS + _ANSWER_SECONDS):
                await asyncio.gather(*(post_some() for _ in range(min(_AT_ONCE, len(postings)))))
        return failures

    def _request(self, posting: Posting, downtime: int) -> bytes:
        body = _body(log.decode(posting.document, Notice), downtime)
        message_id, sent = f"msg_{posting.id}", str(int(time.time()))
        signed = f"{message_id}.{sent}.".encode() + body
        headers = {
            "content-type": "application/json",
            "webhook-id": message_id,
            "webhook-timestamp": sent,
            "webhook-signature": " ".join([_signature(each, signed) for each in self._signers]),
        }
        return self._poster.request(headers, body)

    async def _post(self, request: bytes) -> str:
        try:
            status = await self._poster.post(request)
        except Exception as error:
            # The error's own text has the URL, which may hold a secret.
            return f"it could not be reached, or did not answer ({type(error).__name__})"
        return "" if 200 <= status < 300 else f"it answered {status}"

    def _report(self, failures: Counter[str]) -> None:
        """Log each cause of failure once, until a whole batch has been delivered."""
        _DELIVERED.inc(failures.pop("", 0))
        _FAILED.inc(failures.total())
        for cause in failures.keys() - self._causes:
            logger.warning("the webhook's receiver failed", cause=cause)
        if self._causes and not failures:
            logger.info("the webhook's receiver recovered")
        self._causes = self._causes | failures.keys() if failures else set()


def _signature(keyed: hmac.HMAC, signed: bytes) -> str:
    signer = keyed.copy()
    signer.update(signed)
    return f"v1,{base64.b64encode(signer.digest()).decode()}"


def _body(notice: Notice, downtime: int) -> bytes:
    data = summary_json(notice.summary, downtime)
    if notice.seat is not None:
        data["seat"] = notice.seat
    return msgspec.json.encode({"type": notice.type, "timestamp": data["updateTime"], "data": data})
