"""Reads who is to sit in a seat, and checks that the caller may put them there."""

import dataclasses
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from turnhall.v1 import match_pb2 as pb
from turnhall_service.api import fields
from turnhall_service.api.call import Call
from turnhall_service.core.creation import Plan, as_rated
from turnhall_service.core.log import Player
from turnhall_service.core.names import LONGEST_ID
from turnhall_service.core.position import Description
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.core.users import person_key, same_person
from turnhall_service.fairness import ACCOUNT


def caller_as_player(call: Call, name: str, external_id: str, options: Mapping[str, str]) -> Player:
    """Return whoever asks for a seat for themself."""
    if (user := call.caller.user) is None:
        return _person(call, name, external_id, options)
    if external_id not in ("", user.external_id):
        raise Refusal(Reason.OTHER_USER, "a user takes a seat as themself: send no external id")
    return replace(user.player, options=_options(options))


def host_of(call: Call) -> Player | None:
    user = call.caller.user
    return replace(user.player, name="") if user else None


async def players_of(
    call: Call, given: Sequence[pb.Player], rules: Description, rated: bool = False
) -> list[Player]:
    """Return the seats of a new match."""
    players = [await _player(call, each, rules) for each in given]
    keys = [person_key(each) for each in players]
    users = (
        each for each in players if each.user_id or each.reserved or (rated and each.external_id)
    )
    if any(keys.count(person_key(each)) > 1 for each in users):
        raise _bad_players("a user can have only one seat, so nobody can challenge themself")
    if any(each.reserved for each in players) and not call.caller.operator:
        challenger = call.user("a challenge")
        own = [n for n, each in enumerate(players) if each.person and same_person(each, challenger)]
        if not own:
            raise _bad_players("whoever makes a challenge must play: give a seat your own user_id")
        ACCOUNT.get().pay_for_challenge(challenger.user_id)
        players = [
            replace(each, named_by=own[0]) if each.reserved and not each.user_id else each
            for each in players
        ]
    return players


async def ranked(call: Call, player: Player) -> Player:
    """Return a player for a match that goes on a leaderboard, who must be a user."""
    if call.caller.operator and player.external_id and player.seated and not player.user_id:
        # The operator vouches for them, as a JWT would.
        user = await call.directory.sign_in(player.external_id, player.name)
        player = replace(player, user_id=user.user_id, revocations=user.revocations)
    if player.seated and not player.user_id:
        what = "a bot" if player.bot else "an anonymous seat: send a user's credential"
        raise _bad_players(f"a rated match is among users, and cannot have {what}")
    if player.user_id and not player.external_id and call.policy.rankings_need_sign_in:
        why = "on this service a guest cannot play a rated match or a daily deal; sign in first"
        raise Refusal(Reason.SIGN_IN_REQUIRED, why)
    return player


async def with_terms(call: Call, plan: Plan) -> Plan:
    """Hold a plan that asks to be rated to what that takes."""
    if not plan.settings.rated:
        return plan
    plan = as_rated(plan)
    return dataclasses.replace(plan, players=[await ranked(call, each) for each in plan.players])


async def _player(call: Call, given: pb.Player, rules: Description) -> Player:
    if given.bot:
        if given.external_id or given.user_id:
            raise _bad_players("an external id goes with a name, and no id with a bot")
        name = fields.name_of(given.name) if given.name.strip(" ") else ""
        return Player(name=name, bot=rules.bot_named(given.bot), options=_options(given.options))
    if given.user_id:
        player = await _user(call, given)
    elif given.name:
        player = _person(call, given.name, given.external_id, given.options)
    else:
        player = await _by_external_id(call, given) if given.external_id else Player()
    if given.options and not player.seated:
        raise _bad_players(
            "an open seat has no options, nor has a reserved one: its player chooses"
        )
    return player


async def _user(call: Call, given: pb.Player) -> Player:
    caller = call.caller
    if caller.user and caller.user.user_id == given.user_id:
        return caller_as_player(call, given.name, given.external_id, given.options)
    if not caller.operator:
        call.user("a challenge")
    user = await call.directory.existing(given.user_id)
    if given.external_id:
        raise _bad_players("give a seat a user_id or an external id, and not both")
    if caller.operator and given.name:
        return replace(user.player, options=_options(given.options))
    _check_not_blocked(call, user.blocked)
    return replace(user.player, reserved=True)


async def _by_external_id(call: Call, given: pb.Player) -> Player:
    """The seat shows no name until it is accepted, so that it tells nobody whose id this is."""
    user, external_id = (
        call.caller.user,
        fields.text(given.external_id, "an external id", LONGEST_ID),
    )
    if not (call.caller.operator or (user and user.external_id)):
        raise _bad_players(
            "an external id goes with a name; only the operator, or a user who has signed in "
            "with a JWT, may reserve a seat by one"
        )
    if user and user.external_id == external_id:
        return caller_as_player(call, "", "", given.options)
    _check_not_blocked(call, (await call.directory.by_external_id(external_id)).blocked)
    return Player(external_id=external_id, reserved=True)


def _check_not_blocked(call: Call, blocked: Sequence[str]) -> None:
    if call.caller.user and call.caller.user.user_id in blocked:
        raise Refusal(Reason.BLOCKED, "this user does not take challenges from you")


def _person(call: Call, name: str, external_id: str, options: Mapping[str, str]) -> Player:
    # Otherwise anyone could pose as one of the app's users.
    if external_id and call.policy.operator_keys:
        call.policy.check_operator(call.caller, "setting an external id")
    return Player(
        name=fields.name_of(name),
        external_id=fields.text(external_id, "an external id", LONGEST_ID),
        options=_options(options),
    )


def _options(given: Mapping[str, str]) -> dict[str, str]:
    return fields.values(given, "a player's options")


def _bad_players(why: str) -> Refusal:
    return Refusal(Reason.BAD_PLAYERS, why)
