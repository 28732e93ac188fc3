"""The flags of `turnhall serve`, each with its variable."""

import re
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click

from turnhall_service.api.admission import Network
from turnhall_service.api.fields import SHORTEST_SECRET
from turnhall_service.cli.plugins import plugin_option, rules_timeout_option
from turnhall_service.cli.stores import store_option
from turnhall_service.config import Config, default_bot_workers
from turnhall_service.engine.engine import Isolate
from turnhall_service.fairness import Limits
from turnhall_service.transports.address import Address
from turnhall_service.transports.webhooks import read_secret

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def _flag(flag: str, *names: str, **settings: Any) -> Callable[[Any], Any]:
    variable = "TURNHALL_" + flag.removeprefix("--").upper().replace("-", "_")
    return click.option(
        flag, *names, envvar=variable, show_envvar=True, show_default=True, **settings
    )


class _Unsplit(click.types.StringParamType):
    """Text whose variable is one value. Click would cut it at each space."""

    def split_envvar_value(self, rv: str) -> list[str]:
        return [rv] if rv.strip() else []


def _list_flag(
    flag: str,
    name: str,
    read: Callable[[str], object],
    split: Callable[[str], list[str]] = str.split,
    **settings: Any,
) -> Callable[[Any], Any]:
    """Declare a flag that may be repeated, or given several values with commas between them."""

    def read_all(context: click.Context, _: click.Parameter, given: tuple[str, ...]) -> object:
        words = []
        for text in given:
            # A value with nothing in it is read too, so that an empty key is refused, not ignored.
            words += [word for part in text.split(",") for word in split(part)] or [text]
        try:
            return tuple(map(read, words))
        except ValueError as error:
            raise click.BadParameter(str(error)) from None

    return _flag(flag, name, type=_Unsplit(), multiple=True, callback=read_all, **settings)


def _keys_in(text: str) -> list[str]:
    """A key may be a phrase. Words that are each long enough to be a key are keys as well."""
    words = text.split()
    if all(len(word) >= SHORTEST_SECRET for word in words):
        return [*words, text.strip()] if len(words) > 1 else words
    return [text.strip()]


def _address_or_off(text: str) -> Address | None:
    return None if text.strip().lower() == "off" else Address.parse(text)


def _key(text: str) -> str:
    if len(text) < SHORTEST_SECRET or not text.isascii():
        raise ValueError(f"a key must be at least {SHORTEST_SECRET} ASCII characters long")
    return text


def _origin(text: str) -> str:
    """Return it as a browser would send it, because nothing else can ever match."""
    origin = text.lower().removesuffix("/")
    if origin == "*":
        return origin
    if "*" in origin:
        raise ValueError(f'{text!r} has a wildcard; name each origin in full, or give "*" for any')
    if not origin.isascii():
        raise ValueError(f"{text!r} is not ASCII; write its host as browsers send it, with xn--")
    parts = re.fullmatch(r"([a-z][a-z\d+.-]*)://([\w.-]+|\[[\da-f:]+\])(?::(\d{1,5}))?", origin)
    if not parts or int(parts[3] or 0) >= 2**16:
        raise ValueError(f"{text!r} is not an origin, such as https://example.com:8443")
    scheme, host, port = parts.groups()
    if not port or (scheme, int(port)) in (("http", 80), ("https", 443)):
        return f"{scheme}://{host}"
    return f"{scheme}://{host}:{int(port)}"


def _url(context: click.Context, parameter: click.Parameter, text: str | None) -> str | None:
    """The message leaves the URL out, since it may hold a secret."""
    if text is None:
        return None
    with suppress(ValueError):
        parts = urlsplit(text := text.strip())
        plain = text.isprintable() and " " not in text and "@" not in parts.netloc
        host = parts.hostname and parts.netloc.encode("idna")
        if plain and parts.scheme in ("http", "https") and host and parts.port != 0:
            return text
    raise click.BadParameter("it must look like https://example.com/path, with no password")


def _network(text: str) -> Network:
    return ip_network(text, strict=False)


_FLAGS = [
    _flag(
        "--listen",
        metavar="HOST:PORT",
        type=Address.parse,
        default="127.0.0.1:50051",
        help="The gRPC port.",
    ),
    _flag(
        "--http",
        metavar="HOST:PORT",
        type=_address_or_off,
        default="127.0.0.1:8080",
        help='The port for Connect, gRPC-Web, JSON, the web page and probes, or "off".',
    ),
    store_option,
    plugin_option,
    _flag(
        "--isolate",
        type=click.Choice(Isolate, case_sensitive=False),
        default="plugins",
        help="Whose rules run in worker processes: all but the two built-in games', all, or none.",
    ),
    rules_timeout_option,
    _list_flag(
        "--allow-origin",
        "allowed_origins",
        _origin,
        metavar="ORIGIN",
        help='Let pages of this origin, or of any for "*", call the HTTP port. May be repeated.',
    ),
    _list_flag(
        "--operator-key",
        "operator_keys",
        _key,
        _keys_in,
        metavar="KEY",
        help="A secret that acts as any host or seat. Give two to rotate. Prefer the variable.",
    ),
    _flag("--open-lobby", is_flag=True, help="Let anyone create and list matches, despite a key."),
    _flag(
        "--jwks-url",
        metavar="URL",
        callback=_url,
        help="Take JWTs of your app's sign-in, whose public keys are here. Needs an operator key.",
    ),
    _flag("--jwt-issuer", metavar="ISSUER", help="The `iss` that those JWTs must have."),
    _flag("--jwt-audience", metavar="AUDIENCE", help="The `aud` that they must have."),
    _flag(
        "--rankings-need-sign-in",
        is_flag=True,
        help="Keep guests out of rated matches and the daily deal.",
    ),
    _flag(
        "--webhook-url",
        metavar="URL",
        callback=_url,
        help="Post each challenge, start, turn, offer and result here.",
    ),
    _list_flag(
        "--webhook-secret",
        "webhook_secrets",
        read_secret,
        metavar="SECRET",
        help="Signs those posts, as whsec_BASE64. Give two to rotate. Prefer the variable.",
    ),
    _flag("--tls-cert", type=_FILE, help="Serve TLS on both ports with this PEM certificate."),
    _flag("--tls-key", type=_FILE, help="The certificate's key."),
    _flag(
        "--rate-limits",
        type=click.Choice(["on", "off"], case_sensitive=False),
        default="on",
        help="Whether each seat, address and operator has its own limits and quotas.",
    ),
    _list_flag(
        "--trusted-proxy",
        "trusted_proxies",
        _network,
        metavar="NETWORK",
        help="Believe X-Forwarded-For from these addresses. May be repeated.",
    ),
    _flag(
        "--match-quota",
        metavar="MATCHES",
        type=click.IntRange(1),
        default=Limits.match_quota,
        help="How many new matches each address may make in an hour.",
    ),
    _flag(
        "--storage-quota",
        metavar="MIB",
        type=click.IntRange(1),
        default=Limits.storage_quota,
        help="How much each address may store in an hour, by creating and importing matches.",
    ),
    _flag(
        "--max-watchers",
        type=click.IntRange(1),
        default=Limits.watchers,
        help="How many streams and long polls may be open.",
    ),
    _flag(
        "--bot-workers",
        type=click.IntRange(1, 256),
        default=default_bot_workers(),
        help="How many processes bots think in.",
    ),
    _flag(
        "--bot-queue",
        type=click.IntRange(0),
        default=Config.bot_queue,
        help="How many hints may wait for a worker.",
    ),
    _flag(
        "--expire-after",
        metavar="DAYS",
        type=click.FloatRange(0, 100_000, min_open=True),
        help="Delete matches that have not changed for this long, unless a clock runs.",
    ),
    _flag(
        "--drain",
        metavar="SECONDS",
        type=click.FloatRange(0),
        default=0,
        help="After SIGTERM, report not ready but serve on for this long.",
    ),
    _flag(
        "--max-connection-age",
        metavar="SECONDS",
        type=click.IntRange(0, 1_000_000),
        default=0,
        help="Ask gRPC clients to connect anew after this long. 0 is never.",
    ),
    _flag(
        "--log-level",
        type=click.Choice(["debug", "info", "warning", "error"], case_sensitive=False),
        default="info",
        help="The least that is logged. Debug adds each refusal.",
    ),
]


def serve_flags(function: Callable[..., None]) -> Callable[..., None]:
    for flag in reversed(_FLAGS):
        function = flag(function)
    return function
