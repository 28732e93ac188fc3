"""Turns a log into a game record, and a record's headers and lines into a plan and rulings."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from turnhall_ruleset import BadOptions
from turnhall_ruleset.hosting import (
    TIMER,
    RulesetIndex,
    UnknownRuleset,
    forfeit_notation,
    is_printable,
    quoted,
    resolve_options,
    split_options,
)
from turnhall_ruleset.hosting.records import BadRecord, Record, RecordLine
from turnhall_service.core import log
from turnhall_service.core.access import Role
from turnhall_service.core.commands.ending import Abort, agreed_draw, forfeit, timer_ended
from turnhall_service.core.creation import Plan
from turnhall_service.core.log import Entry, Player, Setup
from turnhall_service.core.match import Match
from turnhall_service.core.position import Description
from turnhall_service.core.referee import MoveInTurn, Ruling

LONGEST_SEED = 256
_MOST_WORDS_IN_A_MOVE = 8
_MOVE_NUMBER = re.compile(r"\d++\.++(?:\s++|$|(?=[^\W\d]))")


def record_of(setup: Setup, entries: Iterable[Entry]) -> Record:
    """Keep the moves that count and the acts that decide the game. It needs no ruleset."""
    lines: list[RecordLine] = []
    turn = log.Turn()
    for entry in entries:
        match entry.act:
            case log.Moved(seat, notation):
                lines.append(RecordLine(notation, None if turn.waited_for == (seat,) else seat))
            case log.TookBack(moves):
                places = (place for place in reversed(range(len(lines))) if not lines[place].act)
                for place in list(islice(places, moves)):
                    del lines[place]
            case log.Forfeited(seats, timed_out):
                lines.append(RecordLine(forfeit_notation(seats, timed_out), act=True))
            case log.TimerEnded():
                lines.append(RecordLine(TIMER, act=True))
            case log.Drawn():
                lines.append(RecordLine("draw", act=True))
            case log.Aborted():
                lines.append(RecordLine("abort", act=True))
        turn = entry.turn
    return Record(
        ruleset=setup.ruleset,
        version=setup.version,
        seats=setup.seats,
        options=setup.options,
        seed=setup.seed,
        lines=tuple(lines),
    )


def plan_of(record: Record, rulesets: RulesetIndex[Description]) -> Plan:
    """Read a record's headers as a plan, with a person in each seat; or raise `BadRecord`."""
    header = "ruleset"
    try:
        rulesets.versions(record.ruleset)
        header = "version"
        ruleset = rulesets.find(record.ruleset, record.version)
        header = "options"
        seats = ruleset.info.min_seats if record.seats is None else record.seats
        resolve_options(ruleset.info, record.options, min(seats, ruleset.info.max_seats))
        options, of_seats = split_options(record.options, seats)
    except (UnknownRuleset, BadOptions) as error:
        raise bad_header(record, header, str(error)) from None

    info = ruleset.info
    if record.seats is None and info.min_seats < info.max_seats:
        raise bad_header(record, "seats", f'say how many play, as in "seats: {info.min_seats}"')
    if len(record.seed) > LONGEST_SEED or not is_printable(record.seed):
        why = f"a seed is at most {LONGEST_SEED} characters, with no control codes"
        raise bad_header(record, "seed", why)
    names = [*info.seat_names, *(f"Seat {seat}" for seat in range(len(info.seat_names), seats))]
    players = [Player(name, options=chosen) for name, chosen in zip(names, of_seats, strict=False)]
    return Plan(ruleset=ruleset, players=players, options=options, chosen_seed=record.seed)


def first_moves(text: str) -> Iterator[tuple[str, str]]:
    """Yield the ways to cut a line such as "d4 d5 2. c4" after its first move, longest first."""
    words = text.split(maxsplit=_MOST_WORDS_IN_A_MOVE)
    for count in range(len(words) - 1, 0, -1):
        if not any(map(_MOVE_NUMBER.match, words[1:count])):
            rest = " ".join(words[count:])
            number = _MOVE_NUMBER.match(rest)
            yield " ".join(words[:count]), rest[number.end() if number else 0 :]


def ruling_of(line: RecordLine, match: Match) -> Ruling | MoveInTurn:
    match.check_playing()
    if not line.act:
        return MoveInTurn(_mover(match, line), line.text)
    match line.text.split():
        case ["draw"] if len(match.seats) > 1:
            return agreed_draw(match)
        case ["timer"]:
            if match.timer_deadline is None:
                raise BadRecord(line.number, "no timer is running")
            return timer_ended()
        case ["abort"]:
            return Abort().rule(match, Role(host=True))
        case ["resign" | "timeout" as act, *words] if words and all(map(_is_seat, words)):
            seats = tuple(sorted(set(map(int, words))))
            if any(match.seat(seat).forfeited for seat in seats):
                raise BadRecord(line.number, "that seat has forfeited already")
            return forfeit(match, seats, timed_out=act == "timeout")
    raise BadRecord(
        line.number,
        f"{quoted('!' + line.text)} is no act here; "
        "there are !resign SEAT, !timeout SEAT, !timer, !abort and, for several players, !draw",
    )


def _mover(match: Match, line: RecordLine) -> int:
    if line.seat is None and not match.to_move:
        why = "nobody is waited for, so write !timer, or say which seat moves, as in @0"
        raise BadRecord(line.number, why)
    if line.seat is None and len(match.to_move) > 1:
        why = f"several seats may move, so say which, as in @{match.to_move[0]}"
        raise BadRecord(line.number, why)
    if line.seat is not None and not match.may_move(line.seat):
        raise BadRecord(line.number, f"seat {line.seat} is not to move")
    return match.to_move[0] if line.seat is None else line.seat


def _is_seat(word: str) -> bool:
    return word.isdecimal() and len(word) <= 4


def bad_header(record: Record, header: str, why: str) -> BadRecord:
    where = record.header_lines
    return BadRecord(where.get(header) or where.get("ruleset", 0), why)
