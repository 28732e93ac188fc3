"""What an entry does to a match. It judges nothing, and needs no ruleset."""

from msgspec.structs import replace

from turnhall_ruleset.hosting import Game
from turnhall_service.core import clocks, log
from turnhall_service.core.log import Entry, Moment, OfferKind, Player, Setup
from turnhall_service.core.match import Match, Offer, Seat


def blank(setup: Setup, opening: Game | None) -> Match:
    """Return revision 0, on which a match's first entry builds."""
    seat = Seat(Player(), time_left=setup.clock.initial if setup.clock else 0)
    return Match(
        setup=setup,
        entry=Entry(0, Moment(0), log.Created(())),
        seats=(seat,) * setup.seats,
        create_time=0,
        opening=opening,
        game=opening,
    )


def advance(match: Match, entry: Entry, game: Game | None) -> Match:
    """Return the next revision, in which the game stands at `game`."""
    act, time = entry.act, entry.at.time
    seats = tuple([_seat(match, number, entry) for number in range(len(match.seats))])
    starts = match.start_time is None and not any(seat.player.open for seat in seats)
    return Match(
        setup=match.setup,
        entry=entry,
        revision=entry.revision,
        to_move=entry.to_move,
        seats=seats,
        create_time=match.create_time if match.revision else time,
        start_time=time if starts else match.start_time,
        end_time=time if entry.outcome else match.end_time,
        outcome=entry.outcome or match.outcome,
        moves=_moves(match.moves, act),
        offers=() if entry.outcome else _offers(match.offers, entry),
        rematch_id=act.match_id if isinstance(act, log.Rematched) else match.rematch_id,
        opening=match.opening,
        game=game,
    )


def _seat(match: Match, number: int, entry: Entry) -> Seat:
    seat = _touched(match.seats[number], number, entry)
    if number in entry.to_move and number not in match.to_move:
        seat = replace(seat, fresh_from=entry.revision)
    clock = match.setup.clock
    return clocks.wind(seat, number, clock, entry) if clock else seat


def _touched(seat: Seat, number: int, entry: Entry) -> Seat:
    match entry.act:
        case log.Moved(actor):
            if actor == number:
                return replace(seat, fresh_from=entry.revision, offered=frozenset())
        case log.Created(players):
            return replace(seat, player=players[number])
        case log.Joined(actor, player) if actor == number:
            return replace(seat, player=player)
        case log.Left(actor) if actor == number:
            return replace(seat, player=Player())
        case log.TokenReplaced(actor, token_hash) if actor == number:
            return replace(seat, player=replace(seat.player, token_hash=token_hash))
        case log.Forfeited(actors, _, stand_in) if number in actors:
            return replace(seat, forfeited=True, stand_in=stand_in)
        case log.Hinted(actor) if actor == number:
            return replace(seat, hinted=True)
        case log.Offered(actor, kind) if actor == number:
            return replace(seat, offered=seat.offered | {kind})
        case log.TookBack():
            offered = seat.offered - {OfferKind.TAKEBACK}
            return replace(seat, fresh_from=entry.revision, offered=offered)
    return seat


def _moves(moves: tuple[log.Moved, ...], act: log.Act) -> tuple[log.Moved, ...]:
    if isinstance(act, log.Moved):
        return (*moves, act)
    return moves[: -act.moves] if isinstance(act, log.TookBack) else moves


def _offers(offers: tuple[Offer, ...], entry: Entry) -> tuple[Offer, ...]:
    match entry.act:
        case log.Moved(seat):
            return tuple(
                offer
                for offer in offers
                if offer.kind is OfferKind.DRAW and seat not in offer.waiting_for
            )
        case log.Offered(seat, kind, waiting_for):
            return (*offers, Offer(kind, seat, entry.revision, waiting_for))
        case log.Answered(seat, kind, accept=True):
            return tuple(_agreed(offer, seat) if offer.kind is kind else offer for offer in offers)
        case log.Answered(_, kind):
            return tuple(offer for offer in offers if offer.kind is not kind)
        case log.TookBack() | log.Forfeited() | log.Rematched():
            return ()
    return offers


def _agreed(offer: Offer, seat: int) -> Offer:
    return replace(offer, waiting_for=tuple(other for other in offer.waiting_for if other != seat))
