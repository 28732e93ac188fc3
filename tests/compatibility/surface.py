"""The public Python names, commands, flags and metrics, as data that a release can be held to.

At a release, `make freeze` writes them to released.json.
"""

import importlib
import inspect
import json
from pathlib import Path

from prometheus_client.metrics import MetricWrapperBase

from turnhall_service import metrics
from turnhall_service.cli import main

RELEASED = Path(__file__).with_name("released.json")
MODULES = ["turnhall", "turnhall_ruleset", "turnhall_ruleset.testing"]

_PROTOCOLS = {"__init__", "__enter__", "__exit__", "__aenter__", "__aexit__"}
_NAMED = {inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY}


def surface():
    """Map each public thing to the facts about it that a program may rely on."""
    found = {}
    for name in MODULES:
        module = importlib.import_module(name)
        for exported in module.__all__:
            found |= describe(f"{name}.{exported}", getattr(module, exported))
    return found | _commands() | _metrics()


def breaks(released, present):
    """Yield a sentence for each change that could stop a program written against the release."""
    for name, then in released.items():
        if (now := present.get(name)) is None:
            yield f"{name} is gone"
            continue
        for fact, old in then.items():
            if not _still_holds(fact, old, now.get(fact)):
                yield f"{name}: {fact} was {old}, and is {now.get(fact)}"


def _still_holds(fact, old, new):
    if fact == "positional":
        return (new or [])[: len(old)] == old
    if fact in ("required", "abstract"):
        return set(new or ()) <= set(old)
    return all(each in (new or ()) for each in old) if isinstance(old, list) else old == new


def describe(name, thing):
    if inspect.isfunction(thing):
        return {name: _signature(thing)}
    # Generated messages are held to the release by `buf breaking`.
    if not inspect.isclass(thing) or hasattr(thing, "DESCRIPTOR"):
        return {name: {}}
    bases = [base.__name__ for base in thing.__mro__[1:-1] if not base.__name__.startswith("_")]
    abstract = sorted(getattr(thing, "__abstractmethods__", ()))
    found = {name: {"bases": bases, "abstract": abstract}}
    for base in reversed(thing.__mro__):
        if base.__module__.startswith(("turnhall", "tests")):
            members = dict.fromkeys(vars(base).get("__annotations__", ())) | vars(base)
            for member, value in members.items():
                if member in _PROTOCOLS or not member.startswith("_"):
                    found |= describe(f"{name}.{member}", value)
    return found


def _signature(function):
    parameters = inspect.signature(function).parameters.values()
    named = [each for each in parameters if each.kind in _NAMED]
    return {
        "async": inspect.iscoroutinefunction(function),
        "positional": [each.name for each in parameters if each.kind <= each.VAR_POSITIONAL],
        "names": [each.name for each in named],
        "required": [each.name for each in named if each.default is each.empty],
        "defaults": [f"{each.name}={each.default!r}" for each in named if _is_plain(each.default)],
    }


def _commands():
    found = {}
    for name in main.list_commands(None):
        parameters = main.get_command(None, name).params
        found[f"turnhall {name}"] = {
            "positional": [each.name for each in parameters if each.param_type_name == "argument"],
            "required": [each.opts[0] for each in parameters if each.required],
        }
        for flag in parameters:
            if flag.param_type_name == "option":
                facts = {
                    "spellings": flag.opts,
                    "variables": [flag.envvar] if flag.envvar else [],
                    "switch": flag.is_flag,
                    "repeatable": flag.multiple,
                    "choices": list(getattr(flag.type, "choices", ())),
                }
                # That one default depends on the machine.
                if _is_plain(flag.default) and "--bot-workers" not in flag.opts:
                    facts["default"] = flag.default
                found[f"turnhall {name} {max(flag.opts, key=len)}"] = facts
    return found


def _metrics():
    return {
        f"metric {family.name}": {"type": family.type, "labels": list(each._labelnames)}
        for each in vars(metrics).values()
        if isinstance(each, MetricWrapperBase)
        for family in each.describe()
    }


def _is_plain(default):
    return default is None or isinstance(default, bool | int | float | str)


if __name__ == "__main__":
    lines = [f"{json.dumps(name)}: {json.dumps(facts)}" for name, facts in surface().items()]
    RELEASED.write_text("{\n" + ",\n".join(lines) + "\n}\n")
