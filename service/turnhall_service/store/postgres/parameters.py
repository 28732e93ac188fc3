"""Turns the parameters of a URL that was written for libpq into those that asyncpg takes.

asyncpg sends a parameter that it does not know to the database, as a session setting.
"""

import os
import ssl
from pathlib import Path

from turnhall_service.store.base import CannotOpen

# Turnhall pings and limits every call itself, and the rest change nothing that it relies on.
_HARMLESS = {
    "fallback_application_name",
    "gssdelegation",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "load_balance_hosts",
    "max_protocol_version",
    "min_protocol_version",
    "sslcertmode",
    "sslcompression",
    "sslkeylogfile",
    "sslsni",
    "tcp_user_timeout",
}

# Each guards against a false server, as verify-full does. These are its values that demand nothing.
_GUARDS = {
    "channel_binding": {"disable", "prefer"},
    "gssencmode": {"disable", "prefer"},
    "require_auth": set(),
}

_ADVICE = {
    "hostaddr": "give the address as the URL's host",
    "requirepeer": "keep the socket in a folder that only the database's user can write to",
    "sslcrldir": "put the lists in one file, and name it in `sslcrl`",
}


def for_asyncpg(given: dict[str, str]) -> dict[str, str]:
    """Raise `CannotOpen` if the connection would be less safe than the URL asks."""
    kept = {name: value for name, value in given.items() if name not in _HARMLESS}
    # Older spellings of sslmode=require.
    for name, off in (("ssl", "false"), ("requiressl", "0")):
        if kept.pop(name, off) != off:
            kept.setdefault("sslmode", os.environ.get("PGSSLMODE", "require"))
            if kept["sslmode"] in ("disable", "allow", "prefer"):
                kept["sslmode"] = "require"
    if kept.get("sslrootcert", os.environ.get("PGSSLROOTCERT")) == "system":
        # Anybody can get a certificate from a public authority, so only its name proves anything.
        kept |= {"sslrootcert": _system_authorities(), "sslmode": "verify-full"}

    verified = kept.get("sslmode", os.environ.get("PGSSLMODE")) == "verify-full"
    for name, lenient in _GUARDS.items():
        if name in kept and kept.pop(name) not in lenient and not verified:
            raise _cannot_honour(
                name,
                "have the server's certificate checked instead, with sslmode=verify-full and "
                "sslrootcert=system or sslrootcert=FILE",
            )
    for name, advice in _ADVICE.items():
        if name in kept:
            raise _cannot_honour(name, f"remove it, and {advice}")
    return kept


def connect_timeout(text: str) -> int | None:
    """Return the seconds, or `None` for what libpq takes as no limit."""
    try:
        return seconds if (seconds := int(text)) > 0 else None
    except ValueError:
        raise CannotOpen("`connect_timeout` in the store's URL must be whole seconds") from None


def naming_no_file(given: dict[str, str]) -> str | None:
    """Return the first parameter whose file is not there."""
    names = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
    return next((name for name in names if name in given and not Path(given[name]).exists()), None)


def _system_authorities() -> str:
    if path := ssl.get_default_verify_paths().cafile:
        return path
    raise CannotOpen(
        "sslrootcert=system needs this system's file of certificate authorities, and there is "
        "none; install it, or name one in SSL_CERT_FILE"
    )


def _cannot_honour(name: str, advice: str) -> CannotOpen:
    return CannotOpen(
        f"Turnhall cannot honour `{name}` in the store's URL, and to ignore it is unsafe; {advice}"
    )
