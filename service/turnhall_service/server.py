"""Puts a server together, and takes it apart in the right order."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

import structlog

from turnhall_service.api.call import Call
from turnhall_service.api.dispatch import Api
from turnhall_service.api.scenes import Scenes
from turnhall_service.config import Config
from turnhall_service.core.access import Caller
from turnhall_service.core.log import Setup
from turnhall_service.engine.engine import Engine, EngineSettings, open_engine
from turnhall_service.engine.protocol import Failed
from turnhall_service.fairness import Limiter
from turnhall_service.hall.hall import Hall
from turnhall_service.hall.lobby import Lobby
from turnhall_service.hall.presence import Presence
from turnhall_service.jobs import counting
from turnhall_service.jobs.due import do_due_work
from turnhall_service.jobs.outbox import keep_reading, keep_trimming
from turnhall_service.jobs.periodic import keep_beating, keep_expiring
from turnhall_service.people.chat import Chat
from turnhall_service.people.credentials import Credentials, JwtChecker
from turnhall_service.people.directory import Directory
from turnhall_service.people.forgetting import Forgetter
from turnhall_service.readiness import Readiness
from turnhall_service.store.base import Store, wall_time
from turnhall_service.store.opening import open_store
from turnhall_service.store.results import Queue
from turnhall_service.transports.address import Address, is_loopback
from turnhall_service.transports.capacity import Capacity
from turnhall_service.transports.grpc_port import GrpcPort
from turnhall_service.transports.http import HttpPort
from turnhall_service.transports.multiplex import Multiplexers
from turnhall_service.transports.webhooks import Webhooks

_GRACE = 3.0
"""Seconds that bots' turns, and then each port's calls, get to finish when the server stops."""

logger = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Server:
    store: Store
    engine: Engine
    hall: Hall
    lobby: Lobby
    presence: Presence
    readiness: Readiness
    grpc: Address
    http: Address | None


@asynccontextmanager
async def running(config: Config, wall: Callable[[], int] = wall_time) -> AsyncIterator[Server]:
    """Serve during a `with` block; or raise `CannotOpen`, `CannotListen` or `CannotStart`."""
    if config.tls:
        config.tls.check()
    _warn_if_open_to_all(config)

    async with AsyncExitStack() as stack:
        engine = await stack.enter_async_context(_engine(config))
        store = await open_store(config.store, wall=wall)
        stack.push_async_callback(store.close)
        anonymous, readiness = _anonymous_call(config, store, engine), Readiness()
        hall, lobby, sign_in = anonymous.hall, anonymous.lobby, _sign_in(config)
        limiter = Limiter(config.limits)
        api = Api(anonymous, limiter, Credentials(anonymous.directory, sign_in, store.topics))

        capacity = Capacity(config.port_limits, config.limits, config.policy.trusted_proxies)
        multiplexers = Multiplexers(api, capacity)
        grpc_port = GrpcPort(
            api,
            multiplexers,
            readiness,
            capacity,
            config.listen,
            config.tls,
            config.max_connection_age,
        )
        await grpc_port.start()
        stack.push_async_callback(grpc_port.stop, _GRACE)
        http = None
        if config.http:
            port = HttpPort(
                api,
                multiplexers,
                engine.rulesets,
                readiness,
                capacity,
                config.http,
                config.tls,
                config.allowed_origins,
            )
            await port.start()
            stack.push_async_callback(port.stop, _GRACE)
            http = port.address

        # A job that dies takes the server with it. Serving on without clocks would be worse.
        jobs = await stack.enter_async_context(asyncio.TaskGroup())
        for job in _endless_jobs(config, store, anonymous, readiness, sign_in):
            stack.callback(jobs.create_task(job).cancel)
        # The hall closes before the ports do, because they wait for their streams to end.
        stack.callback(multiplexers.drain)
        stack.callback(store.topics.notify_all)
        stack.callback(hall.close)
        account = limiter.account(Caller(service=True), "")
        due = jobs.create_task(
            do_due_work(hall, lobby, store, engine, account, config.bot_workers, readiness)
        )
        stack.push_async_callback(_finish, due, readiness)
        yield Server(
            store, engine, hall, lobby, anonymous.presence, readiness, grpc_port.address, http
        )


def _anonymous_call(config: Config, store: Store, engine: Engine) -> Call:
    hall = Hall(store, store, engine, webhooks=bool(config.webhooks))
    presence, directory = Presence(store, store, store.topics), Directory(store)
    return Call(
        hall=hall,
        lobby=Lobby(hall, store, store, engine, presence),
        engine=engine,
        scenes=Scenes(engine),
        listings=store,
        feed=store,
        topics=store.topics,
        presence=presence,
        chat=Chat(hall, store, directory, store, store.topics),
        leaderboards=store,
        directory=directory,
        forgetter=Forgetter(hall, directory, store, store, store),
        clock=store,
        policy=config.policy,
    )


def _sign_in(config: Config) -> JwtChecker | None:
    if config.sign_in is None:
        return None
    # Imported only here, since its cryptography adds a tenth to the time of a start.
    from turnhall_service.people.sign_in import SignIn

    return SignIn(config.sign_in)


def _endless_jobs(
    config: Config, store: Store, parts: Call, readiness: Readiness, sign_in: JwtChecker | None
) -> Iterator[Coroutine[Any, Any, None]]:
    yield keep_beating(store, readiness)
    yield parts.presence.keep_reporting()
    yield parts.forgetter.keep_finishing()
    yield keep_trimming(store)
    count = partial(counting.count_results, store)
    yield keep_reading(store, store.topics, Queue.RESULTS, counting.LEASE, count)
    if config.webhooks:
        yield Webhooks(config.webhooks, store, store).keep_delivering(store.topics)
    if config.expire_after:
        yield keep_expiring(parts.hall, store, store, config.expire_after)
    if sign_in:
        yield sign_in.keep_keys_fresh()


def _engine(config: Config) -> AbstractAsyncContextManager[Engine]:
    def on_problem(problem: str, traceback: str) -> None:
        logger.error("plugin left out", problem=problem, exception=traceback)

    def on_failure(setup: Setup, failure: Failed) -> None:
        where = {"match": setup.id, "ruleset": setup.ruleset}
        logger.error("ruleset failed", **where, cause=failure.cause, exception=failure.traceback)

    settings = EngineSettings(
        plugins=config.plugins,
        isolate=config.isolate,
        rules_timeout=config.rules_timeout,
        bot_workers=config.bot_workers,
        bot_queue=config.bot_queue,
    )
    return open_engine(settings, on_problem, on_failure)


async def _finish(due_work: asyncio.Task[None], readiness: Readiness) -> None:
    readiness.drain()
    await asyncio.wait([due_work], timeout=_GRACE)
    due_work.cancel()


def _warn_if_open_to_all(config: Config) -> None:
    ports = [port for port in (config.listen, config.http) if port and not is_loopback(port.host)]
    if ports and not config.policy.operator_keys:
        logger.warning(
            "listening beyond loopback with no operator key, so anyone can create matches",
            ports=[str(port) for port in ports],
        )
