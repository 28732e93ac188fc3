"""Runs one plugin's rules in worker processes, so that no match waits for another's."""

import asyncio
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from turnhall_service.concurrency import Notifier
from turnhall_service.core.position import next_key
from turnhall_service.core.refusal import shutting_down
from turnhall_service.engine.protocol import RULES_WORKER, Answer, Failed, Play, Request
from turnhall_service.engine.stopwatch import Stopwatch
from turnhall_service.engine.template import Template
from turnhall_service.engine.worker import Job, Worker

SLOW = 0.1
"""A request that takes this many seconds loses its place in the shared worker."""
MOST_SIDE_WORKERS = 4
_QUICK_REQUESTS_TO_RETURN = 50
_MOST_SUSPECTS = 10_000


@dataclass(slots=True)
class _Suspect:
    """A subject that has been slow or has crashed a worker."""

    quick_requests: int = 0
    worker: Worker | None = None
    """The side worker that has its states."""


class WorkerPool:
    """One plugin's workers. All of its matches share one, for as long as they are quick.

    When a request is slow, the shared worker is left to it, and a new one takes the others. From
    then on its subject runs in a side worker, one request at a time, and delays no quick match.
    So does any other match that is sent the same move at the same point.
    """

    def __init__(self, template: Template, timeout: float) -> None:
        self._template = template
        self._timeout = timeout
        self._shared: Worker | None = None
        self._side: list[Worker] = []
        self._side_freed = Notifier()
        self._suspects: dict[str, _Suspect] = {}
        self._bad_moves: dict[Hashable, None] = {}
        self._workers: set[Worker] = set()
        self._closed = False

    async def ask(self, request: Request, subject: str) -> Answer:
        answer = await self._ask(request, subject)
        if isinstance(answer.obstacle, Failed) and answer.obstacle.killed:
            answer = await self._ask(request, subject)
        if isinstance(answer.obstacle, Failed) and answer.obstacle.fatal:
            self._blame(request, subject)
        return answer

    async def _ask(self, request: Request, subject: str) -> Answer:
        answer = None
        while answer is None:
            if self._closed:
                raise shutting_down()
            if self._bad_moves and _move_of(request) in self._bad_moves:
                self._suspect(subject)
            if suspect := self._suspects.get(subject):
                answer = await self._ask_aside(request, subject, suspect)
                continue
            if self._shared is None or not self._shared.alive:
                self._shared = self._new_worker()
            answer = await self._shared.ask(request, subject)
        return answer

    async def close(self) -> None:
        self._closed = True
        self._side_freed.notify()
        for worker in self._workers:
            if worker.jobs:
                worker.stop("the rules had not returned when the server stopped")
            else:
                worker.kill()
        await asyncio.gather(*(worker.gone for worker in self._workers))

    async def _ask_aside(self, request: Request, subject: str, suspect: _Suspect) -> Answer | None:
        if (worker := self._free_side_worker(subject, suspect)) is None:
            await self._side_freed.wait(self._timeout)
            return None
        suspect.worker = worker
        suspect.quick_requests += 1
        answer = await worker.ask(request, subject)
        if answer and answer.positions and suspect.quick_requests:
            self._bad_moves.pop(_move_of(request), None)
        if suspect.quick_requests >= _QUICK_REQUESTS_TO_RETURN:
            self._suspects.pop(subject, None)
        return answer

    def _free_side_worker(self, subject: str, suspect: _Suspect) -> Worker | None:
        own = suspect.worker
        if own and own.jobs and own.jobs[0].subject == subject:
            return None
        free = [worker for worker in self._side if worker.alive and not worker.jobs]
        if own in free:
            return own
        if self._has_room_aside():
            self._side.append(self._new_worker())
            return self._side[-1]
        return free[0] if free else None

    def _has_room_aside(self) -> bool:
        self._side = [worker for worker in self._side if worker.alive]
        return len(self._side) < MOST_SIDE_WORKERS

    def _new_worker(self) -> Worker:
        worker = Worker(self._template, RULES_WORKER, self._supervise, self._side_freed.notify)
        self._workers.add(worker)
        worker.gone.add_done_callback(lambda _: self._workers.remove(worker))
        return worker

    def _supervise(self, worker: Worker, job: Job, stopwatch: Stopwatch) -> None:
        if stopwatch.waited >= self._timeout:
            self._blame(job.request, job.subject)
            worker.stop(f"the rules did not return within {self._timeout:g} seconds")
        elif stopwatch.used >= SLOW:
            suspect = self._blame(job.request, job.subject)
            if job.handed_back:
                worker.kill()
            elif worker is self._shared:
                self._shared = None
                self._set_aside(worker, suspect)

    def _set_aside(self, worker: Worker, suspect: _Suspect) -> None:
        """With every side worker busy, the request must start again when one is free."""
        if not self._has_room_aside():
            next((other for other in self._side if not other.jobs), worker).kill()
        if worker.alive:
            worker.hand_back()
            self._side.append(worker)
            suspect.worker = worker

    def _blame(self, request: Request, subject: str) -> _Suspect:
        if move := _move_of(request):
            self._bad_moves[move] = None
            _trim(self._bad_moves)
        return self._suspect(subject)

    def _suspect(self, subject: str) -> _Suspect:
        suspect = self._suspects.setdefault(subject, _Suspect())
        suspect.quick_requests = 0
        _trim(self._suspects)
        return suspect


def _move_of(request: Request) -> Hashable:
    """Return what a move has in common with the same move, at the same point, in another match."""
    if not isinstance(task := request.task, Play):
        return None
    deal, key = request.deal, request.base
    for move in request.moves:
        key = next_key(key, *move)
    return hash((deal.ruleset, deal.seats, *deal.options.values(), key, str(task.move)))


def _trim(oldest_first: dict[Any, Any]) -> None:
    if len(oldest_first) > _MOST_SUSPECTS:
        del oldest_first[next(iter(oldest_first))]
