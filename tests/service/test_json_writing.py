"""`write_json` says just what protobuf's own, slower, writer would."""

import json
import math
import subprocess
import sys
from random import Random

import pytest
from google.protobuf import descriptor_pb2, descriptor_pool, json_format, struct_pb2, wrappers_pb2
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message_factory import GetMessageClass

from turnhall.v1 import match_pb2, multiplex_pb2
from turnhall_planet_blue.v1 import planet_blue_pb2
from turnhall_service.engine.descriptions import register_proto_files
from turnhall_service.transports.json_codec import write_json
from turnhall_starslide.v1 import starslide_pb2

# What a plugin's messages may hold, and Turnhall's do not.
UNUSUAL = """
syntax = "proto3";
package unusual;
import "google/protobuf/any.proto";
import "google/protobuf/duration.proto";
import "google/protobuf/empty.proto";
import "google/protobuf/struct.proto";
import "google/protobuf/wrappers.proto";
enum Suit { option allow_alias = true; NONE = 0; CLUBS = 1; ACORNS = 1; }
message Nothing { google.protobuf.NullValue null = 1; }
message Nothings { map<string, google.protobuf.NullValue> nulls = 1; }
message All {
  int64 a = 1; uint64 b = 2; sint32 c = 3; sfixed64 d = 4; fixed32 e = 5; bytes f = 6;
  repeated float g = 7; repeated sint64 h = 8; repeated Suit i = 9; optional double j = 10;
  map<bool, Suit> k = 11; map<int64, All> l = 12; map<string, bytes> m = 13;
  string renamed = 14 [json_name = "other name"];
  oneof choice { All n = 15; bool o = 16; }
  google.protobuf.Any p = 17; google.protobuf.Value q = 18; google.protobuf.ListValue r = 19;
  google.protobuf.Int64Value s = 20; google.protobuf.Empty t = 21; Nothing u = 22; Nothings v = 23;
  repeated google.protobuf.Duration w = 24;
}
"""
OLD = """
syntax = "proto2";
package unusual;
message Old { optional int32 a = 1 [default = 7]; repeated string b = 2; }
message Extended { optional int32 a = 1; extensions 100 to 199; }
extend Extended { optional int64 more = 100; }
"""
FLOATS = [0.0, -0.0, 1.0, 0.1, 2.75, -999.75, 1e-7, 12345.25, 1234567.0, 1e22, math.inf, math.nan]
SCALARS = {
    FieldDescriptor.CPPTYPE_BOOL: [False, True],
    FieldDescriptor.CPPTYPE_STRING: ["", "Ann", 'a "b" \\ \n\0\x7f', "é♞\u2028🂡", "x" * 1100],
    FieldDescriptor.CPPTYPE_ENUM: [0, 1, 2, 99],
    FieldDescriptor.CPPTYPE_INT32: [0, 1, -(2**31)],
    FieldDescriptor.CPPTYPE_UINT32: [0, 2**32 - 1],
    FieldDescriptor.CPPTYPE_INT64: [0, 5, -(2**63)],
    FieldDescriptor.CPPTYPE_UINT64: [0, 2**64 - 1],
    FieldDescriptor.CPPTYPE_FLOAT: FLOATS,
    FieldDescriptor.CPPTYPE_DOUBLE: [*FLOATS, -math.inf, 5e-324, 1 / 3],
}
PACKED = [
    starslide_pb2.Move,
    starslide_pb2.View,
    planet_blue_pb2.Event,
    struct_pb2.Struct,
    struct_pb2.Value,
    wrappers_pb2.StringValue,
    descriptor_pb2.SourceCodeInfo,
]


def assert_written_as_protobuf_would(message):
    def canonical(text):
        return json.dumps(json.loads(text), sort_keys=True)

    expected = json_format.MessageToJson(message, always_print_fields_with_no_presence=True)
    assert canonical(write_json(message)) == canonical(expected)


def filled(message, random, depth=4):
    """Give some of its fields awkward values."""
    match message.DESCRIPTOR.full_name:
        case "google.protobuf.Any":
            if random.random() < 0.9:
                message.Pack(filled(random.choice(PACKED)(), random, depth))
        case "google.protobuf.Duration" | "google.protobuf.Timestamp":
            message.FromNanoseconds(random.randrange(-(10**6), 10**6) * 1000 ** random.randrange(5))
        case _:
            for field in message.DESCRIPTOR.fields:
                if random.random() < 0.6 and (depth or not field.message_type):
                    fill(message, field, random, depth - 1)
    return message


def fill(message, field, random, depth):
    held = getattr(message, field.name)
    if not field.is_repeated and not field.message_type:
        setattr(message, field.name, scalar(field, random))
    elif not field.is_repeated:
        filled(held, random, depth).SetInParent()
    elif not field.message_type:
        held.extend(scalar(field, random) for _ in range(3))
    elif not field.message_type.GetOptions().map_entry:
        for _ in range(2):
            filled(held.add(), random, depth)
    else:
        key, value = field.message_type.fields
        for _ in range(2):
            if value.message_type:
                filled(held[scalar(key, random)], random, depth)
            else:
                held[scalar(key, random)] = scalar(value, random)


def scalar(field, random):
    if field.type == field.TYPE_BYTES:
        return random.randbytes(random.randrange(6))
    if field.full_name == "google.protobuf.Value.number_value":
        return random.choice([each for each in FLOATS if math.isfinite(each)])
    return random.choice(SCALARS[field.cpp_type])


def messages_of(file):
    yield from file.message_types_by_name.values()
    for dependency in file.dependencies:
        if dependency.package == file.package:
            yield from messages_of(dependency)


@pytest.mark.parametrize("module", [multiplex_pb2, starslide_pb2, planet_blue_pb2])
def test_every_message_of_the_contract_is_written_as_protobuf_would(module):
    for kind in set(messages_of(module.DESCRIPTOR)):
        assert_written_as_protobuf_would(GetMessageClass(kind)())
        for seed in range(10):
            assert_written_as_protobuf_would(filled(GetMessageClass(kind)(), Random(seed), 3))


def test_whatever_a_plugins_message_holds_is_written_as_protobuf_would(tmp_path):
    (tmp_path / "unusual.proto").write_text(UNUSUAL)
    (tmp_path / "unusual_old.proto").write_text(OLD)
    protoc = [sys.executable, "-m", "grpc_tools.protoc", "-I.", "-oset", "--include_imports"]
    subprocess.run([*protoc, "unusual.proto", "unusual_old.proto"], cwd=tmp_path, check=True)
    files = descriptor_pb2.FileDescriptorSet.FromString((tmp_path / "set").read_bytes()).file
    register_proto_files(file.SerializeToString() for file in files)
    pool = descriptor_pool.Default()
    for name, tries in ("All", 200), ("Old", 10), ("Extended", 5):
        kind = GetMessageClass(pool.FindMessageTypeByName(f"unusual.{name}"))
        for seed in range(tries):
            message, event = filled(kind(), Random(seed), 3), match_pb2.Event()
            if name == "Extended":
                message.Extensions[pool.FindExtensionByName("unusual.more")] = seed
            event.detail.Pack(message)
            assert_written_as_protobuf_would(event)


def test_a_games_dicts_are_written_as_protobuf_would():
    for seed in range(200):
        assert_written_as_protobuf_would(filled(struct_pb2.Struct(), Random(seed), 6))


def test_an_event_of_a_game_that_is_gone_keeps_its_text_and_names_its_type():
    type_url = "type.googleapis.com/gone.v1.Event"
    event = match_pb2.Event(text="Ann won.", detail={"type_url": type_url, "value": b"\x08\x01"})
    written = json.loads(write_json(event))
    assert (written["text"], written["detail"]) == ("Ann won.", {"@type": type_url})
