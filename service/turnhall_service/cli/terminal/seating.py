"""The ways to come by a place at a match."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import click

from turnhall import AsyncClient, Clock, Match, Player, Settings
from turnhall_ruleset.hosting import is_printable
from turnhall_service.cli.terminal.keyboard import Keyboard

TOKEN_VARIABLE = "TURNHALL_TOKEN"


@dataclass(frozen=True, repr=False)
class Place:
    """A match as it was on arrival, and what this keyboard holds of its secrets."""

    match: Match
    tokens: Sequence[str] = ()
    host_token: str = ""
    invite_codes: Sequence[str] = ()
    guest: bool = field(default=False, kw_only=True)
    """Whether to give the seat up on leaving before the start, so that nobody waits for it."""


async def create(
    hall: AsyncClient,
    game: str,
    players: Sequence[Player],
    options: Mapping[str, str],
    seed: str,
    clock: Clock | None,
    settings: Settings,
) -> Place:
    made = await hall.create_match(
        game, players, options=options, seed=seed, clock=clock, settings=settings
    )
    # With no seat here, the host's token can watch even a match that has no spectators.
    tokens = [token for token in made.tokens if token] or [made.host_token]
    return Place(made.match, tokens, made.host_token, made.invite_codes)


async def join(hall: AsyncClient, match_id: str, name: str, invite_code: str) -> Place:
    joined = await hall.join_match(match_id, name, invite_code=invite_code)
    return Place(joined.match, [joined.token], guest=True)


async def quick(
    hall: AsyncClient,
    pool: str,
    game: str,
    name: str,
    seats: int,
    options: Mapping[str, str],
    clock: Clock | None,
) -> Place:
    found = await hall.quick_match(pool, game, name, seats=seats, options=options, clock=clock)
    return Place(found.match, [found.token], guest=True)


async def watch(hall: AsyncClient, match_id: str) -> Place:
    return Place((await hall.get_match(match_id)).match)


async def resume(hall: AsyncClient, match_id: str, keyboard: Keyboard) -> Place:
    """Tokens never come as arguments, which anyone on the machine can read."""
    try:
        given = os.environ.get(TOKEN_VARIABLE) or await keyboard.secret("Your token: ")
    except EOFError:
        given = ""
    tokens = list(dict.fromkeys(given.replace(",", " ").split()))
    if not tokens or not all(map(is_printable, tokens)):
        raise click.ClickException(f"--resume needs your token, typed or in {TOKEN_VARIABLE}")
    return Place((await hall.get_match(match_id, token=tokens[0])).match, tokens)
