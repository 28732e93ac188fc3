"""Users. The caller is the one whose `user_credential` the client was given."""

from turnhall._plans import Call, new_id
from turnhall.v1 import user_pb2


def create_guest(name: str, *, request_id: str = "") -> Call[user_pb2.CreateGuestResponse]:
    """Make a user who needs no sign-in. The answer's `key` is their `user_credential`."""
    request = user_pb2.CreateGuestRequest(name=name, request_id=request_id or new_id())
    return Call(request, user_pb2.CreateGuestResponse, anonymous=True)


def get_user(user_id: str = "", *, external_id: str = "") -> Call[user_pb2.GetUserResponse]:
    """Fetch the caller, or another user."""
    request = user_pb2.GetUserRequest(user_id=user_id, external_id=external_id)
    return Call(request, user_pb2.GetUserResponse)


def rename_user(name: str) -> Call[user_pb2.RenameUserResponse]:
    """Change the caller's name."""
    return Call(user_pb2.RenameUserRequest(name=name), user_pb2.RenameUserResponse)


def create_link() -> Call[user_pb2.CreateLinkResponse]:
    """Make a short-lived code with which another device can become the calling guest."""
    return Call(user_pb2.CreateLinkRequest(), user_pb2.CreateLinkResponse)


def redeem_link(code: str, *, request_id: str = "") -> Call[user_pb2.RedeemLinkResponse]:
    """Trade a link's code for a key of the guest who made it."""
    request = user_pb2.RedeemLinkRequest(code=code, request_id=request_id or new_id())
    return Call(request, user_pb2.RedeemLinkResponse, anonymous=True)


def revoke_keys(user_id: str = "") -> Call[user_pb2.RevokeKeysResponse]:
    """End a user's seat tokens, and every key but the one that makes this call."""
    return Call(user_pb2.RevokeKeysRequest(user_id=user_id), user_pb2.RevokeKeysResponse)


def block_user(user_id: str) -> Call[user_pb2.BlockUserResponse]:
    """Stop another user's challenges and messages."""
    return Call(user_pb2.BlockUserRequest(user_id=user_id), user_pb2.BlockUserResponse)


def unblock_user(user_id: str) -> Call[user_pb2.UnblockUserResponse]:
    """Let them through again."""
    return Call(user_pb2.UnblockUserRequest(user_id=user_id), user_pb2.UnblockUserResponse)


def forget_user(user_id: str = "", *, external_id: str = "") -> Call[user_pb2.ForgetUserResponse]:
    """Erase the caller or, for the operator, anybody."""
    request = user_pb2.ForgetUserRequest(user_id=user_id, external_id=external_id)
    done_if = ("CREDENTIAL_INVALID", "USER_NOT_FOUND")
    return Call(request, user_pb2.ForgetUserResponse, done_if=done_if)


def ban_user(user_id: str = "", *, external_id: str = "") -> Call[user_pb2.BanUserResponse]:
    """For the operator: refuse a user's credentials, and end their seat tokens."""
    request = user_pb2.BanUserRequest(user_id=user_id, external_id=external_id)
    return Call(request, user_pb2.BanUserResponse)


def unban_user(user_id: str = "", *, external_id: str = "") -> Call[user_pb2.UnbanUserResponse]:
    """For the operator: lift a ban."""
    request = user_pb2.UnbanUserRequest(user_id=user_id, external_id=external_id)
    return Call(request, user_pb2.UnbanUserResponse)
