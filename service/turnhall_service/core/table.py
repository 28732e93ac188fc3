"""Who sits where until a match starts, and the set-up that they then play."""

import hashlib
from collections.abc import Sequence

from msgspec.structs import replace

from turnhall_ruleset.hosting import seat_option_name
from turnhall_service.core import log
from turnhall_service.core.log import Entry, Moment, Player, Setup
from turnhall_service.core.match import Match, Seat
from turnhall_service.core.position import Description


def blank(setup: Setup, description: Description | None) -> Match:
    """Return revision 0, on which a match's first entry builds."""
    time_left = setup.clock.initial if setup.clock else 0
    return Match(
        setup=setup,
        description=description,
        entry=Entry(0, Moment(0), log.Created(())),
        seats=tuple(Seat(Player(), number, time_left=time_left) for number in range(setup.seats)),
        create_time=0,
    )


def seated_after(match: Match, act: log.Act, time: int = 0) -> Match:
    """Return a waiting match with the seats that an act leaves, and the set-up that it then has."""
    seats = [_reseated(seat, act, match.revision + 1, time) for seat in match.seats]
    if isinstance(act, log.Started):
        seats = [seat for seat in seats if seat.player.seated]
    setup, players = match.setup, [seat.player for seat in seats]
    if match.revision and all(player.seated for player in players):
        setup = final_setup(setup, players)
    return replace(match, setup=setup, seats=tuple(seats))


def final_setup(setup: Setup, players: Sequence[Player]) -> Setup:
    """A waiting table shows a deal, which must tell nothing of one with other seats or options."""
    chosen = seat_options(players)
    if len(players) == setup.seats and not chosen:
        return setup
    seed = hashlib.blake2s(f"{setup.seed} started".encode(), digest_size=16).hexdigest()
    return replace(setup, seats=len(players), options=setup.options | chosen, seed=seed)


def seat_options(players: Sequence[Player]) -> dict[str, str]:
    return {
        seat_option_name(name, seat): value
        for seat, player in enumerate(players)
        for name, value in player.options.items()
    }


def _reseated(seat: Seat, act: log.Act, revision: int, time: int) -> Seat:
    match act:
        case log.Created(players):
            player = players[seat.first_number]
            named = any(each.reserved for each in players) and not (player.open or player.bot)
            return replace(seat, player=player, taken_at=revision, taken_time=time, essential=named)
        case log.Joined(seat.first_number, player):
            return replace(seat, player=player, taken_at=revision, taken_time=time)
        case log.Left(seat.first_number):
            return replace(seat, player=Player())
    return seat
