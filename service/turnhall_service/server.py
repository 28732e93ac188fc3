"""Puts a server together, and takes it apart in the right order."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass

import structlog

from turnhall_ruleset.hosting import load_catalog
from turnhall_service.api.call import Policy
from turnhall_service.api.dispatch import Api
from turnhall_service.bots.pool import BotPool
from turnhall_service.config import Config
from turnhall_service.hall.hall import Hall
from turnhall_service.store.opening import open_store
from turnhall_service.store.uptime import wall_time
from turnhall_service.transports.address import Address
from turnhall_service.transports.grpc_port import GrpcPort
from turnhall_service.transports.http import HttpPort
from turnhall_service.workers.chores import do_chores

_GRACE = 3.0
"""Seconds that calls under way get to finish. Only a reader that has stalled takes that long."""

logger = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Server:
    hall: Hall
    grpc: Address
    http: Address | None


@asynccontextmanager
async def running(config: Config, wall: Callable[[], int] = wall_time) -> AsyncIterator[Server]:
    """Serve for the length of a `with` block; or raise `CannotOpen` or `CannotListen`."""
    catalog = load_catalog(config.plugins)
    for problem in catalog.problems:
        logger.error("plugin left out", problem=problem)

    async with AsyncExitStack() as stack:
        store = await open_store(config.store, wall=wall)
        stack.push_async_callback(store.close)
        hall = Hall(store, catalog)
        bots = BotPool(config.plugins, config.bot_workers, config.bot_queue)
        stack.push_async_callback(bots.close)
        api = Api(hall, bots, Policy(config.operator_keys, config.open_lobby))

        grpc_port = GrpcPort(api, config.listen)
        await grpc_port.start()
        stack.push_async_callback(grpc_port.stop, _GRACE)

        http_port = HttpPort(api, config.http, config.allowed_origins) if config.http else None
        if http_port:
            await http_port.start()
            stack.push_async_callback(http_port.stop, _GRACE)

        chores = asyncio.create_task(do_chores(hall, bots, config.bot_workers))
        stack.push_async_callback(_cancel, chores)
        # This is the first step of a stop, because the ports wait for their streams to end.
        stack.callback(hall.close)
        yield Server(hall, grpc_port.address, http_port.address if http_port else None)


async def _cancel(task: asyncio.Task[None]) -> None:
    task.cancel()
    with suppress(asyncio.CancelledError):
        await task
