"""Generate the OpenAPI file for proto/, or with --check confirm that it is current.

It is OpenAPI 3.0, which more generators read than 3.1.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TypeAlias

from google.protobuf.descriptor import (
    Descriptor,
    EnumDescriptor,
    FieldDescriptor,
    MethodDescriptor,
    ServiceDescriptor,
)
from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet
from google.protobuf.descriptor_pool import DescriptorPool

Json: TypeAlias = dict[str, Any]
Named: TypeAlias = Descriptor | EnumDescriptor

ROOT = Path(__file__).resolve().parent.parent
PROTO = ROOT / "proto"
TARGET = ROOT / "service/turnhall_service/openapi/openapi.json"
PACKAGE = "turnhall.v1"

INT32 = {"type": "integer", "format": "int32"}
UINT32 = {"type": "integer", "format": "int64", "minimum": 0, "maximum": 2**32 - 1}
INT64 = {"type": "string", "pattern": "^-?[0-9]+$"}
UINT64 = {"type": "string", "pattern": "^[0-9]+$"}
SCALARS = {
    FieldDescriptor.CPPTYPE_BOOL: {"type": "boolean"},
    FieldDescriptor.CPPTYPE_STRING: {"type": "string"},
    FieldDescriptor.CPPTYPE_INT32: INT32,
    FieldDescriptor.CPPTYPE_UINT32: UINT32,
    FieldDescriptor.CPPTYPE_INT64: INT64,
    FieldDescriptor.CPPTYPE_UINT64: UINT64,
    FieldDescriptor.CPPTYPE_FLOAT: {"type": "number", "format": "float"},
    FieldDescriptor.CPPTYPE_DOUBLE: {"type": "number", "format": "double"},
}
WELL_KNOWN = {
    "google.protobuf.Any": {"$ref": "#/components/schemas/GameMessage"},
    "google.protobuf.Duration": {
        "type": "string",
        "pattern": r"^-?[0-9]+(\.[0-9]{1,9})?s$",
        "example": "1.5s",
    },
    "google.protobuf.Timestamp": {"type": "string", "format": "date-time"},
}

ABOUT_JSON = """\
This file describes the calls as plain JSON. An answer holds every field that is marked as \
required, even if it is 0 or empty. Later releases may add fields, and values of enums.

The streams WatchMatch and WatchChanges are not among the paths. Follow a match with ListUpdates, \
or open a WebSocket at /ws: each text message to it is a MultiplexRequest, and each one from it a \
MultiplexResponse."""

GAME_MESSAGE = {
    "type": "object",
    "description": (
        'A game\'s own message, whose fields stand beside "@type". If the game comes with '
        "Turnhall, this file has a schema with the message's full name. A game that has no "
        'messages of its own sends its content as "value": an object in a google.protobuf.Struct, '
        "or a move's notation in a google.protobuf.StringValue. If the game is no longer "
        'installed, there may be only "@type".'
    ),
    "properties": {
        "@type": {
            "type": "string",
            "description": 'The message\'s full name, after "type.googleapis.com/".',
        }
    },
    "required": ["@type"],
    "additionalProperties": True,
}
REFUSAL_DETAIL = {
    "type": "object",
    "description": "The reason again, in the form that Connect's clients read.",
    "properties": {
        "type": {"type": "string", "description": 'Always "google.rpc.ErrorInfo".'},
        "value": {"type": "string", "description": "That message, in base64 with no padding."},
    },
    "required": ["type", "value"],
}
SECURITY_SCHEMES = {
    "bearer": {
        "type": "http",
        "scheme": "bearer",
        "description": "A seat's or the host's token, a guest's key or a JWT.",
    },
    "operatorKey": {
        "type": "apiKey",
        "in": "header",
        "name": "turnhall-operator-key",
        "description": "For an app's back end.",
    },
}
PARAMETERS = {
    "seat": {
        "name": "turnhall-seat",
        "in": "header",
        "description": "With the operator key and no token: act as this seat.",
        "schema": INT32 | {"minimum": 0},
    },
    "traceparent": {
        "name": "traceparent",
        "in": "header",
        "description": "A W3C trace context, for the log.",
        "schema": {"type": "string"},
    },
}


class Contract:
    """The compiled protos, with their comments."""

    def __init__(self, files: Iterable[FileDescriptorProto]) -> None:
        self.pool = DescriptorPool()
        self.types: list[Named] = []
        self._comments: dict[str, str] = {}
        for file in files:
            added = self.pool.AddSerializedFile(file.SerializeToString())
            if file.package != "google.protobuf":
                self.types += _with_nested(added.message_types_by_name.values())
                self.types += added.enum_types_by_name.values()
                self._comments |= _comments_in(file)
        self._json_names = {
            field.name: field.json_name
            for kind in self.types
            if isinstance(kind, Descriptor)
            for field in kind.fields
        }

    def comment(self, full_name: str) -> str:
        """Return it with whole paragraphs as lines, and fields spelt as they are in JSON."""
        paragraphs = re.split(r"\n\s*\n", self._comments.get(full_name, "").strip())
        text = "\n\n".join(" ".join(each.split()) for each in paragraphs)
        return re.sub(
            r"(?<=`)\w+(?=`)|(?<=[a-z]\.)[a-z]\w+",
            lambda name: self._json_names.get(name[0], name[0]),
            text,
        )


def _with_nested(messages: Iterable[Descriptor]) -> Iterator[Named]:
    for message in messages:
        if not message.GetOptions().map_entry:
            yield message
            yield from message.enum_types
            yield from _with_nested(message.nested_types)


def _comments_in(file: FileDescriptorProto) -> dict[str, str]:
    """A comment's path is a field number and an index for each step from the file to its owner."""
    comments = {}
    for location in file.source_code_info.location:
        if location.leading_comments and len(location.path) % 2 == 0:
            owner, names = file, [file.package]
            for number, index in zip(location.path[::2], location.path[1::2], strict=True):
                owner = getattr(owner, owner.DESCRIPTOR.fields_by_number[number].name)[index]
                names.append(getattr(owner, "name", ""))
            comments[".".join(names)] = location.leading_comments
    return comments


def compiled() -> Contract:
    sources = sorted(str(path.relative_to(PROTO)) for path in PROTO.rglob("*.proto"))
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "contract.binpb")
        command = [sys.executable, "-m", "grpc_tools.protoc", f"--proto_path={PROTO}"]
        command += ["--include_imports", "--include_source_info", f"--descriptor_set_out={output}"]
        subprocess.run(command + sources, check=True)
        return Contract(FileDescriptorSet.FromString(output.read_bytes()).file)


def document(contract: Contract) -> Json:
    service = contract.pool.FindServiceByName(f"{PACKAGE}.GameService")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    return {
        "openapi": "3.0.3",
        "info": {
            "title": "Turnhall",
            "version": project["version"],
            "description": f"{contract.comment(service.full_name)}\n\n{ABOUT_JSON}",
        },
        "security": [{}, *({name: []} for name in SECURITY_SCHEMES)],
        "paths": {
            f"/{service.full_name}/{method.name}": {"post": _operation(contract, method)}
            for method in service.methods
            if not (method.server_streaming or method.client_streaming)
        },
        "components": {
            "securitySchemes": SECURITY_SCHEMES,
            "parameters": PARAMETERS,
            "responses": {
                "Refused": {
                    "description": "A refusal, with a status of 400 or more.",
                    "headers": {
                        "turnhall-reason": {
                            "description": "The same as the body's `reason`.",
                            "schema": {"type": "string"},
                        }
                    },
                    "content": _as_json("HttpRefusal"),
                }
            },
            "schemas": dict(sorted(_schemas(contract, service).items())),
        },
    }


def _operation(contract: Contract, method: MethodDescriptor) -> Json:
    return {
        "operationId": method.name,
        "tags": [method.containing_service.name],
        "description": contract.comment(method.full_name),
        "parameters": [{"$ref": f"#/components/parameters/{name}"} for name in PARAMETERS],
        "requestBody": {"required": True, "content": _as_json(_name(method.input_type))},
        "responses": {
            "200": {
                "description": contract.comment(method.output_type.full_name),
                "content": _as_json(_name(method.output_type)),
            },
            "default": {"$ref": "#/components/responses/Refused"},
        },
    }


def _schemas(contract: Contract, service: ServiceDescriptor) -> Json:
    sent = _within(method.input_type for method in service.methods)
    sent |= _within(kind for kind in contract.types if _is_a_games_move(kind))
    schemas = {
        _name(kind): _message(contract, kind, only_answered=kind not in sent)
        if isinstance(kind, Descriptor)
        else _enum(contract, kind)
        for kind in contract.types
    }
    details = {"type": "array", "items": _reference("RefusalDetail")}
    return schemas | {
        "GameMessage": GAME_MESSAGE,
        "RefusalDetail": REFUSAL_DETAIL,
        "HttpRefusal": {
            "type": "object",
            "description": (
                "Why a call was refused. There is no `reason` if the fault lies with HTTP itself, "
                "such as a wrong path, content type or origin."
            ),
            "properties": schemas["Refusal"]["properties"] | {"details": details},
            "required": ["code", "message"],
        },
    }


def _is_a_games_move(kind: Named) -> bool:
    return kind.file.package != PACKAGE and kind.name == "Move"


def _within(messages: Iterable[Any]) -> set[Descriptor]:
    """Return these messages, and all that they can hold."""
    found, waiting = set(), list(messages)
    while waiting:
        if (message := waiting.pop()) not in found:
            found.add(message)
            waiting += [field.message_type for field in message.fields if field.message_type]
    return found


def _message(contract: Contract, message: Descriptor, only_answered: bool) -> Json:
    paragraphs = [contract.comment(message.full_name)]
    for choice in message.oneofs:
        if len(choice.fields) > 1:
            names = ", ".join(f"`{field.json_name}`" for field in choice.fields)
            about = contract.comment(choice.full_name)
            paragraphs.append(f"At most one of these is set: {names}. {about}".strip())
    schema = {
        "type": "object",
        "description": "\n\n".join(paragraphs),
        "properties": {field.json_name: _field(contract, field) for field in message.fields},
    }
    # The server writes these even when they are empty, but a caller may leave any field out.
    always = [field.json_name for field in message.fields if not field.has_presence]
    return schema | {"required": always} if always and only_answered else schema


def _enum(contract: Contract, enum: EnumDescriptor) -> Json:
    names = [value.name for value in enum.values]
    listed = "\n".join(f"- {n}: {contract.comment(f'{enum.full_name}.{n}')}" for n in names)
    description = f"{contract.comment(enum.full_name)}\n\n{listed}"
    return {"type": "string", "description": description, "enum": names}


def _field(contract: Contract, field: FieldDescriptor) -> Json:
    if field.message_type and field.message_type.GetOptions().map_entry:
        values = _value(field.message_type.fields_by_name["value"])
        schema = {"type": "object", "additionalProperties": values}
    elif field.is_repeated:
        schema = {"type": "array", "items": _value(field)}
    elif "$ref" in (schema := _value(field)):
        # OpenAPI 3.0 ignores a description that stands beside a reference.
        schema = {"allOf": [schema]}
    return {"description": contract.comment(field.full_name)} | schema


def _value(field: FieldDescriptor) -> Json:
    if kind := field.message_type or field.enum_type:
        well_known = kind.file.package == "google.protobuf"
        return WELL_KNOWN[kind.full_name] if well_known else _reference(_name(kind))
    if field.type == field.TYPE_BYTES:
        return {"type": "string", "format": "byte"}
    return SCALARS[field.cpp_type]


def _name(kind: Named) -> str:
    return kind.full_name.removeprefix(f"{PACKAGE}.")


def _reference(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def _as_json(name: str) -> Json:
    return {"application/json": {"schema": _reference(name)}}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if out of date")
    check = parser.parse_args().check

    wanted = (json.dumps(document(compiled()), indent=2, ensure_ascii=False) + "\n").encode()
    if not check:
        TARGET.write_bytes(wanted)
    elif not TARGET.exists() or TARGET.read_bytes() != wanted:
        sys.exit(f"Out of date, so run `make generate`: {TARGET.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
