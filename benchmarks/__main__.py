"""`python -m benchmarks PART [FLAGS] [PART [FLAGS]]...`"""

import signal
import sys
from pathlib import Path
from types import ModuleType
from typing import IO, Any

import click

from benchmarks import results
from benchmarks.chart import draw
from benchmarks.parts import bots, compare, fair, history, rules, steady, stored, users, watchers
from benchmarks.parts import results as results_part
from benchmarks.paths import BUILD

PARTS = {
    part.command.name: part
    for part in (compare, rules, history, fair, watchers, users, results_part, stored, bots, steady)
}

_SAVED = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.group(chain=True, context_settings={"show_default": True})
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default=BUILD,
    show_default="build/bench",
    help="The folder for the raw figures.",
)
def main(out: Path) -> None:
    """Measure Turnhall. Name one part or several, each followed by its flags."""


def _saving(part: ModuleType) -> click.Command:
    """Return the part's command, made to save and print what it measures."""

    @click.pass_context
    def run(context: click.Context, /, **flags: Any) -> None:
        about = results.circumstances() | {"flags": flags}
        runs = part.command.callback(**flags)
        path = results.save(context.find_root().params["out"], part.command.name, about, runs)
        part.report(runs)
        click.echo(f"\nThe raw figures are in {path}\n")

    own = part.command
    return click.Command(own.name, callback=run, params=own.params, help=own.help)


for _part in PARTS.values():
    main.add_command(_saving(_part))


@main.command()
@click.argument("figures", type=_SAVED)
def report(figures: Path) -> None:
    """Print saved figures again."""
    result = results.read(figures)
    PARTS[result["part"]].report(result["runs"])


@main.command()
@click.argument("figures", type=_SAVED)
@click.argument("svg", type=click.File("w", encoding="utf-8", lazy=True))
def chart(figures: Path, svg: IO[str]) -> None:
    """Draw the saved figures of `compare`."""
    result = results.read(figures)
    if result["part"] != "compare":
        raise click.ClickException(f"{figures} holds the figures of {result['part']}, not compare")
    svg.write(draw(result))


if __name__ == "__main__":
    # Leave by an exception, so that the servers are stopped on the way out.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    main()
