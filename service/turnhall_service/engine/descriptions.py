"""Describes a ruleset, so that a server can offer it without importing it."""

import dataclasses
import sys
from collections.abc import Iterable
from typing import Any

from google.protobuf import descriptor_pool
from google.protobuf.descriptor import FileDescriptor
from google.protobuf.descriptor_pb2 import FileDescriptorProto
from google.protobuf.struct_pb2 import Struct
from google.protobuf.wrappers_pb2 import StringValue

from turnhall_ruleset import Choice, Flag, Info, Number, Option, Text
from turnhall_ruleset.hosting import AnyRuleset, implements
from turnhall_ruleset.hosting.static_files import static_files
from turnhall_service.bots.roster import bots_for
from turnhall_service.core.position import Description

_OPTION_KINDS: dict[str, Any] = {"flag": Flag, "number": Number, "choice": Choice, "text": Text}


def describe(ruleset: AnyRuleset) -> Description:
    messages, bots = ruleset.info.messages, bots_for(ruleset).values()
    return Description(
        info=ruleset.info,
        bots={bot.name: bot.help for bot in bots},
        bot_seconds={bot.name: bot.seconds for bot in bots},
        view_type=(messages.view or Struct).DESCRIPTOR.full_name,
        move_type=(messages.move or StringValue).DESCRIPTOR.full_name,
        event_type=(messages.event or Struct).DESCRIPTOR.full_name,
        decides_forfeits=implements(ruleset, "on_forfeit"),
        draws_scenes=implements(ruleset, "draw_scene"),
        files=static_files(ruleset.info.static),
    )


def to_plain(description: Description) -> dict[str, Any]:
    """Leave out the classes of the game's messages. Their names are enough."""
    info = description.info
    plain = {field.name: getattr(info, field.name) for field in dataclasses.fields(Info)}
    del plain["messages"], plain["static"]
    plain |= {
        "hidden": bool(info.hidden),
        "options": [_plain_option(option) for option in info.options],
        "seat_options": [_plain_option(option) for option in info.seat_options],
        "seat_names": list(info.seat_names),
        "palette": dict(info.palette),
    }
    return vars(description) | {"info": plain}


def from_plain(plain: dict[str, Any]) -> Description:
    options = {
        name: [_OPTION_KINDS[kind](**fields) for kind, fields in plain["info"][name]]
        for name in ("options", "seat_options")
    }
    fields: dict[str, Any] = plain | {"info": Info(**plain["info"] | options)}
    return Description(**fields)


def _plain_option(option: Option) -> tuple[str, dict[str, Any]]:
    name, kind = next(each for each in _OPTION_KINDS.items() if isinstance(option, each[1]))
    fields = {field.name: getattr(option, field.name) for field in dataclasses.fields(kind)}
    lists = {key: list(fields[key]) for key in ("choices", "examples") if key in fields}
    return name, fields | lists | {"secret": bool(option.secret)}


def proto_files(rulesets: Iterable[AnyRuleset], modules: Iterable[str]) -> list[bytes]:
    """Serialize the files that define these rulesets' messages, and these modules'."""
    files: dict[str, bytes] = {}

    def add(file: FileDescriptor) -> None:
        if file.name not in files:
            for dependency in file.dependencies:
                add(dependency)
            files[file.name] = file.serialized_pb

    for ruleset in rulesets:
        for kind in filter(None, vars(ruleset.info.messages).values()):
            add(kind.DESCRIPTOR.file)
    # A game's message may carry others of its own in an `Any`.
    for name in modules:
        file = getattr(sys.modules[name], "DESCRIPTOR", None) if name.endswith("_pb2") else None
        if isinstance(file, FileDescriptor):
            add(file)
    return list(files.values())


def register_proto_files(files: Iterable[bytes]) -> None:
    """Make a game's messages known in this process, for JSON and for reflection."""
    pool = descriptor_pool.Default()
    for file in files:
        try:
            pool.FindFileByName(FileDescriptorProto.FromString(file).name)
        except KeyError:
            pool.AddSerializedFile(file)
