"""Compares states by what they hold, since a state need not be comparable or picklable."""

import dataclasses
import pickle
from collections.abc import Mapping, Set
from enum import Enum
from functools import cache, cached_property
from hashlib import blake2b
from types import BuiltinFunctionType, FunctionType, ModuleType

from google.protobuf.message import Message

_PLAIN = frozenset({type(None), bool, int, float, str, bytes, range})
_NAMED = (type, Enum, FunctionType, BuiltinFunctionType, ModuleType)
# A state may link to every earlier one, which would be deeper than Python's stack.
_DEEPEST = 40
_LONGEST = 200


@dataclasses.dataclass(frozen=True, slots=True)
class Anatomy:
    """A digest of a value's contents. Caches are left out, where they can be recognised."""

    digest: str
    whole: bool
    """False if some part could not be opened, so that equal digests prove little."""


def anatomy(value: object) -> Anatomy:
    reader = _Reader()
    return Anatomy(reader.read(value, 0), reader.whole)


def pickled(value: object) -> bytes | None:
    """Return a far quicker snapshot, if there is one. Equal values may differ in it."""
    try:
        return pickle.dumps(value)
    except Exception:
        return None


class _Reader:
    def __init__(self) -> None:
        self.whole = True
        # Each value is kept beside its digest, or a short-lived one would pass its id on.
        self._seen: dict[int, tuple[object, str]] = {}

    def read(self, value: object, depth: int) -> str:
        if type(value) in _PLAIN:
            return repr(value)
        if id(value) not in self._seen:
            self._seen[id(value)] = value, "cycle"
            text = self._contents(value, depth + 1)
            if len(text) > _LONGEST:
                text = blake2b(text.encode(errors="replace"), digest_size=16).hexdigest()
            self._seen[id(value)] = value, f"({text})"
        return self._seen[id(value)][1]

    def _contents(self, value: object, depth: int) -> str:
        if isinstance(value, _NAMED):
            return str(getattr(value, "__qualname__", value))
        if depth > _DEEPEST:
            self.whole = False
            return "deep"
        if isinstance(value, tuple | list):
            if _PLAIN.issuperset(map(type, value)):
                return repr(list(value))
            return ",".join([self.read(item, depth) for item in value])
        if isinstance(value, Set | Mapping):
            members = value.items() if isinstance(value, Mapping) else value
            return ",".join(sorted(self.read(member, depth) for member in members))
        if isinstance(value, Message):
            return value.SerializeToString(deterministic=True).hex()
        return type(value).__qualname__ + self.read(self._parts(value), depth)

    def _parts(self, value: object) -> object:
        if dataclasses.is_dataclass(value):
            return [getattr(value, f.name, None) for f in dataclasses.fields(value) if f.compare]
        try:
            # What pickle would store: that opens slots, deques, arrays and many C++ objects.
            recipe = value.__reduce_ex__(4)
        except Exception:
            self.whole = False
            recipe = (None, (), getattr(value, "__dict__", None))
        if isinstance(recipe, str):
            return recipe
        arguments, state = (*recipe, None)[1:3]
        if isinstance(state, dict):
            lazy = _cached_properties(type(value))  # type: ignore[arg-type]
            state = {name: part for name, part in state.items() if name not in lazy} or None
        return [arguments, state, *(list(items or ()) for items in recipe[3:5])]


@cache
def _cached_properties(kind: type) -> frozenset[str]:
    members = (member for base in kind.__mro__ for member in vars(base).items())
    return frozenset(name for name, member in members if isinstance(member, cached_property))
