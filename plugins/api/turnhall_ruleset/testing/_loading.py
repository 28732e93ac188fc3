"""Plays a game record, so that a test can begin at the position where a match went wrong."""

import re
from typing import Any, TypeVar, cast

from turnhall_ruleset import BadOptions, IllegalMove, Ruleset
from turnhall_ruleset.hosting import (
    NOBODY,
    TIMER,
    AnyRuleset,
    Game,
    RulesetFault,
    check_seats,
    forfeit_notation,
    quoted,
    resolve_options,
    with_names,
)
from turnhall_ruleset.hosting.records import BadRecord, Record, RecordLine, read_record
from turnhall_ruleset.testing._steps import REFUSALS

State = TypeVar("State")

_FORFEIT = re.compile(r"(resign|timeout)((?: [0-9]{1,4})+)")


def load_record(ruleset: Ruleset[State, Any], text: str | bytes) -> State:
    """Return the state at the end of a record, such as `ExportMatch` or a failed check gives.

    It raises `ValueError`, with the line, for a record that this ruleset cannot play. If the
    rules crash, their own error is raised, with a note of the line.
    """
    __tracebackhide__ = True
    try:
        record = read_record(text)
        replay = _Replay(_start(ruleset, record))
        for line in record.lines:
            replay.play(line)
    except BadRecord as error:
        raise ValueError(f"this record cannot be loaded: {with_names(str(error))}") from None
    if replay.rolled and not record.seed:
        raise ValueError("this game uses chance, so the record needs a seed header")
    return cast(State, replay.game.state)


def _start(ruleset: AnyRuleset, record: Record) -> Game:
    info, where = ruleset.info, record.header_lines
    if record.ruleset.casefold() != info.id:
        raise BadRecord(where["ruleset"], f"it is of {quoted(record.ruleset)}, not of {info.id}")
    if record.version not in ("", info.version):
        why = f"it is of version {quoted(record.version)}, but these rules are {info.version}"
        raise BadRecord(where["version"], why)
    if record.seats is None and info.min_seats < info.max_seats:
        raise BadRecord(0, f'say how many play, as in "seats: {info.min_seats}"')
    seats = info.min_seats if record.seats is None else record.seats
    try:
        check_seats(info, seats)
        return Game.start(ruleset, seats, resolve_options(info, record.options, seats), record.seed)
    except BadOptions as refusal:
        raise BadRecord(0, str(refusal)) from None
    except RulesetFault as fault:
        raise (fault.__cause__ or fault) from None


class _Replay:
    """A game, and the little that the service adds: who has forfeited, and endings of its own."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.rolled = game.rolled
        self._forfeited: set[int] = set()
        self._ended = False

    def play(self, line: RecordLine) -> None:
        __tracebackhide__ = True
        try:
            if self._ended or self.game.outcome:
                raise IllegalMove("the game is over")
            self.game = self._act(line.text) if line.act else self._move(line.seat, line.text)
        except REFUSALS as refusal:
            seedless = "; the record has no seed" if self.rolled and not self.game.seed else ""
            raise BadRecord(line.number, f"{refusal}{seedless}") from None
        except RulesetFault as fault:
            error = fault.__cause__ or fault
            error.add_note(f"The rules failed at line {line.number} of the record.")
            raise error from None
        self.rolled |= self.game.rolled

    def _move(self, seat: int | None, text: str) -> Game:
        if seat is None and len(self.game.to_move) != 1:
            raise IllegalMove("no one seat is waited for, so say which moves, as in @0")
        if seat is not None and seat not in self.game.movers:
            raise IllegalMove(f"seat {seat} is not to move")
        return self.game.play(self.game.to_move[0] if seat is None else seat, text)

    def _act(self, text: str) -> Game:
        if text == TIMER:
            return self.game.replay(NOBODY, TIMER)
        if text in ("draw", "abort"):
            self._ended = True
            return self.game
        if found := _FORFEIT.fullmatch(text):
            return self._forfeit(sorted(set(map(int, found[2].split()))), found[1] == "timeout")
        raise IllegalMove(
            f"{quoted('!' + text)} is no act; "
            "there are !resign SEAT, !timeout SEAT, !timer, !abort and !draw"
        )

    def _forfeit(self, seats: list[int], timed_out: bool) -> Game:
        for seat in seats:
            if seat >= self.game.seats or seat in self._forfeited:
                raise IllegalMove(f"seat {seat} is not in the game")
        self._forfeited.update(seats)
        left = self.game.seats - len(self._forfeited)
        after = self.game.act(forfeit_notation(seats, timed_out))
        if after and (left or after.outcome):
            return after
        self._ended = left < 2
        return self.game
