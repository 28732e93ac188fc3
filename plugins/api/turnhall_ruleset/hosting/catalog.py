"""Finds the installed rulesets. A broken plugin is named and left out, and the rest load."""

import importlib.util
import linecache
import sys
import traceback
from collections.abc import Iterable, Iterator
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import ModuleType
from typing import Generic, Protocol, TypeVar

import pluggy
from msgspec import Struct

from turnhall_ruleset import _hook
from turnhall_ruleset._info import Info
from turnhall_ruleset._ruleset import Ruleset
from turnhall_ruleset._text import quoted
from turnhall_ruleset.hosting.guard import AnyRuleset
from turnhall_ruleset.hosting.static_files import static_files
from turnhall_ruleset.hosting.time_limit import TimedOut


class UnknownRuleset(LookupError):
    """No such game, or no such version of it, is installed."""


class Plugin(Struct, frozen=True):
    """Where to find a plugin: at an entry point or, without one, in the file that `name` is."""

    name: str
    entry_point: str = ""
    built_in: bool = False
    """Whether it ships with Turnhall, and needs no extra."""


class _HasInfo(Protocol):
    @property
    def info(self) -> Info: ...


T = TypeVar("T", bound=_HasInfo)


class RulesetIndex(Generic[T]):
    """Rulesets, or descriptions of them, by id and version. Iterating gives the newest of each."""

    def __init__(self) -> None:
        self._versions: dict[str, dict[str, T]] = {}

    def put(self, ruleset: T) -> None:
        self._versions.setdefault(ruleset.info.id, {})[ruleset.info.version] = ruleset

    def __iter__(self) -> Iterator[T]:
        return (self.find(game) for game in sorted(self._versions))

    def versions(self, game: str) -> list[T]:
        """Return every version of a game, oldest first."""
        found = self._versions.get(game.strip().casefold())
        if not found:
            known = ", ".join(sorted(self._versions)) or "none"
            raise UnknownRuleset(f"there is no ruleset {quoted(game)}; the rulesets are {known}")
        return [found[name] for name in sorted(found, key=lambda v: [*map(int, v.split("."))])]

    def find(self, game: str, version: str = "") -> T:
        """Return one version of a game, by default the newest; or raise `UnknownRuleset`."""
        versions = {ruleset.info.version: ruleset for ruleset in self.versions(game)}
        if version and version not in versions:
            raise UnknownRuleset(
                f"version {quoted(version)} of {game} is not installed, only {', '.join(versions)}"
            )
        return versions[version or list(versions)[-1]]


class Catalog(RulesetIndex[AnyRuleset]):
    """The rulesets that this process has loaded."""

    def __init__(self, rulesets: Iterable[AnyRuleset] = ()) -> None:
        super().__init__()
        self.problems: list[str] = []
        """A sentence for each plugin or ruleset that was left out."""
        self.tracebacks: dict[str, str] = {}
        """For each of those problems that arose in a plugin's own code, where it did."""
        self._owners: dict[str, str] = {}
        for ruleset in rulesets:
            self._add(ruleset, "")

    def load(self, plugin: Plugin) -> list[AnyRuleset]:
        """Import a plugin, and return those of its rulesets that were taken in."""
        try:
            rulesets = _rulesets_of(_import(plugin))
            for info in (getattr(ruleset, "info", None) for ruleset in rulesets):
                static_files(info.static if isinstance(info, Info) else None)
        except (Exception, SystemExit, TimedOut) as error:
            problem = f"the plugin {plugin.name} failed to load: {type(error).__name__}: {error}"
            self.problems.append(problem)
            if trace := _authors_traceback(error):
                self.tracebacks[problem] = trace
            return []
        _keep_sources({type(ruleset).__module__.partition(".")[0] for ruleset in rulesets})
        return [ruleset for ruleset in rulesets if self._add(ruleset, plugin.name)]

    def _add(self, ruleset: AnyRuleset, plugin: str) -> bool:
        info = getattr(ruleset, "info", None)
        if not isinstance(ruleset, Ruleset) or not isinstance(info, Info):
            problem = f"gave {ruleset!r}, which is not an instance of a Ruleset with an Info"
        elif (owner := self._owners.setdefault(info.id, plugin)) != plugin:
            problem = f"repeats the id {info.id}, which is taken from the plugin {owner} instead"
        elif info.version in self._versions.get(info.id, ()):
            problem = f"repeats version {info.version} of {info.id}"
        else:
            self.put(ruleset)
            return True
        self.problems.append(f"the plugin {plugin} {problem}")
        return False


def find_plugins(files: Iterable[Path] = ()) -> list[Plugin]:
    """List every plugin in the `turnhall` entry-point group, and then each of `files`."""

    def is_turnhalls(point: EntryPoint) -> bool:
        return point.dist is not None and point.dist.name == _hook.PROJECT

    # Turnhall's own plugins go first, so that a newcomer that repeats an id cannot displace them.
    points = sorted(entry_points(group=_hook.PROJECT), key=lambda p: (not is_turnhalls(p), p.name))
    plugins = []
    for point in points:
        target, needs_extra, _ = (part.strip() for part in point.value.partition("["))
        built_in = is_turnhalls(point) and not needs_extra
        plugins.append(Plugin(f"{point.name} ({target})", target, built_in))
    return plugins + [Plugin(str(path)) for path in files]


def files_first(files: Iterable[Path]) -> list[Plugin]:
    """List the same plugins for an author, who means the file even if a copy of it is installed."""
    return sorted(find_plugins(files), key=lambda plugin: bool(plugin.entry_point))


def load_catalog(files: Iterable[Path] = ()) -> Catalog:
    catalog = Catalog()
    for plugin in files_first(files):
        catalog.load(plugin)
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


def _import(plugin: Plugin) -> object:
    if plugin.entry_point:
        return EntryPoint(plugin.name, plugin.entry_point, _hook.PROJECT).load()
    return _import_file(Path(plugin.name))


def _import_file(path: Path) -> ModuleType:
    name = f"turnhall_plugin_{path.stem}"
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise ImportError("it is not a Python file")
    # Dataclasses look their module up while it is still being run.
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _keep_sources(packages: set[str]) -> None:
    """Have tracebacks quote these packages as they were loaded, even once they have been edited."""
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__file__", None) if name.partition(".")[0] in packages else None
        if file and file.endswith(".py"):
            linecache.cache.pop(file, None)
            # With no time of change, an entry is never read again.
            linecache.cache[file] = 0, None, linecache.getlines(file), file


def _authors_traceback(error: BaseException) -> str:
    """Format an error from where the plugin's code begins; or return nothing, if it never does."""
    frames = error.__traceback__
    loaders = (__name__, "importlib", "_frozen_importlib", "pluggy")
    while frames and frames.tb_frame.f_globals.get("__name__", "").startswith(loaders):
        frames = frames.tb_next
    if frames is None and not isinstance(error, SyntaxError):
        return ""
    return "".join(traceback.format_exception(type(error), error, frames))
