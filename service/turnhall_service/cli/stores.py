"""What the subcommands that open a store have in common."""

import click

store_option = click.option(
    "--store",
    metavar="FILE|URL",
    default="turnhall.db",
    show_default=True,
    envvar="TURNHALL_STORE",
    show_envvar=True,
    help="Where matches are kept: a file, or a postgresql:// URL.",
)


def counted(matches: int) -> str:
    return "1 match" if matches == 1 else f"{matches:,} matches"
