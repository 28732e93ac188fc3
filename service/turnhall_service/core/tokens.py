"""Tokens and request ids. The store keeps only their hashes, so a copy of it seats nobody."""

import hashlib
import hmac
from dataclasses import dataclass, field

from turnhall_service.core.log import Receipt


def hashed(secret: str) -> str:
    """Hash a long random secret, which needs no salt and no stretching."""
    return _digest(secret.encode())


@dataclass(frozen=True, slots=True)
class Mint:
    """Derives a match's tokens from a request id, so that a repeat can be given them again."""

    request_id: str = field(repr=False)
    salt: str

    def seat_token(self, seat: int, revision: int) -> str:
        return self._derive("seat", seat, revision)

    def host_token(self) -> str:
        return self._derive("host")

    def invite_code(self, seat: int) -> str:
        return self._derive("invite", seat)

    def _derive(self, kind: str, *numbers: int) -> str:
        about = ":".join([self.salt, kind, *map(str, numbers)])
        digest = hmac.digest(self.request_id.encode(), about.encode(), "sha256")
        return f"{kind}_{digest[:16].hex()}"


@dataclass(frozen=True, slots=True)
class Request:
    """A request's id, and the bytes that tell it from another with the same id."""

    id: str = field(repr=False)
    content: bytes = field(repr=False)
    store_wide: bool = False
    """Whether the id must be found without a match id, as that of a create must."""

    def receipt(self, scope: str = "") -> Receipt:
        scope = "" if self.store_wide else scope
        return Receipt(hashed(f"{scope}\n{self.id}"), _digest(self.content))


def _digest(data: bytes) -> str:
    return hashlib.blake2s(data, digest_size=16).hexdigest()
