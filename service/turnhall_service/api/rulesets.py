"""Describes the installed games."""

from collections.abc import Callable, Sequence
from urllib.parse import quote

from turnhall.v1 import ruleset_pb2 as pb
from turnhall_ruleset import Option
from turnhall_ruleset.hosting.packing import PackedField, pack_field
from turnhall_ruleset.hosting.static_files import ELEMENT
from turnhall_service.core.position import Description

STATIC_PATH = "/games"


def ruleset_message(ruleset: Description) -> pb.Ruleset:
    info = ruleset.info
    return pb.Ruleset(
        id=info.id,
        min_seats=info.min_seats,
        max_seats=info.max_seats,
        version=info.version,
        title=info.title,
        summary=info.summary,
        rules=info.rules,
        options=_options(info.options),
        seat_options=_options(info.seat_options),
        bots=[pb.Bot(name=name, help=text) for name, text in ruleset.bots.items()],
        hidden_information=bool(info.hidden),
        view_type=ruleset.view_type,
        move_type=ruleset.move_type,
        event_type=ruleset.event_type,
        seat_names=info.seat_names,
        palette=info.palette,
        element=static_path(ruleset, ELEMENT) if ELEMENT in ruleset.files else "",
    )


def static_path(ruleset: Description, name: str) -> str:
    return f"{STATIC_PATH}/{ruleset.info.id}/{ruleset.info.version}/{quote(name)}"


def _options(options: Sequence[Option]) -> list[pb.Option]:
    return [option_message(pack_field(option)) for option in options]


def option_message(field: PackedField, with_names: Callable[[str], str] = str) -> pb.Option:
    return pb.Option(
        name=field.name,
        type=pb.OptionType.Value(f"OPTION_TYPE_{field.kind.upper()}"),
        default_value=field.default,
        help=with_names(field.help),
        min_value=field.low,
        max_value=field.high,
        choices=field.choices,
        labels=map(with_names, field.labels),
        secret=field.secret,
    )
