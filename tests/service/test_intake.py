"""Taking in gRPC calls many at a time, which rests on private parts of grpcio."""

import asyncio

import grpc
import pytest
from structlog.testing import CapturingLogger

from tests.support.plain_watch import plain_watch
from tests.support.service import refused
from turnhall_service.transports import grpc_intake


def intake_tasks():
    return [task for task in asyncio.all_tasks() if "_take_in" in task.get_coro().__qualname__]


@pytest.fixture(params=["checked", "another"])
def release(request, monkeypatch):
    if request.param == "another":
        monkeypatch.setattr(grpc, "__version__", "99.0.0")
    return request.param


def test_the_pinned_grpcio_is_the_one_that_the_intake_was_checked_against():
    assert grpc.__version__ == grpc_intake.CHECKED_GRPCIO


async def test_a_burst_is_answered_in_full_with_any_release_of_grpcio(release, client):
    async def visit(name):
        made = await client.create_match("count", [name])
        stream = plain_watch(client.address, made.match.id)
        await anext(stream)
        with refused("TOKEN_MISSING"):
            await client.make_move(made.match.id, "add 1")
        await client.make_move(made.match.id, "add 1", token=made.tokens[0])
        seen = (await anext(stream)).match
        await stream.aclose()
        return seen.players[0].name, seen.revision

    names = [f"Player {number}" for number in range(100)]
    assert await asyncio.gather(*map(visit, names)) == [(name, 2) for name in names]
    assert bool(intake_tasks()) == (release == "checked")


async def test_the_log_names_the_quicker_grpcio_only_if_another_is_installed(release, monkeypatch):
    monkeypatch.setattr(grpc_intake, "logger", logger := CapturingLogger())
    grpc_intake.Intake(grpc.aio.server(), "Nothing", {})
    told = [call.kwargs["quicker"] for call in logger.calls]
    assert told == ([] if release == "checked" else [grpc_intake.CHECKED_GRPCIO])


async def test_a_stop_amid_calls_ends_the_intake_without_an_error(start_service, tmp_path):
    service = await start_service(tmp_path / "turnhall.db")
    made = await service.client.create_match("count", ["Ann"])
    tasks = intake_tasks()
    calls = [asyncio.create_task(service.client.get_match(made.match.id)) for _ in range(300)]
    await calls[0]
    service._stop.set()
    await asyncio.gather(*calls, return_exceptions=True)
    await service.stop()
    assert {task.result() for task in tasks} == {None}
