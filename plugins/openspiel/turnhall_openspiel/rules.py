"""OpenSpiel's games as rulesets: one class for each way of keeping secrets, and one for chess."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from turnhall_openspiel import chess_material, reading
from turnhall_openspiel.entry import FIRST_VERSION, Entry, Secrecy
from turnhall_openspiel.position import Position
from turnhall_openspiel.table.revisions import revised
from turnhall_ruleset import (
    EVERYONE,
    Dice,
    Event,
    IllegalMove,
    Options,
    Outcome,
    Ruleset,
    Scene,
    Step,
    all_but,
    only,
    player,
)

_ACTION_NUMBER = re.compile(r"^chance outcome \d+ | - action \d+$")


class OpenGame(Ruleset[Position, int]):
    """A game that hides nothing. A move is OpenSpiel's action number."""

    def __init__(self, entry: Entry, version: str) -> None:
        self.entry = entry
        self.info = entry.info(version)

    def start(self, seats: int, options: Options, dice: Dice) -> Step[Position]:
        position, rolls = Position.opening(self.entry.game_string(seats, options), options, dice)
        return Step(position, self._chance_events(rolls, position))

    def to_move(self, state: Position) -> Sequence[int]:
        return [state.spiel.current_player()]

    def legal_moves(self, state: Position, seat: int) -> Sequence[int]:
        actions: list[int] = state.spiel.legal_actions(seat)
        return actions

    def notation(self, state: Position, seat: int, move: int) -> str:
        return str(state.spiel.action_to_string(seat, move))

    def parse(self, state: Position, seat: int, text: str) -> int:
        return reading.read(self.entry, state.spiel, seat, text)

    def play(self, state: Position, seat: int, move: int, dice: Dice) -> Step[Position]:
        # OpenSpiel trusts its caller, and an illegal action can crash the process.
        if move not in self.legal_moves(state, seat):
            raise IllegalMove("that is none of your legal moves")
        after, rolls = self._after(state, seat, move, dice)
        notation = self.notation(state, seat, move)
        if not self.info.hidden:
            steps = self.entry.steps(state, notation, move) if self.entry.steps else ()
            after = after.reached_by(reading.short(self.entry, notation), steps, state)
        told = self._move_events(seat, notation, state, after)
        return Step(after, [*told, *self._chance_events(rolls, after)])

    def view(self, state: Position, seat: int | None) -> Mapping[str, Any]:
        public = self.entry.facts(state) if self.entry.facts else {}
        return {**self._seen(state, seat), **public}

    def board(self, view: Mapping[str, Any]) -> str:
        if self.entry.board:
            return self.entry.board(view)
        return self.entry.draw(view["observation"]).rstrip()

    def draw_scene(
        self, view: Mapping[str, Any], seat: int | None, moves: Mapping[str, int]
    ) -> Scene:
        return self.entry.scene(view, seat, moves)

    def outcome(self, state: Position) -> Outcome | None:
        if not state.spiel.is_terminal():
            return None
        scores = [score + 0.0 for score in state.spiel.returns()]  # Never a negative zero.
        if self.entry.solved:
            won = self.entry.solved(str(state.spiel), state.options)
            return Outcome(reason="won" if won else "lost", winners=[0] * won, scores=scores)
        why = self.entry.ending(state)
        if len(set(scores)) == 1:
            text = why and f"The game is drawn {why}."
            return Outcome(reason="drawn", draw=True, scores=scores, text=text)
        winners = [seat for seat, score in enumerate(scores) if score == max(scores)]
        names = " and ".join(map(self._name, winners))
        words = [names, "wins" if len(winners) == 1 else "win", why]
        return Outcome(
            reason=self.entry.victory,
            winners=winners,
            scores=scores,
            text=f"{' '.join(filter(None, words))}.",
            ranks=self._ranks(state, scores),
        )

    def _seen(self, state: Position, seat: int | None) -> Mapping[str, Any]:
        view: dict[str, Any] = {"observation": str(state.spiel), "last_move": state.last_move}
        if self.entry.steps:
            view["last_steps"] = [list(step) for step in state.last_steps]
            view["origins"] = dict(state.origins)
        return view

    def _ranks(self, state: Position, scores: Sequence[float]) -> list[int]:
        if self.info.version == FIRST_VERSION or state.seats <= 2:
            return []
        totals = self.entry.points(state) if self.entry.points else scores
        return [1 + sum(other > total for other in totals) for total in totals]

    def _name(self, seat: int) -> str:
        if self.info.version != FIRST_VERSION:
            return player(seat)
        return self.info.seat_names[seat] if self.info.seat_names else f"Seat {seat}"

    def _after(
        self, state: Position, seat: int, move: int, dice: Dice
    ) -> tuple[Position, list[str]]:
        return state.after([move], dice)

    def _move_events(
        self, seat: int, notation: str, before: Position, after: Position
    ) -> list[Event]:
        if tell := self.entry.tell_move:
            return [Event(text, EVERYONE) for text in tell(seat, notation, before, after)]
        name = self._name(seat)
        played = f"{name} plays {reading.short(self.entry, notation)}."
        if self.info.hidden:
            return [Event(played, only(seat)), Event(f"{name} moves.", all_but(seat))]
        # The service has told everybody already.
        return [Event(played, EVERYONE)] if self.info.version == FIRST_VERSION else []

    def _chance_events(self, rolls: Sequence[str], after: Position) -> list[Event]:
        if self.info.hidden:
            return []
        if self.info.version == FIRST_VERSION:
            return [Event(f"Chance: {_ACTION_NUMBER.sub('', roll)}.", EVERYONE) for roll in rolls]
        tell = self.entry.tell_roll
        return [Event(text, EVERYONE) for roll in rolls if tell and (text := tell(roll, after))]


class Chess(OpenGame):
    """Nobody wins on time with pieces that could never mate."""

    _WHITE = 1
    _ON_TIME = (
        "**On the clock.** A player who runs out of time loses, unless the rival's pieces could "
        "never mate, as with a lone king. The game is then drawn."
    )

    def __init__(self, entry: Entry, version: str) -> None:
        super().__init__(entry, version)
        self.info = replace(self.info, rules=f"{self.info.rules}\n\n{self._ON_TIME}")

    def on_forfeit(
        self, state: Position, seat: int, timed_out: bool, dice: Dice
    ) -> Step[Position] | None:
        if not timed_out or chess_material.can_mate(str(state.spiel), white=seat != self._WHITE):
            return None
        return Step(replace(state, out_of_time=seat))

    def outcome(self, state: Position) -> Outcome | None:
        if (late := state.out_of_time) is None:
            return super().outcome(state)
        why = f"{player(late)} ran out of time, but {player(1 - late)} has too few pieces to mate"
        return Outcome(reason="timeout", draw=True, text=f"{why}, so the game is drawn.")


class SealedGame(OpenGame):
    """All seats move at once. OpenSpiel hears of no move until the last, so it cannot leak one."""

    def to_move(self, state: Position) -> Sequence[int]:
        moved = dict(state.sealed)
        return [seat for seat in range(state.seats) if seat not in moved]

    def _seen(self, state: Position, seat: int | None) -> Mapping[str, Any]:
        own = [self.notation(state, *sealed) for sealed in state.sealed if sealed[0] == seat]
        return {
            "observation": str(state.spiel),
            "last_round": list(state.last_round),
            "sealed": own[0] if own else None,
        }

    def board(self, view: Mapping[str, Any]) -> str:
        lines = [super().board(view)]
        for seat, notation in enumerate(view["last_round"]):
            lines.append(f"{self._name(seat)} played {reading.short(self.entry, notation)}")
        if view["sealed"]:
            lines.append(f"You have sealed {reading.short(self.entry, view['sealed'])}")
        return "\n".join(filter(None, lines)) or "Nothing has been revealed yet."

    def redeal(self, state: Position, seat: int | None, dice: Dice) -> Position:
        sealed = tuple(
            (owner, move if owner == seat else self.sample_move(state, owner, dice))
            for owner, move in state.sealed
        )
        return replace(state, sealed=sealed)

    def _after(
        self, state: Position, seat: int, move: int, dice: Dice
    ) -> tuple[Position, list[str]]:
        sealed = tuple(sorted([*state.sealed, (seat, move)]))
        if len(sealed) < state.seats:
            return replace(state, sealed=sealed), []
        after, rolls = state.after([action for _, action in sealed], dice)
        return replace(after, last_round=tuple(self.notation(state, *one) for one in sealed)), rolls


class PrivateGame(OpenGame):
    """Each seat sees only what OpenSpiel says that it does."""

    def _seen(self, state: Position, seat: int | None) -> Mapping[str, Any]:
        if seat is None and self.entry.public:
            return {"observation": state.public_observation()}
        if seat is None:
            return {"to_move": [] if state.spiel.is_terminal() else self.to_move(state)}
        if self.entry.recall:
            return {"observation": state.spiel.information_state_string(seat)}
        return {"observation": state.spiel.observation_string(seat)}

    def board(self, view: Mapping[str, Any]) -> str:
        if self.entry.board or "observation" in view:
            return super().board(view)
        return "Only the players can see this."


class DealtGame(PrivateGame):
    """A private game whose only secret is its deal."""

    def redeal(self, state: Position, seat: int | None, dice: Dice) -> Position:
        assert self.entry.redeal
        return state.retold(self.entry.redeal(state, seat, dice))


def ruleset_for(entry: Entry, version: str) -> OpenGame:
    if version != FIRST_VERSION:
        entry = revised(entry)
    match entry.secrecy:
        case Secrecy.OPEN if entry.name == "chess" and version != FIRST_VERSION:
            return Chess(entry, version)
        case Secrecy.OPEN:
            return OpenGame(entry, version)
        case Secrecy.SEALED:
            return SealedGame(entry, version)
        case Secrecy.PRIVATE:
            return DealtGame(entry, version) if entry.redeal else PrivateGame(entry, version)
