"""`turnhall migrate`."""

import click
from rich.console import Console
from rich.progress import Progress

from turnhall_service.cli.stores import counted
from turnhall_service.logs import configure_logs
from turnhall_service.store.base import CannotOpen
from turnhall_service.store.migration import migrate


@click.command("migrate")
@click.argument("file")
@click.argument("url", envvar="TURNHALL_STORE")
def command(file: str, url: str) -> None:
    """Copy the store in FILE to the empty PostgreSQL database at URL (or TURNHALL_STORE).

    Stop the server first. Tokens, request ids and clocks stay valid, and FILE is not changed.
    Either everything is copied or nothing is, so it is safe to interrupt and to run again.
    """
    configure_logs("warning")
    console = Console(stderr=True)
    try:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("Copying", total=None)
            count = migrate(
                file, url, lambda done, total: bar.update(task, completed=done, total=total)
            )
    except CannotOpen as error:
        raise click.ClickException(str(error)) from None
    if count is None:
        click.echo("This file has already been copied there. Nothing was changed.")
    else:
        click.echo(f"Copied {counted(count)}. Start the servers with the URL as their --store.")
