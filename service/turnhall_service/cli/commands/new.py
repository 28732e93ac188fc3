"""`turnhall new`: a plugin package to start a game from."""

import re
from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path
from string import Template

import click

from turnhall_ruleset.hosting import quoted
from turnhall_service.cli.plugins import installed

_TEMPLATE = Path(__file__).with_name("new_template")
# Narrower than a ruleset's id, because the name must also make that of a Python package.
_NAME = re.compile(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*")
_LONGEST_NAME = 64


@click.command()
@click.argument("name")
def command(name: str) -> None:
    """Start a new game, as a plugin package.

    Writes the folder NAME, with a small working game whose id is NAME, and its tests.
    """
    _check_spelling(name)
    words = re.split("[-_]", name)
    blanks = {
        "id": name,
        "title": " ".join(words).title(),
        "package": "_".join(["turnhall", *words]),
        "distribution": "-".join(["turnhall", *words]),
    }
    _check_free(name, blanks["package"], blanks["distribution"])
    try:
        _write(Path(name), blanks)
    except OSError as error:
        raise click.ClickException(f"cannot write the folder {name}: {error.strerror}") from None
    click.echo(
        f"Wrote {name}/. The rules are in {name}/{blanks['package']}/__init__.py. Next:\n\n"
        f"  cd {name}\n"
        "  pip install --editable .\n"
        f"  turnhall check {name}\n"
        f"  turnhall dev {name}\n"
        "  turnhall serve"
    )


def _check_spelling(name: str) -> None:
    if len(name) > _LONGEST_NAME or not _NAME.fullmatch(name):
        raise click.BadParameter(
            f"{quoted(name)} cannot be a game's id. Start with a letter, and use up to "
            f"{_LONGEST_NAME} of a to z and 0 to 9, with - or _ between words, as in my-game.",
            param_hint="NAME",
        )


def _check_free(name: str, package: str, distribution: str) -> None:
    if any(ruleset.info.id == name for ruleset in installed(())):
        clash = f"a game with the id {name} is installed"
    elif find_spec(package):
        clash = f"its package would be {package}, and Python already has a module of that name"
    elif any(distributions(name=distribution)):
        clash = f"installing it would replace the package {distribution}"
    else:
        return
    raise click.ClickException(f"{clash}; choose another name")


def _write(folder: Path, blanks: dict[str, str]) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise click.ClickException(f"{folder} already exists; move it, or choose another name")
    for source in sorted(_TEMPLATE.rglob("*.tmpl")):
        parts = source.relative_to(_TEMPLATE).with_suffix("").parts
        target = folder.joinpath(*(blanks["package"] if p == "package" else p for p in parts))
        target.parent.mkdir(parents=True, exist_ok=True)
        text = Template(source.read_text(encoding="utf-8")).substitute(blanks)
        target.write_text(text, encoding="utf-8")
