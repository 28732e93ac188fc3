"""How a match comes to be."""

import dataclasses
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from turnhall_ruleset import BadOptions
from turnhall_ruleset.hosting import (
    DICE_VERSION,
    AnyRuleset,
    BadSeats,
    Game,
    option_text,
    resolve_options,
)
from turnhall_service.core.advance import blank
from turnhall_service.core.commands.seating import begin, joined
from turnhall_service.core.log import (
    Clock,
    Created,
    Event,
    EventKind,
    Moment,
    Player,
    Receipt,
    Settings,
    Setup,
)
from turnhall_service.core.match import Match
from turnhall_service.core.referee import Ruling, enact
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.core.tokens import Mint, hashed


def random_text() -> str:
    return secrets.token_hex(16)


@dataclass(frozen=True, slots=True)
class Luck:
    """All that is random about a new match: 128 bits each."""

    id: str = field(default_factory=random_text)
    seed: str = field(default_factory=random_text, repr=False)
    salt: str = field(default_factory=random_text)


@dataclass(frozen=True, kw_only=True)
class Plan:
    """A match as its creator asked for it."""

    ruleset: AnyRuleset
    players: Sequence[Player]
    options: Mapping[str, str]
    seed: str = field(default="", repr=False)
    clock: Clock | None = None
    settings: Settings = field(default_factory=Settings)
    labels: Mapping[str, str] = field(default_factory=dict)
    pool: str = ""
    host_hash: str = ""


def refusal_of(error: BadOptions) -> Refusal:
    reason = Reason.BAD_PLAYERS if isinstance(error, BadSeats) else Reason.BAD_OPTION
    return Refusal(reason, str(error))


def _with_tokens(plan: Plan, mint: Mint) -> Plan:
    """Give each person a token and, outside a pool, the creator the host token."""
    players = [
        replace(player, token_hash=hashed(mint.seat_token(seat, 1))) if player.person else player
        for seat, player in enumerate(plan.players)
    ]
    host_hash = "" if plan.pool else hashed(mint.host_token())
    return dataclasses.replace(plan, players=players, host_hash=host_hash)


def create(
    plan: Plan, luck: Luck, now: Moment, mint: Mint | None = None, receipt: Receipt | None = None
) -> Match:
    """Return a new match at revision 1. Without a `mint`, its players keep the tokens they have."""
    if mint:
        plan = _with_tokens(plan, mint)
    info, seats = plan.ruleset.info, len(plan.players)
    seed = plan.seed or luck.seed
    try:
        options = resolve_options(info, plan.options)
        game = Game.start(plan.ruleset, seats, options, seed)
    except BadOptions as error:
        raise refusal_of(error) from None

    secret = [option for option in info.options if option.secret]
    invites = map(mint.invite_code, range(seats)) if mint and plan.settings.invite_only else ()
    setup = Setup(
        id=luck.id,
        ruleset=info.id,
        version=info.version,
        dice_version=DICE_VERSION,
        seats=seats,
        options={name: option_text(value) for name, value in options.items()},
        secret_options=tuple(option.name for option in secret),
        seed=seed,
        chosen_deal=bool(plan.seed) or any(options[each.name] != each.default for each in secret),
        salt=luck.salt,
        host_hash=plan.host_hash,
        invite_hashes=tuple(map(hashed, invites)),
        clock=plan.clock,
        settings=plan.settings,
        labels=dict(plan.labels),
        pool=plan.pool,
    )
    match = blank(setup, game)
    events = [Event(EventKind.CREATED, f"A match of {info.title} was created.")]
    events += [joined(player, seat) for seat, player in enumerate(plan.players) if not player.open]
    ruling = Ruling(Created(tuple(plan.players)), tuple(events))
    full = not any(player.open for player in plan.players)
    if not full:
        game.show_everyone()
    return enact(match, begin(match, ruling) if full else ruling, now, receipt)
