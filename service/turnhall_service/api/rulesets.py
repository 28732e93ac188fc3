"""Describes the installed games."""

from google.protobuf.struct_pb2 import Struct
from google.protobuf.wrappers_pb2 import StringValue

from turnhall.v1 import ruleset_pb2 as pb
from turnhall_ruleset import Choice, Flag, Number, Option, Text
from turnhall_ruleset.hosting import AnyRuleset, option_text
from turnhall_service.bots.roster import bots_for


def describe(ruleset: AnyRuleset) -> pb.Ruleset:
    info = ruleset.info
    return pb.Ruleset(
        id=info.id,
        min_seats=info.min_seats,
        max_seats=info.max_seats,
        version=info.version,
        title=info.title,
        summary=info.summary,
        rules=info.rules,
        options=map(_option, info.options),
        bots=[pb.Bot(name=bot.name, help=bot.help) for bot in bots_for(ruleset).values()],
        hidden_information=bool(info.hidden),
        view_type=(info.messages.view or Struct).DESCRIPTOR.full_name,
        move_type=(info.messages.move or StringValue).DESCRIPTOR.full_name,
        event_type=(info.messages.event or Struct).DESCRIPTOR.full_name,
        seat_names=info.seat_names,
        palette=info.palette,
    )


def _option(option: Option) -> pb.Option:
    shown = pb.Option(
        name=option.name,
        default_value=option_text(option.default),
        help=option.help,
        secret=bool(option.secret),
    )
    match option:
        case Flag():
            shown.type = pb.OPTION_TYPE_FLAG
        case Number():
            shown.type = pb.OPTION_TYPE_NUMBER
            shown.min_value, shown.max_value = option.low, option.high
        case Choice():
            shown.type = pb.OPTION_TYPE_CHOICE
            shown.choices.extend(option.choices)
        case Text():
            shown.type = pb.OPTION_TYPE_TEXT
    return shown
