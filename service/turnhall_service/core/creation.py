"""How a match comes to be: a plan gives a set-up, and with its first position, revision 1."""

import dataclasses
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from turnhall_ruleset import BadOptions
from turnhall_ruleset.hosting import (
    DICE_VERSION,
    BadSeats,
    check_seats,
    option_text,
    resolve_options,
)
from turnhall_service.core.access import TokenDeriver
from turnhall_service.core.commands.seating import joined, with_all_options
from turnhall_service.core.days import DAY
from turnhall_service.core.hashing import digest, hashed
from turnhall_service.core.log import (
    Clock,
    Created,
    CreatedWithPeople,
    CreatedWithSeatOptions,
    Event,
    EventKind,
    Moment,
    Player,
    Receipt,
    Settings,
    Setup,
)
from turnhall_service.core.match import Match
from turnhall_service.core.position import Description, Position
from turnhall_service.core.referee import Ruling, enact
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.core.table import blank, seat_options
from turnhall_service.core.users import User

_RATED_CLOCK = Clock(3 * DAY, per_move=True)


def random_text() -> str:
    return secrets.token_hex(16)


@dataclass(frozen=True, kw_only=True)
class Plan:
    """A match as its creator asked for it, with the three values that are random: 128 bits each."""

    ruleset: Description
    players: Sequence[Player]
    options: Mapping[str, str]
    chosen_seed: str = field(default="", repr=False)
    clock: Clock | None = None
    settings: Settings = field(default_factory=Settings)
    labels: Mapping[str, str] = field(default_factory=dict)
    pool: str = ""
    host_hash: str = ""
    host: Player | None = None
    day: str = ""
    invite_hashes: tuple[str, ...] = ()
    id: str = field(default_factory=random_text)
    random_seed: str = field(default_factory=random_text, repr=False)
    salt: str = field(default_factory=random_text)


def refusal_of(error: BadOptions) -> Refusal:
    reason = Reason.BAD_PLAYERS if isinstance(error, BadSeats) else Reason.BAD_OPTION
    return Refusal(reason, str(error))


def options_of(plan: Plan) -> Mapping[str, bool | int | str]:
    """Return every option of the table with its value; or raise `Refusal`."""
    try:
        return resolve_options(plan.ruleset.info, plan.options)
    except BadOptions as error:
        raise refusal_of(error) from None


def with_tokens(plan: Plan, request_id: str) -> Plan:
    """Give each person a token, each seat any invite, and the host, if there is one, a token.

    Strangers who are paired, and users in a challenge or a rated match, can trust no host.
    """
    tokens = TokenDeriver(request_id, plan.salt)
    hosted = not (
        plan.pool or plan.settings.rated or any(player.reserved for player in plan.players)
    )
    players = [
        replace(player, token_hash=hashed(tokens.seat_token(seat, 1, player)))
        if player.person
        else player
        for seat, player in enumerate(plan.players)
    ]
    invited = range(len(players) if plan.settings.invite_only else 0)
    return dataclasses.replace(
        plan,
        players=players,
        host_hash=hashed(tokens.host_token(plan.host)) if hosted else "",
        host=plan.host if hosted else None,
        invite_hashes=tuple(hashed(tokens.invite_code(seat)) for seat in invited),
    )


def as_rated(plan: Plan) -> Plan:
    """Give a plan the terms of every rated match, unless it asks for something that they forbid."""
    info = plan.ruleset.info
    if len(plan.players) < 2:
        raise Refusal(Reason.BAD_PLAYERS, "a rated match needs at least two seats")
    if plan.chosen_seed:
        raise Refusal(Reason.BAD_FIELD, "a rated match cannot have a chosen deal: give no seed")
    chosen = options_of(plan)
    for option in info.options:
        if chosen[option.name] != option.default:
            what = "cannot have a chosen deal" if option.secret else "has the default options"
            raise Refusal(Reason.BAD_OPTION, f"a rated match {what}: leave out {option.name}")
    settings = replace(plan.settings, no_hints=True, no_takebacks=True)
    return dataclasses.replace(plan, clock=plan.clock or _RATED_CLOCK, settings=settings)


def daily_plan(ruleset: Description, user: User, day: str, secret: bytes) -> Plan:
    """A try's id follows from its user, so that there is only one, even once it is deleted."""
    game = ruleset.info.id
    return Plan(
        id=digest(f"try {game} {day} {user.fingerprint or user.user_id}".encode(), secret),
        random_seed=digest(f"deal {game} {day}".encode(), secret),
        ruleset=ruleset,
        players=[user.player],
        options={},
        settings=Settings(no_hints=True, no_rematch=True, no_chat=True),
        day=day,
    )


def rematch_plan(match: Match) -> Plan:
    """Everybody moves up a seat, and keeps their token."""
    setup, players = match.setup, [seat.player for seat in match.seats]
    return Plan(
        id=match.rematch_id,
        ruleset=match.ruleset,
        players=[replace(each, while_present=False) for each in players[1:] + players[:1]],
        options=setup.public_options,
        clock=setup.clock,
        settings=setup.settings,
        labels=setup.labels,
        host_hash=setup.host_hash,
        host=setup.host,
    )


def setup_of(plan: Plan) -> Setup:
    info = plan.ruleset.info
    options = options_of(plan)
    try:
        check_seats(info, len(plan.players))
        players = _players(plan)
    except BadOptions as error:
        raise refusal_of(error) from None
    secret = [option for option in info.options if option.secret]
    stacked = any(options[option.name] != option.default for option in secret)
    texts = {name: option_text(value) for name, value in options.items()}
    secret += [option for option in info.seat_options if option.secret]
    return Setup(
        id=plan.id,
        ruleset=info.id,
        version=info.version,
        dice_version=DICE_VERSION,
        seats=len(plan.players),
        options=texts | seat_options(players) if all(each.seated for each in players) else texts,
        secret_options=tuple(option.name for option in secret),
        seed=plan.chosen_seed or plan.random_seed,
        chosen_deal=bool(plan.chosen_seed) or stacked,
        salt=plan.salt,
        host_hash=plan.host_hash,
        invite_hashes=plan.invite_hashes,
        clock=plan.clock,
        settings=plan.settings,
        labels=dict(plan.labels),
        pool=plan.pool,
        host=plan.host,
        day=plan.day,
    )


def _players(plan: Plan) -> list[Player]:
    info = plan.ruleset.info
    return [with_all_options(each, info) if each.seated else each for each in plan.players]


def first_revision(
    plan: Plan, setup: Setup, opening: Position, now: Moment, receipt: Receipt | None = None
) -> Match:
    events = [Event(EventKind.CREATED, f"A match of {plan.ruleset.info.title} was created.")]
    events += [joined(player, seat) for seat, player in enumerate(plan.players) if player.seated]
    ruling = Ruling(_kind_of_act(plan)(tuple(_players(plan))), tuple(events))
    return enact(blank(setup, plan.ruleset), ruling, opening, now, receipt)


def _kind_of_act(plan: Plan) -> type[Created]:
    """A server of the first release must be able to read a match only if it understands it all."""
    parts: list[Settings | Player] = [plan.settings, *plan.players]
    if plan.host or not all(part.known_to_first_release for part in parts):
        return CreatedWithPeople
    return CreatedWithSeatOptions if plan.ruleset.info.seat_options else Created
