"""Gets into a match: creates, joins, resumes or watches the one that the command line asks for."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import click

from turnhall import AsyncClient, Clock, Match, PermissionDenied, Settings
from turnhall.v1.ruleset_pb2 import Ruleset
from turnhall_ruleset.hosting import is_printable, printable
from turnhall_service.cli.terminal.arguments import give_seat_options, is_seat_option, read_players
from turnhall_service.cli.terminal.keyboard import Keyboard
from turnhall_service.cli.terminal.server import ServerInfo, find_ruleset
from turnhall_service.cli.terminal.users import SignedIn

TOKEN_VARIABLE = "TURNHALL_TOKEN"


@dataclass(frozen=True, kw_only=True)
class MatchArguments:
    """The arguments of `turnhall play` that say which match to play."""

    game: str
    players: Sequence[str]
    seats: int | None
    name: str
    options: Mapping[str, str]
    seed: str
    clock: Clock | None
    listed: bool
    invite_only: bool
    no_spectators: bool
    no_hints: bool
    rated: bool
    daily: bool
    join: str | None
    invite: str
    quick: str | None
    resume: str | None
    watch: str | None

    @property
    def uses_lobby(self) -> bool:
        """Whether these ask for a new match, and name none that exists."""
        return self.join is None and self.resume is None and self.watch is None


@dataclass(frozen=True, repr=False)
class MatchAccess:
    """A match as it was on arrival, and what this keyboard holds of its secrets."""

    match: Match
    tokens: Sequence[str] = ()
    host_token: str = ""
    invite_codes: Sequence[str] = ()
    guest: bool = field(default=False, kw_only=True)
    """Whether to give the seat up on leaving before the start, so that nobody waits for it."""
    quick: bool = field(default=False, kw_only=True)
    """Whether the seat is held only while its player is present."""
    credential: str = field(default="", kw_only=True)
    """The user's, if it stands among `tokens` in place of a seat's own."""


async def enter_match(
    server: ServerInfo,
    given: MatchArguments,
    keyboard: Keyboard,
    me: SignedIn | None = None,
    operator_key: str = "",
) -> MatchAccess:
    """The operator key goes no further than this client, so play shows only a seat's own view."""
    name, credential = given.name or "Guest", me.credential if me else ""
    async with AsyncClient(
        server.address,
        credentials=server.credentials,
        user_credential=credential,
        operator_key=operator_key,
    ) as client:
        if given.join is not None:
            challenged = _is_challenged(await _look_as_user(client, given.join, me), me)
            joined = await client.join_match(
                given.join, name, invite_code=given.invite, options=given.options
            )
            tokens = [credential or joined.token]
            return MatchAccess(joined.match, tokens, guest=not challenged, credential=credential)
        if given.resume is not None:
            if not os.environ.get(TOKEN_VARIABLE):
                seen = await _look_as_user(client, given.resume, me)
                if seen.HasField("seat"):
                    return MatchAccess(seen, [credential], credential=credential)
                if _is_challenged(seen, me):
                    raise click.ClickException("that is a challenge to you: --join or --decline it")
            tokens = await _read_tokens(keyboard)
            resumed = await client.get_match(given.resume, token=tokens[0])
            return MatchAccess(resumed.match, tokens)
        if given.watch is not None:
            watched = (await client.get_match(given.watch)).match
            # A user may chat as a spectator, but their credential would show them their own hand.
            if not credential or watched.HasField("seat"):
                return MatchAccess(watched)
            return MatchAccess(watched, [credential], credential=credential)
        if not given.game:
            known = printable(", ".join(ruleset.id for ruleset in server.rulesets))
            raise click.UsageError(f"say which GAME to play: {known}")
        ruleset = find_ruleset(server.rulesets, given.game)
        if given.daily:
            daily = await client.play_daily(ruleset.id)
            return MatchAccess(daily.match, [credential], credential=credential)
        if given.quick is not None:
            own = {k: v for k, v in given.options.items() if is_seat_option(ruleset, k)}
            found = await client.quick_match(
                given.quick,
                ruleset.id,
                name,
                seats=given.seats or 0,
                options={k: v for k, v in given.options.items() if k not in own},
                clock=given.clock,
                seat_options=own,
                while_present=True,
                settings=Settings(rated=True) if given.rated else None,
            )
            tokens = [credential or found.token]
            return MatchAccess(found.match, tokens, guest=True, quick=True, credential=credential)
        return await _create_match(client, ruleset, given, me)


async def _look_as_user(client: AsyncClient, match_id: str, me: SignedIn | None) -> Match:
    """Return an empty match if there is no user, or they may not see it."""
    if me:
        with suppress(PermissionDenied):
            return (await client.get_match(match_id)).match
    return Match()


def _is_challenged(match: Match, me: SignedIn | None) -> bool:
    return me is not None and any(p.reserved and p.user_id == me.user.id for p in match.players)


async def _create_match(
    client: AsyncClient, ruleset: Ruleset, given: MatchArguments, me: SignedIn | None
) -> MatchAccess:
    players = read_players(ruleset, given.players, given.seats or 0, given.name, as_user=bool(me))
    options = give_seat_options(ruleset, players, given.options)
    people = [player for player in players if player.name]
    if me and people:
        people[0].name, people[0].user_id = "", me.user.id
    made = await client.create_match(
        ruleset.id,
        players,
        options=options,
        seed=given.seed,
        clock=given.clock,
        settings=Settings(
            listed=given.listed,
            invite_only=given.invite_only,
            no_spectators=given.no_spectators,
            no_hints=given.no_hints,
            rated=given.rated,
        ),
    )
    if me and len(people) == 1:
        return MatchAccess(
            made.match,
            [me.credential],
            made.host_token,
            made.invite_codes,
            credential=me.credential,
        )
    # With no seat here, the host's token can watch even a match that has no spectators.
    tokens = [token for token in made.tokens if token] or [made.host_token]
    return MatchAccess(made.match, tokens, made.host_token, made.invite_codes)


async def _read_tokens(keyboard: Keyboard) -> list[str]:
    """Tokens never come as arguments, which anyone on the machine can read."""
    try:
        given = os.environ.get(TOKEN_VARIABLE) or await keyboard.secret("Your token: ")
    except EOFError:
        given = ""
    tokens = list(dict.fromkeys(given.replace(",", " ").split()))
    if not tokens or not all(map(is_printable, tokens)):
        raise click.ClickException(f"--resume needs your token, typed or in {TOKEN_VARIABLE}")
    return tokens
