"""OpenSpiel's games as rulesets: one class for each way of keeping secrets."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from turnhall_openspiel import reading
from turnhall_openspiel.entry import Entry, Secrecy
from turnhall_openspiel.position import Position
from turnhall_ruleset import (
    EVERYONE,
    Dice,
    Event,
    IllegalMove,
    Options,
    Outcome,
    Ruleset,
    Step,
    all_but,
    only,
)

_ACTION_NUMBER = re.compile(r"^chance outcome \d+ | - action \d+$")


class OpenGame(Ruleset[Position, int]):
    """A game that hides nothing. A move is OpenSpiel's action number."""

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.info = entry.info()

    def start(self, seats: int, options: Options, dice: Dice) -> Step[Position]:
        position, rolls = Position.opening(self.entry.game_string(seats, options), options, dice)
        return Step(position, self._chance_events(rolls))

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
        name = self._name(seat)
        played = f"{name} plays {reading.short(self.entry, self.notation(state, seat, move))}."
        if self.info.hidden:
            return Step(after, [Event(played, only(seat)), Event(f"{name} moves.", all_but(seat))])
        return Step(after, [Event(played, EVERYONE), *self._chance_events(rolls)])

    def view(self, state: Position, seat: int | None) -> Mapping[str, Any]:
        return {"observation": str(state.spiel)}

    def board(self, view: Mapping[str, Any]) -> str:
        return self.entry.draw(view["observation"]).rstrip()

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
        text = why and f"{self._name(winners[0])} wins {why}."
        return Outcome(reason=self.entry.victory, winners=winners, scores=scores, text=text)

    def _name(self, seat: int) -> str:
        return self.info.seat_names[seat] if self.info.seat_names else f"Seat {seat}"

    def _after(
        self, state: Position, seat: int, move: int, dice: Dice
    ) -> tuple[Position, list[str]]:
        return state.after([move], dice)

    def _chance_events(self, rolls: Sequence[str]) -> list[Event]:
        if self.info.hidden:
            return []
        return [Event(f"Chance: {_ACTION_NUMBER.sub('', roll)}.", EVERYONE) for roll in rolls]


class SealedGame(OpenGame):
    """All seats move at once. OpenSpiel hears of no move until the last, so it cannot leak one."""

    def to_move(self, state: Position) -> Sequence[int]:
        moved = dict(state.sealed)
        return [seat for seat in range(state.seats) if seat not in moved]

    def view(self, state: Position, seat: int | None) -> Mapping[str, Any]:
        own = [self.notation(state, *sealed) for sealed in state.sealed if sealed[0] == seat]
        return {
            "observation": str(state.spiel),
            "last_round": list(state.last_round),
            "sealed": own[0] if own else None,
        }

    def board(self, view: Mapping[str, Any]) -> str:
        lines = [super().board(view)]
        for seat, notation in enumerate(view["last_round"]):
            lines.append(f"Seat {seat} played {reading.short(self.entry, notation)}")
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

    def view(self, state: Position, seat: int | None) -> Mapping[str, Any]:
        if seat is None and self.entry.public:
            return {"observation": state.public_observation()}
        if seat is None:
            return {"to_move": [] if state.spiel.is_terminal() else self.to_move(state)}
        if self.entry.recall:
            return {"observation": state.spiel.information_state_string(seat)}
        return {"observation": state.spiel.observation_string(seat)}

    def board(self, view: Mapping[str, Any]) -> str:
        return super().board(view) if "observation" in view else "Only the players can see this."


class DealtGame(PrivateGame):
    """A private game whose only secret is its deal."""

    def redeal(self, state: Position, seat: int | None, dice: Dice) -> Position:
        assert self.entry.redeal
        return state.retold(self.entry.redeal(state, seat, dice))


def ruleset_for(entry: Entry) -> OpenGame:
    match entry.secrecy:
        case Secrecy.OPEN:
            return OpenGame(entry)
        case Secrecy.SEALED:
            return SealedGame(entry)
        case Secrecy.PRIVATE:
            return DealtGame(entry) if entry.redeal else PrivateGame(entry)
