"""One worker, as a pool sees it: requests go in, answers come back in order, and each is timed."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import msgspec

from turnhall_service.engine.child import Child
from turnhall_service.engine.protocol import Answer, Failed, Request, framed
from turnhall_service.engine.stopwatch import Stopwatch, activity_of
from turnhall_service.engine.template import CannotStart, Template

_TICK = 0.025

_decode = msgspec.msgpack.Decoder(Answer).decode


@dataclass(slots=True, eq=False)
class Job:
    request: Request
    subject: str
    """What is to blame if the request goes wrong. Usually that is its match."""
    answer: asyncio.Future[Answer | None]
    handed_back: bool = False


class Worker:
    """`supervise` is called a few dozen times a second, for as long as one request is running."""

    def __init__(
        self,
        template: Template,
        kind: bytes,
        supervise: Callable[["Worker", Job, Stopwatch], None],
        on_free: Callable[[], None] = lambda: None,
    ) -> None:
        self._loop = asyncio.get_running_loop()
        self._supervise = supervise
        self._on_free = on_free
        self._child = Child(self._received)
        self._stopping = False
        self._ticking = False
        self._timed: tuple[Job, Stopwatch] | None = None
        self.jobs: deque[Job] = deque()
        """The first is the one that is running."""
        self.gone = asyncio.create_task(self._live(template, kind))

    @property
    def alive(self) -> bool:
        return not (self._stopping or self._child.hung_up.done())

    def ask(self, request: Request, subject: str = "") -> asyncio.Future[Answer | None]:
        """The result is `None` if the request is handed back, to be sent to another worker."""
        job = Job(request, subject, self._loop.create_future())
        self._child.send(framed(request))
        self.jobs.append(job)
        if not self._ticking:
            self._ticking = True
            self._loop.call_later(_TICK, self._tick, self._loop.time())
        return job.answer

    def hand_back(self, keep: int = 1) -> None:
        """Give up the requests that wait behind the running one. They may still be run here."""
        for job in list(self.jobs)[keep:]:
            job.handed_back = True
            _settle(job, None)

    def stop(self, cause: str) -> None:
        """Fail the running request, with the stack where it is."""
        self._stopping = True
        self.hand_back()
        self._child.stop(cause)

    def kill(self) -> None:
        """End the process, and hand back every request."""
        self._stopping = True
        self.hand_back(keep=0)
        self._child.kill()

    def _received(self, body: bytearray) -> None:
        answer = _decode(body)
        job = self.jobs.popleft()
        if not self.jobs:
            self._on_free()
        _settle(job, answer)
        if self._stopping:
            self.hand_back(keep=0)

    def _tick(self, last: float) -> None:
        self._ticking = bool(self.jobs) and self.alive
        if not self._ticking:
            return
        now, job = self._loop.time(), self.jobs[0]
        self._loop.call_later(_TICK, self._tick, now)
        if self._timed is None or self._timed[0] is not job or not self._child.pid:
            self._timed = job, Stopwatch()
            return
        # Capped, because the server's own stalls are not the worker's.
        self._timed[1].add(min(now - last, 2 * _TICK), activity_of(self._child.pid))
        self._supervise(self, *self._timed)

    async def _live(self, template: Template, kind: bytes) -> None:
        failure = Failed("the worker's process was lost", fatal=True)
        try:
            await template.fork(kind, self._child)
            if self._stopping:
                self._child.kill()
            failure = await self._child.ended()
        except (CannotStart, OSError) as error:
            failure = Failed(f"no worker could be started: {error}", fatal=True)
        finally:
            self._stopping = True
            self._child.close()
            self.hand_back()
            if self.jobs:
                _settle(self.jobs[0], Answer(obstacle=failure))
            self.jobs.clear()
            self._on_free()


def _settle(job: Job, answer: Answer | None) -> None:
    if not job.answer.done():
        job.answer.set_result(answer)
