"""The rules of Werewolf. A move is a choice such as `vote 3`, or a form that says something."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from turnhall_ruleset import (
    EVERYONE,
    Dice,
    Event,
    Filled,
    Form,
    IllegalMove,
    Info,
    Number,
    Options,
    Outcome,
    Ruleset,
    Scene,
    Step,
    Text,
    Timer,
    Turn,
    only,
    player,
)
from turnhall_tabletop import werewolf_board, werewolf_scene
from turnhall_tabletop.common import PICTURES, names, put, rulebook

WOLF, SEER, VILLAGER = "wolf", "seer", "villager"
MOST_LINES = 20
SAY = Form("say", [Text("text", examples=["I have my suspicions."])], help="Everybody hears you.")


@dataclass(frozen=True)
class Village:
    roles: tuple[str, ...]
    alive: tuple[int, ...]
    day_seconds: int
    night_seconds: int
    choices: tuple[str | None, ...]
    """Each seat's one choice in this phase, once it has made it."""
    lines: tuple[int, ...]
    """How often each seat has spoken in this phase."""
    day: int = 1
    night: bool = True
    inspected: tuple[int, ...] = ()

    @property
    def wolves(self) -> list[int]:
        return [seat for seat in self.alive if self.roles[seat] == WOLF]

    @property
    def undecided(self) -> list[int]:
        return [seat for seat in self.alive if self.choices[seat] is None]

    @property
    def over(self) -> bool:
        return not 0 < 2 * len(self.wolves) < len(self.alive)

    def may_talk(self, seat: int) -> bool:
        return (not self.night or self.roles[seat] == WOLF) and self.lines[seat] < MOST_LINES

    def knows_role(self, seat: int | None, other: int) -> bool:
        role = None if seat is None else self.roles[seat]
        seen = role == SEER and other in self.inspected
        return other == seat or other not in self.alive or seen or role == self.roles[other] == WOLF

    def knows_choice(self, seat: int | None, other: int) -> bool:
        return not self.night or other == seat or (seat in self.wolves and other in self.wolves)


class Werewolf(Ruleset[Village, str | Filled]):
    info = Info(
        id="werewolf",
        title="Werewolf",
        summary="Find the wolves by day, before they eat the village by night.",
        rules=rulebook("werewolf"),
        min_seats=5,
        max_seats=12,
        hidden=True,
        static=PICTURES,
        options=[
            Number("day_seconds", 180, low=1, high=86400, help="The longest that a day lasts."),
            Number("night_seconds", 45, low=1, high=86400, help="The longest that a night lasts."),
        ],
    )

    def start(self, seats: int, options: Options, dice: Dice) -> Step[Village]:
        pack = (seats - 1) // 3
        roles = tuple(dice.shuffled([WOLF] * pack + [SEER] + [VILLAGER] * (seats - pack - 1)))
        lengths = options["day_seconds"], options["night_seconds"]
        village = Village(roles, tuple(range(seats)), *lengths, (None,) * seats, (0,) * seats)
        events = [Event(f"You are a {role}.", only(seat)) for seat, role in enumerate(roles)]
        if pack > 1:
            events.append(Event(f"The wolves are {names(village.wolves)}.", only(*village.wolves)))
        return Step(village, [*events, Event("Night 1 falls.", EVERYONE)])

    def to_move(self, state: Village) -> Turn:
        # Even a villager is waited for at night, so the hour of dawn says nothing of the roles.
        waited_for = state.undecided
        talkers = [seat for seat in state.alive if seat not in waited_for and state.may_talk(seat)]
        if state.night:
            timer = Timer(f"night {state.day}", state.night_seconds)
            return Turn(waited_for, optional=talkers, sealed=False, secret=True, timer=timer)
        timer = Timer(f"day {state.day}", state.day_seconds)
        return Turn(waited_for, optional=talkers, sealed=False, timer=timer)

    def legal_moves(self, state: Village, seat: int) -> list[str | Form]:
        talk = [_whisper(state, seat) if state.night else SAY] if state.may_talk(seat) else []
        return [*_choices(state, seat), *talk]

    def sample_move(self, state: Village, seat: int, dice: Dice) -> str | Filled:
        """Keep bots quiet: talk raises the revision, which at night would give a wolf bot away."""
        choices = _choices(state, seat)
        return (
            choices[dice.below(len(choices))] if choices else super().sample_move(state, seat, dice)
        )

    def play(self, state: Village, seat: int, move: str | Filled, dice: Dice) -> Step[Village]:
        hearers = only(*state.wolves) if state.night else EVERYONE
        if isinstance(move, Filled):
            if not (text := move.values["text"]).strip():
                raise IllegalMove("say something")
            verb = "whispers" if state.night else "says"
            said = Event(f"{player(seat)} {verb}: {text}", hearers, {"seat": seat, "text": text})
            return Step(replace(state, lines=put(state.lines, seat, state.lines[seat] + 1)), [said])
        if move.lower().startswith(("say ", "whisper ")):
            raise IllegalMove(_why_silent(state))
        if move not in (choices := _choices(state, seat)):
            rule = f"choose one of {', '.join(choices)}" if choices else "your choice is final"
            raise IllegalMove(rule)
        state = replace(state, choices=put(state.choices, seat, move))
        match move.split():
            case ["vote", whom]:
                event = Event(f"{player(seat)} votes against {player(int(whom))}.", hearers)
            case ["attack", whom]:
                event = Event(f"{player(seat)} picks {player(int(whom))}.", hearers)
            case ["inspect", whom]:
                state = replace(state, inspected=(*state.inspected, int(whom)))
                event = Event(f"{player(int(whom))} is a {state.roles[int(whom)]}.", only(seat))
            case ["abstain"]:
                event = Event(f"{player(seat)} abstains.", hearers)
            case _:
                event = Event("You sleep.", only(seat))
        return Step(state, [event]) if state.undecided else _end_phase(state, [event], dice)

    def on_timer(self, state: Village, dice: Dice) -> Step[Village]:
        return _end_phase(state, [], dice)

    def on_forfeit(self, state: Village, seat: int, timed_out: bool, dice: Dice) -> Step[Village]:
        if seat not in state.alive:
            return Step(state)
        state, left = _remove(state, seat, "leaves the village")
        if state.undecided or state.over:
            return Step(state, [left])
        return _end_phase(state, [left], dice)

    def outcome(self, state: Village) -> Outcome | None:
        if not state.over:
            return None
        teams = [int(role == WOLF) for role in state.roles]
        winners = [seat for seat, team in enumerate(teams) if team == bool(state.wolves)]
        pack = [seat for seat, team in enumerate(teams) if team]
        reason = "wolves" if state.wolves else "villagers"
        text = f"The {reason} win. The {'wolves were' if pack[1:] else 'wolf was'} {names(pack)}."
        return Outcome(reason=reason, winners=winners, teams=teams, text=text)

    def view(self, state: Village, seat: int | None) -> dict[str, Any]:
        seats, over = range(len(state.roles)), state.over
        return {
            "phase": "over" if over else "night" if state.night else "day",
            "day": state.day,
            "alive": [each in state.alive for each in seats],
            "wolves_left": len(state.wolves),
            "role": None if seat is None else state.roles[seat],
            "roles": [state.roles[s] if over or state.knows_role(seat, s) else None for s in seats],
            "choices": [state.choices[s] if state.knows_choice(seat, s) else None for s in seats],
        }

    def board(self, view: dict[str, Any]) -> str:
        return werewolf_board.draw(view)

    def draw_scene(self, view: dict[str, Any], seat: int | None, moves: Mapping[str, Any]) -> Scene:
        return werewolf_scene.draw(view, seat, moves)

    def redeal(self, state: Village, seat: int | None, dice: Dice) -> Village:
        """Shuffle the roles that this observer does not know, and forget what it did not see."""
        roles, choices, lines = list(state.roles), list(state.choices), list(state.lines)
        unknown = [other for other in state.alive if not state.knows_role(seat, other)]
        shuffled = dice.shuffled(sorted(roles[other] for other in unknown))
        for other, role in zip(unknown, shuffled, strict=True):
            roles[other] = role
        for other in range(len(roles)):
            if not state.knows_choice(seat, other):
                choices[other], lines[other] = None, 0
        inspected = state.inspected if seat is not None and roles[seat] == SEER else ()
        known = replace(state, choices=tuple(choices), lines=tuple(lines), inspected=inspected)
        return replace(known, roles=tuple(roles))


def _whisper(village: Village, seat: int) -> Form:
    """It has a name of its own, so that one sent just after dawn is refused, and not said aloud."""
    pack = [wolf for wolf in village.wolves if wolf != seat]
    note = f"Only {names(pack)} will hear you." if pack else "No other wolf is there to hear you."
    return replace(SAY, name="whisper", help=note)


def _why_silent(village: Village) -> str:
    if village.night:
        return f"only wolves talk at night, with whisper, and at most {MOST_LINES} times"
    return f"by day nobody can whisper, and you may talk with say at most {MOST_LINES} times"


def _choices(village: Village, seat: int) -> list[str]:
    others = [other for other in village.alive if other != seat]
    if village.choices[seat] is not None:
        return []
    if not village.night:
        return [*(f"vote {other}" for other in others), "abstain"]
    if village.roles[seat] == WOLF:
        return [f"attack {other}" for other in others if village.roles[other] != WOLF]
    if village.roles[seat] == SEER:
        return [f"inspect {other}" for other in others]
    return ["sleep"]


def _end_phase(village: Village, events: list[Event], dice: Dice) -> Step[Village]:
    """Count what has been chosen. Whoever has not chosen is skipped."""
    tally = Counter(village.choices[seat] for seat in village.alive)
    if village.night:
        # Chance picks for an idle pack, since a quiet night would point at the idle player.
        prey = {s: tally[f"attack {s}"] for s in village.alive if village.roles[s] != WOLF}
        village, event = _remove(village, dice.shuffled(_most(prey))[0], "is found dead")
    elif len(accused := _most({s: tally[f"vote {s}"] for s in village.alive})) == 1:
        village, event = _remove(village, accused[0], "is banished")
    else:
        event = Event("The village cannot agree, and nobody is banished.", EVERYONE)
    seats = len(village.roles)
    village = replace(village, choices=(None,) * seats, lines=(0,) * seats)
    if village.over:
        return Step(village, [*events, event])
    day = village.day if village.night else village.day + 1
    begins = Event(f"Day {day} breaks." if village.night else f"Night {day} falls.", EVERYONE)
    return Step(replace(village, day=day, night=not village.night), [*events, event, begins])


def _most(tally: dict[int, int]) -> list[int]:
    highest = max(tally.values())
    return [seat for seat, count in tally.items() if count == highest]


def _remove(village: Village, seat: int, fate: str) -> tuple[Village, Event]:
    alive, role = tuple(other for other in village.alive if other != seat), village.roles[seat]
    told = Event(
        f"{player(seat)} {fate}, and was a {role}.", EVERYONE, {"seat": seat, "role": role}
    )
    return replace(village, alive=alive, choices=put(village.choices, seat, None)), told
