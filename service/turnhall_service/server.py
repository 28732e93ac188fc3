"""Puts a server together, and takes it apart in the right order."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

import structlog

from turnhall_ruleset.hosting import load_catalog
from turnhall_service.api.dispatch import Api
from turnhall_service.api.limits import Limiter
from turnhall_service.bots.pool import BotPool
from turnhall_service.config import Config
from turnhall_service.hall.hall import Hall
from turnhall_service.readiness import Readiness
from turnhall_service.store.base import wall_time
from turnhall_service.store.opening import open_store
from turnhall_service.transports.address import Address, is_loopback
from turnhall_service.transports.grpc_port import GrpcPort
from turnhall_service.transports.http import HttpPort
from turnhall_service.workers.chores import do_chores
from turnhall_service.workers.upkeep import keep_beating, keep_expiring

_GRACE = 3.0
"""Seconds that bots' turns, and then each port's calls, get to finish when the server stops."""

logger = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Server:
    hall: Hall
    readiness: Readiness
    grpc: Address
    http: Address | None


@asynccontextmanager
async def running(config: Config, wall: Callable[[], int] = wall_time) -> AsyncIterator[Server]:
    """Serve for the length of a `with` block; or raise `CannotOpen` or `CannotListen`."""
    catalog = load_catalog(config.plugins)
    for problem in catalog.problems:
        logger.error("plugin left out", problem=problem)
    if config.tls:
        config.tls.check()
    _warn_if_open_to_all(config)

    async with AsyncExitStack() as stack:
        store = await open_store(config.store, wall=wall)
        stack.push_async_callback(store.close)
        hall, readiness = Hall(store, catalog), Readiness()
        bots = BotPool(config.plugins, config.bot_workers, config.bot_queue)
        stack.push_async_callback(bots.close)
        api = Api(hall, bots, config.policy, Limiter(config.limits))

        grpc_port = GrpcPort(api, readiness, config)
        await grpc_port.start()
        stack.push_async_callback(grpc_port.stop, _GRACE)
        http_port = HttpPort(api, readiness, config, config.http) if config.http else None
        if http_port:
            await http_port.start()
            stack.push_async_callback(http_port.stop, _GRACE)

        # A worker that dies takes the server with it. Serving on without clocks would be worse.
        workers = await stack.enter_async_context(asyncio.TaskGroup())
        stack.callback(workers.create_task(keep_beating(store, readiness)).cancel)
        if config.expire_after:
            stack.callback(workers.create_task(keep_expiring(hall, config.expire_after)).cancel)
        # The hall closes before the ports do, because they wait for their streams to end.
        stack.callback(hall.close)
        chores = workers.create_task(do_chores(hall, bots, config.bot_workers, readiness))
        stack.push_async_callback(_finish, chores, readiness)
        yield Server(hall, readiness, grpc_port.address, http_port.address if http_port else None)


async def _finish(chores: asyncio.Task[None], readiness: Readiness) -> None:
    readiness.drain()
    await asyncio.wait([chores], timeout=_GRACE)
    chores.cancel()


def _warn_if_open_to_all(config: Config) -> None:
    ports = [port for port in (config.listen, config.http) if port and not is_loopback(port.host)]
    if ports and not config.policy.operator_keys:
        logger.warning(
            "listening beyond loopback with no operator key, so anyone can create matches",
            ports=[str(port) for port in ports],
        )
