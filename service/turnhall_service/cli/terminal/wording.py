"""Puts the state of a match into words."""

import math
import re
from collections.abc import Iterable, Sequence

from turnhall import Match, MatchStatus, OfferKind
from turnhall.v1.chat_pb2 import ChatMessage
from turnhall.v1.match_pb2 import MatchSummary
from turnhall.v1.ranking_pb2 import RatingChange
from turnhall.v1.ruleset_pb2 import Ruleset
from turnhall_service.cli.terminal import forms
from turnhall_service.cli.terminal.screen import isolated

_OFFERS = {
    OfferKind.OFFER_KIND_DRAW: "a draw",
    OfferKind.OFFER_KIND_TAKEBACK: "a takeback",
    OfferKind.OFFER_KIND_REMATCH: "a rematch",
}


def sentence(text: str) -> str:
    """Dress a refusal, which comes as a clause, as a sentence."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def offer_name(kind: OfferKind.ValueType) -> str:
    return _OFFERS.get(kind, "an offer")


def name(match: Match | MatchSummary, seat: int, most: int | None = None) -> str:
    player = match.players[seat]
    empty = "a reserved seat" if player.reserved else "an open seat"
    called = player.name or (f"Bot {seat} ({player.bot})" if player.bot else empty)
    return isolated(called[:most])


def with_names_isolated(text: str, known: Iterable[str]) -> str:
    """Isolate each of these names in a sentence of the server's."""
    # The longest go first, since one name may be the start of another.
    awkward = sorted((each for each in known if isolated(each) != each), key=len, reverse=True)
    if not awkward:
        return text
    # The marks that the server puts around such a name do the same job, less well.
    pattern = f"\u200e?({'|'.join(map(re.escape, awkward))})\u200e?"
    return re.sub(pattern, lambda found: isolated(found[1]), text)


def names(match: Match, seats: Iterable[int]) -> str:
    *others, last = [name(match, seat) for seat in seats] or ["nobody"]
    return f"{', '.join(others)} and {last}" if others else last


def name_and_seat(ruleset: Ruleset, match: Match, seat: int) -> str:
    """A player's name, with what the game calls the seat."""
    called = ruleset.seat_names[seat] if seat < len(ruleset.seat_names) else ""
    who = name(match, seat)
    return f"{who} as {called}" if called and called != who else who


def seat_choices(ruleset: Ruleset, match: Match, seat: int) -> str:
    """The seat options that a player has changed, less the secret ones, as others may look on."""
    given = match.players[seat].options
    chosen = [
        f"{each.name}={given[each.name]}"
        for each in ruleset.seat_options
        if not each.secret and given.get(each.name, each.default_value) != each.default_value
    ]
    return f" ({' '.join(chosen)})" if chosen else ""


def groups(match: Match, numbers: Sequence[int]) -> dict[int, str]:
    """Name the seats that share each rank or team, from the lowest number up."""
    return {
        number: names(match, [seat for seat, own in enumerate(numbers) if own == number])
        for number in sorted(set(numbers))
    }


def timer(match: Match, now: float) -> str:
    return f"Timer {time_left(match.timer_deadline.ToMilliseconds() / 1000 - now)}"


def lapse(match: Match, now: float) -> str:
    left = time_left(match.lapse_time.ToMilliseconds() / 1000 - now)
    if match.status == MatchStatus.MATCH_STATUS_WAITING:
        return f"The challenge expires in {left}."
    if match.status == MatchStatus.MATCH_STATUS_FINISHED:
        return f"The rematch offer lapses in {left}."
    return f"The match is aborted unless a first move is made within {left}."


def rating_change(match: Match, seat: int, change: RatingChange) -> str:
    before, after = round(change.rating_before), round(change.rating)
    note = f"{after - before:+}" + ", provisional" * change.provisional
    return f"Rating of {name(match, seat)}: {before} to {after} ({note})"


def chat_line(message: ChatMessage) -> str:
    """The label comes first, so that no name or text can pass for a line of the game."""
    label = "chat" if message.HasField("seat") else "chat, watching"
    return f"[{label}] {isolated(message.name)}: {isolated(message.text)}"


def clocks(match: Match, now: float) -> str:
    """The game's timer, or else the players' clocks, which stand still while it runs."""
    if match.HasField("timer_deadline"):
        return timer(match, now)
    shown = []
    for seat, player in enumerate(match.players):
        if player.HasField("deadline"):
            left = player.deadline.ToMilliseconds() / 1000 - now
        elif player.HasField("time_left"):
            left = player.time_left.ToMilliseconds() / 1000
        else:
            continue
        shown.append(f"{name(match, seat, most=20)} {time_left(left)}")
    return " · ".join(shown)


def time_left(seconds: float) -> str:
    minutes, second = divmod(max(0, math.ceil(seconds)), 60)
    hours, minute = divmod(minutes, 60)
    days, hour = divmod(hours, 24)
    if days:
        return f"{days}d {hour}h"
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"


def has_unlisted_moves(match: Match) -> bool:
    """Whether there are moves that neither the list nor a form describes."""
    return match.legal_moves_partial and not match.forms


def some_moves(match: Match, width: int, lead: str = "Your moves") -> str:
    """As many of the forms and legal moves as fit on a line."""
    moves = [*map(forms.usage, match.forms), *(move.notation for move in match.legal_moves)]
    for count in range(min(len(moves), width), 0, -1):
        rest = len(moves) - count
        more = " and more" if has_unlisted_moves(match) else f" and {rest} more" if rest else ""
        line = f"{lead}: {', '.join(moves[:count])}{more}"
        if len(line) <= width:
            return line
    return 'Type "moves" to see your moves.' if moves else "Type your move."
