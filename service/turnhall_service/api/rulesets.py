"""Describes the installed games."""

from turnhall.v1 import ruleset_pb2 as pb
from turnhall_ruleset import Choice, Flag, Number, Option, Text
from turnhall_ruleset.hosting import option_text
from turnhall_service.core.position import Description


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
        options=map(_option, info.options),
        bots=[pb.Bot(name=name, help=text) for name, text in ruleset.bots.items()],
        hidden_information=bool(info.hidden),
        view_type=ruleset.view_type,
        move_type=ruleset.move_type,
        event_type=ruleset.event_type,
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
