"""Users, their keys, their blocks and their bans."""

from msgspec.structs import replace

from turnhall.v1 import user_pb2 as pb
from turnhall_service.api import fields, updates
from turnhall_service.api.audit import audit_found
from turnhall_service.api.call import Call
from turnhall_service.core.names import LONGEST_ID
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.core.users import User
from turnhall_service.fairness import ACCOUNT
from turnhall_service.people import guests
from turnhall_service.people.directory import no_such_user, until_no_conflict

MOST_BLOCKED = 500


async def create_guest(call: Call, request: pb.CreateGuestRequest) -> pb.CreateGuestResponse:
    name, once = fields.name_of(request.name), fields.secret_request_of(request)
    user, key = await guests.create_guest(call.directory, name, once, ACCOUNT.get().pay_for_guest)
    return pb.CreateGuestResponse(user=user_message(user), key=key)


async def get_user(call: Call, request: pb.GetUserRequest) -> pb.GetUserResponse:
    user = await _named(call, request.user_id, request.external_id, "GetUser without an id")
    # Of an external id that is banned but is no user, the operator is shown only that.
    if not (user.active or user.banned):
        raise no_such_user()
    return pb.GetUserResponse(user=user_message(user, private=call.speaks_for(user.user_id)))


async def rename_user(call: Call, request: pb.RenameUserRequest) -> pb.RenameUserResponse:
    own_id, name = call.user("renaming").user_id, fields.name_of(request.name)
    renamed = await call.directory.change(own_id, lambda user: replace(user, name=name))
    return pb.RenameUserResponse(user=user_message(renamed))


async def create_link(call: Call, request: pb.CreateLinkRequest) -> pb.CreateLinkResponse:
    guest, now = call.user("a link"), call.clock.now().time
    code, expire_time = await guests.create_link(call.directory, guest, now)
    return pb.CreateLinkResponse(code=code, expire_time=updates.timestamp(expire_time))


async def redeem_link(call: Call, request: pb.RedeemLinkRequest) -> pb.RedeemLinkResponse:
    once, now = fields.secret_request_of(request), call.clock.now().time
    user, key = await guests.redeem_link(call.directory, request.code, once, now)
    return pb.RedeemLinkResponse(user=user_message(user), key=key)


async def revoke_keys(call: Call, request: pb.RevokeKeysRequest) -> pb.RevokeKeysResponse:
    user_id = request.user_id or call.user("revoking keys").user_id
    _check_speaks_for(call, user_id, "revoke their keys")
    await call.directory.change(
        user_id, lambda user: guests.without_keys(user, call.credential_hash)
    )
    return pb.RevokeKeysResponse()


async def block_user(call: Call, request: pb.BlockUserRequest) -> pb.BlockUserResponse:
    own_id = call.user("blocking").user_id
    if request.user_id in ("", own_id):
        raise fields.bad("the request needs the user_id of somebody else")
    await call.directory.existing(request.user_id)

    def blocking(user: User) -> User:
        blocked = tuple(dict.fromkeys([*user.blocked, request.user_id]))
        if len(blocked) > MOST_BLOCKED:
            raise Refusal(Reason.LIMIT_REACHED, f"a user can block at most {MOST_BLOCKED} others")
        return replace(user, blocked=blocked)

    return pb.BlockUserResponse(user=user_message(await call.directory.change(own_id, blocking)))


async def unblock_user(call: Call, request: pb.UnblockUserRequest) -> pb.UnblockUserResponse:
    def unblocking(user: User) -> User:
        return replace(
            user, blocked=tuple(each for each in user.blocked if each != request.user_id)
        )

    own_id = call.user("unblocking").user_id
    return pb.UnblockUserResponse(
        user=user_message(await call.directory.change(own_id, unblocking))
    )


async def forget_user(call: Call, request: pb.ForgetUserRequest) -> pb.ForgetUserResponse:
    user_id = request.user_id
    if not request.external_id:
        user_id = user_id or call.user("ForgetUser without an id").user_id
        _check_speaks_for(call, user_id, "have them forgotten")
    await call.forgetter.forget(
        lambda: _audited(call, user_id, request.external_id, "forgetting"), call.credential_hash
    )
    return pb.ForgetUserResponse()


async def ban_user(call: Call, request: pb.BanUserRequest) -> pb.BanUserResponse:
    await _set_banned(call, request.user_id, request.external_id, True)
    return pb.BanUserResponse()


async def unban_user(call: Call, request: pb.UnbanUserRequest) -> pb.UnbanUserResponse:
    await _set_banned(call, request.user_id, request.external_id, False)
    return pb.UnbanUserResponse()


async def _set_banned(call: Call, user_id: str, external_id: str, banned: bool) -> None:
    call.policy.check_operator(call.caller, "a ban")
    if not (user_id or external_id):
        raise fields.bad("the request needs a user_id or an external_id")

    async def attempt() -> User:
        user = await _audited(call, user_id, external_id, "a ban")
        if user.banned == banned:
            return user
        # Of somebody who is no user, only the fingerprint is kept.
        kept = user.external_id if user.active or user.forgetting else ""
        changed = replace(
            user, external_id=kept, banned=banned, revocations=user.revocations + banned
        )
        return await call.directory.save(changed)

    await until_no_conflict(attempt)


async def _audited(call: Call, user_id: str, external_id: str, to: str) -> User:
    user = await _named(call, user_id, external_id, to)
    if external_id:
        audit_found(user.user_id)
    return user


async def _named(call: Call, user_id: str, external_id: str, to: str) -> User:
    """Return whom a request names. For an external id, that may be somebody who is no user."""
    if external_id:
        call.policy.check_operator(call.caller, "naming a user by external id")
        if user_id:
            raise fields.bad("give a user_id or an external_id, and not both")
        fields.text(external_id, "an external id", LONGEST_ID)
        return replace(await call.directory.by_external_id(external_id), external_id=external_id)
    return await call.directory.existing(user_id) if user_id else call.user(to)


def _check_speaks_for(call: Call, user_id: str, to: str) -> None:
    if not call.speaks_for(user_id):
        call.user("this")
        raise Refusal(Reason.OTHER_USER, f"only that user or the operator may {to}")


def user_message(user: User, private: bool = True) -> pb.User:
    return pb.User(
        id=user.user_id,
        name=user.name,
        guest=not user.external_id,
        external_id=user.external_id if private else "",
        blocked_user_ids=user.blocked if private else (),
        banned=private and user.banned,
    )
