"""`turnhall verify`."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from pathlib import Path

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from turnhall_ruleset.hosting import Catalog, printable
from turnhall_service.cli.plugins import installed, plugin_option
from turnhall_service.cli.stores import store_option
from turnhall_service.core import replay
from turnhall_service.core.log import decode_log
from turnhall_service.core.refusal import Refusal
from turnhall_service.store.base import CannotOpen, Query, Store, StoreUnavailable
from turnhall_service.store.opening import open_store


@click.command("verify")
@store_option
@plugin_option
def command(store: str, plugins: tuple[Path, ...]) -> None:
    """Replay every stored match with the installed rulesets, and name each that would differ.

    It changes nothing, and may run beside a server. The exit status is 1 if any match differs.
    """
    try:
        checked, differing = asyncio.run(_verify(store, installed(plugins)))
    except (CannotOpen, StoreUnavailable) as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"{checked - differing} of {checked} matches replay as they were played.")
    if differing:
        raise SystemExit(1)


async def _verify(place: str, catalog: Catalog) -> tuple[int, int]:
    store = await open_store(place, read_only=True)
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
    try:
        with bar:
            task = bar.add_task("Replaying", total=sum([1 async for _ in _match_ids(store)]))
            async for match_id in _match_ids(store):
                if (documents := await store.read(match_id)) is not None:
                    checked += 1
                    if difference := _difference(documents, catalog):
                        differing += 1
                        print(printable(f"{match_id}: {difference}"))
                bar.advance(task)
    finally:
        await store.close()
    return checked, differing


async def _match_ids(store: Store) -> AsyncIterator[str]:
    before = None
    while rows := await store.search(Query(), before, 1000):
        for row in rows:
            yield row.match_id
        before = rows[-1].number


def _difference(documents: list[bytes], catalog: Catalog) -> str | None:
    try:
        setup, entries = decode_log(documents)
        [match] = deque(replay.replay(replay.opening(setup, catalog), entries), maxlen=1)
        with replay.drift_at(setup, "showing the last position"):
            match.position.show_everyone()
    except replay.Drift as drift:
        return f"in version {setup.version} of {setup.ruleset}, {drift.detail}"
    except Refusal as refusal:
        return str(refusal)
    return None
