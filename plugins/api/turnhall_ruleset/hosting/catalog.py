"""Finds the installed rulesets. A broken plugin is named and left out, and the rest load."""

import importlib.util
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

import pluggy

from turnhall_ruleset import _hook
from turnhall_ruleset._info import Info
from turnhall_ruleset._ruleset import Ruleset
from turnhall_ruleset._text import quoted
from turnhall_ruleset.hosting.guard import AnyRuleset


class UnknownRuleset(LookupError):
    """No such game, or no such version of it, is installed."""


class Catalog:
    """Rulesets by id and version. Iterating gives the newest version of each game."""

    def __init__(self, rulesets: Iterable[AnyRuleset] = ()) -> None:
        self.problems: list[str] = []
        """A sentence for each plugin or ruleset that was left out."""
        self._versions: dict[str, dict[str, AnyRuleset]] = {}
        self._owners: dict[str, str] = {}
        for ruleset in rulesets:
            self.add(ruleset, "")

    def add(self, ruleset: AnyRuleset, plugin: str) -> None:
        """Take a ruleset in, or note in `problems` why not."""
        info = getattr(ruleset, "info", None)
        if not isinstance(ruleset, Ruleset) or not isinstance(info, Info):
            problem = f"gave {ruleset!r}, which is not an instance of a Ruleset with an Info"
        elif (owner := self._owners.setdefault(info.id, plugin)) != plugin:
            problem = f"repeats the id {info.id}, which the plugin {owner} already has"
        elif info.version in self._versions.setdefault(info.id, {}):
            problem = f"repeats version {info.version} of {info.id}"
        else:
            self._versions[info.id][info.version] = ruleset
            return
        self.problems.append(f"the plugin {plugin} {problem}")

    def __iter__(self) -> Iterator[AnyRuleset]:
        return (self.find(game) for game in sorted(self._versions))

    def versions(self, game: str) -> list[AnyRuleset]:
        """Return every version of a game, oldest first."""
        found = self._versions.get(game.strip().casefold())
        if not found:
            known = ", ".join(sorted(self._versions)) or "none"
            raise UnknownRuleset(f"there is no ruleset {quoted(game)}; the rulesets are {known}")
        return [found[name] for name in sorted(found, key=lambda v: [*map(int, v.split("."))])]

    def find(self, game: str, version: str = "") -> AnyRuleset:
        """Return one version of a game, by default the newest; or raise `UnknownRuleset`."""
        versions = {ruleset.info.version: ruleset for ruleset in self.versions(game)}
        if version and version not in versions:
            raise UnknownRuleset(
                f"version {quoted(version)} of {game} is not installed, only {', '.join(versions)}"
            )
        return versions[version or list(versions)[-1]]


def load_catalog(files: Iterable[Path] = ()) -> Catalog:
    """Load every plugin in the `turnhall` entry-point group, and then each of `files`."""
    # Turnhall's own plugins go first, so that a newcomer that repeats an id cannot displace them.
    points = sorted(
        entry_points(group=_hook.PROJECT),
        key=lambda point: (not point.dist or point.dist.name != _hook.PROJECT, point.name),
    )
    sources: list[tuple[str, Callable[[], object]]] = [
        (f"{point.name} ({point.value})", point.load) for point in points
    ]
    sources += [(str(path), partial(_import_file, path)) for path in files]

    catalog = Catalog()
    for name, load in sources:
        try:
            rulesets = _rulesets_of(load())
        except (Exception, SystemExit) as error:
            catalog.problems.append(
                f"the plugin {name} failed to load: {type(error).__name__}: {error}"
            )
        else:
            for ruleset in rulesets:
                catalog.add(ruleset, name)
    return catalog


def _rulesets_of(plugin: object) -> list[AnyRuleset]:
    # A manager for each plugin, because one hook call stops at the first plugin that raises.
    manager = pluggy.PluginManager(_hook.PROJECT)
    manager.add_hookspecs(_hook)
    manager.register(plugin)
    manager.check_pending()
    if not manager.hook.turnhall_rulesets.get_hookimpls():
        raise LookupError("it has no function turnhall_rulesets() marked with @hookimpl")
    if not (answers := manager.hook.turnhall_rulesets()):
        raise TypeError("turnhall_rulesets() returned None, and must return a list")
    return [ruleset for answer in answers for ruleset in answer]


def _import_file(path: Path) -> ModuleType:
    name = f"turnhall_plugin_{path.stem}"
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise ImportError("it is not a Python file")
    # Dataclasses look their module up while it is still being run.
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
