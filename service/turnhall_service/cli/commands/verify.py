"""`turnhall verify`."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

import click
import msgspec
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from turnhall_ruleset.hosting import printable
from turnhall_service.cli.plugins import (
    plugin_option,
    print_traceback,
    rules_timeout_option,
    warn_left_out,
)
from turnhall_service.cli.stores import store_option
from turnhall_service.core import log
from turnhall_service.core.drift import Drift
from turnhall_service.core.refusal import Refusal
from turnhall_service.engine.engine import Engine, EngineSettings, RulesFailed, open_engine
from turnhall_service.engine.template import CannotStart
from turnhall_service.hall.history import History
from turnhall_service.logs import configure_logs
from turnhall_service.store.base import CannotOpen, Query, Store, StoreDamaged, StoreUnavailable
from turnhall_service.store.opening import open_store

_DAMAGED = "it cannot be read, because the store is damaged"


@click.command("verify")
@store_option
@rules_timeout_option
@plugin_option
def command(store: str, rules_timeout: float, plugins: tuple[Path, ...]) -> None:
    """Replay every stored match with the installed rulesets, and name each that would differ.

    It changes nothing, and may run beside a server. The exit status is 1 if any match differs,
    or cannot be read because the store is damaged.
    """
    configure_logs("error")
    settings = EngineSettings(plugins=plugins, rules_timeout=rules_timeout)
    try:
        checked, differing = asyncio.run(_open_and_verify(store, settings))
    except (CannotOpen, CannotStart) as error:
        raise click.ClickException(str(error)) from None
    except StoreDamaged:
        raise click.ClickException(
            "the store is so damaged that its matches cannot be listed; restore it from a backup"
        ) from None
    except StoreUnavailable:
        raise click.ClickException("the store failed before every match was checked") from None
    click.echo(f"{checked - differing} of {checked} matches replay as they were played.")
    if differing:
        raise SystemExit(1)


async def _open_and_verify(place: str, settings: EngineSettings) -> tuple[int, int]:
    store = await open_store(place, read_only=True)
    try:
        async with open_engine(settings, warn_left_out) as engine:
            return await _verify(store, engine)
    finally:
        await store.close()


async def _verify(store: Store, engine: Engine) -> tuple[int, int]:
    checked = differing = 0
    console = Console(stderr=True)
    bar = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        redirect_stdout=Console().is_terminal,
        disable=not console.is_terminal,
    )
    with bar:
        task = bar.add_task("Replaying", total=sum([1 async for _ in _match_ids(store)]))
        async for match_id in _match_ids(store):
            try:
                documents = await store.read(match_id)
            except StoreDamaged:
                documents = []
            if documents is not None:
                checked += 1
                if difference := await _difference(documents, engine):
                    differing += 1
                    print(printable(f"{match_id}: {difference}"))
            bar.advance(task)
    return checked, differing


async def _match_ids(store: Store) -> AsyncIterator[str]:
    before = None
    try:
        while rows := await store.search(Query(), before, 1000):
            for row in rows:
                yield row.match_id
            before = rows[-1].number
    except StoreDamaged:
        for match_id in await store.ids(before):
            yield match_id


async def _difference(documents: list[bytes], engine: Engine) -> str | None:
    if not documents:
        return _DAMAGED
    try:
        setup = log.decode(documents[0], log.Setup)
        history = History(setup, engine)
        await history.extend(documents[1:])
        await history.snapshot(history.match.revision)
    except Drift as drift:
        detail = drift.detail
    except RulesFailed as error:
        print_traceback(error.failure.traceback)
        if error.failure.fatal:
            # The worker took with it how far it had come, so go there again a move at a time.
            with suppress(Refusal):
                await history.check(moves_at_once=1)
        detail = f"{history.first_unchecked_step()} now fails: {error.failure.cause}"
    except (msgspec.DecodeError, UnicodeDecodeError):
        return _DAMAGED
    except Refusal as refusal:
        return str(refusal)
    else:
        return None
    return f"in version {setup.version} of {setup.ruleset}, {detail}"
