"""`turnhall backup`."""

from pathlib import Path

import click
from rich.console import Console

from turnhall_service.cli.stores import counted, store_option
from turnhall_service.store.backup import CannotBackUp, back_up
from turnhall_service.store.base import CannotOpen
from turnhall_service.store.opening import is_postgres


@click.command("backup")
@click.argument("file")
@store_option
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def command(file: str, store: str, force: bool) -> None:
    """Copy the store, as it is at one moment, to FILE. Servers may go on running.

    FILE is itself a store: serve it with --store, or load it into PostgreSQL with
    `turnhall migrate`. It holds every seed and deck, so only its owner may read it.
    """
    try:
        if is_postgres(file) or Path(file).is_dir():
            raise CannotBackUp("FILE must name the file to write; the store goes in --store")
        with Console(stderr=True).status("Copying"):
            count = back_up(store, Path(file), replace=force)
    except (CannotOpen, CannotBackUp) as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Saved {counted(count)} in {click.format_filename(file)}.")
