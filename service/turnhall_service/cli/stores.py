"""The flag that names a store."""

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
