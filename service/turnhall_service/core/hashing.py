"""The hash that stands in the store for a secret, a request or an external id."""

import hashlib


def hashed(secret: str) -> str:
    """Hash a long random secret, which needs no salt and no stretching."""
    return digest(secret.encode())


def digest(data: bytes, key: bytes = b"") -> str:
    return hashlib.blake2s(data, digest_size=16, key=key).hexdigest()
