"""`turnhall serve`."""

import asyncio
import gc
import resource
import signal
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
import structlog
import uvloop

from turnhall_service.api.admission import Network, Policy
from turnhall_service.cli.serve_flags import serve_flags
from turnhall_service.config import Config
from turnhall_service.engine.template import CannotStart
from turnhall_service.fairness import Limits
from turnhall_service.logs import configure_logs
from turnhall_service.people.credentials import SignInSettings
from turnhall_service.server import running
from turnhall_service.store.base import CannotOpen
from turnhall_service.transports.address import CannotListen
from turnhall_service.transports.tls import Tls
from turnhall_service.transports.webhooks import WebhookSettings

logger = structlog.get_logger()


@click.command("serve")
@serve_flags
def command(
    operator_keys: tuple[str, ...],
    open_lobby: bool,
    trusted_proxies: tuple[Network, ...],
    jwks_url: str | None,
    jwt_issuer: str | None,
    jwt_audience: str | None,
    rankings_need_sign_in: bool,
    webhook_url: str | None,
    webhook_secrets: tuple[bytes, ...],
    tls_cert: Path | None,
    tls_key: Path | None,
    rate_limits: str,
    match_quota: int,
    storage_quota: int,
    max_watchers: int,
    drain: float,
    log_level: str,
    **others: Any,
) -> None:
    """Run the service until it gets SIGTERM or Ctrl-C."""
    if bool(tls_cert) != bool(tls_key):
        raise click.UsageError("give both --tls-cert and --tls-key, or neither")
    if bool(webhook_url) != bool(webhook_secrets):
        raise click.UsageError("give both --webhook-url and --webhook-secret, or neither")
    config = Config(
        tls=Tls(tls_cert, tls_key) if tls_cert and tls_key else None,
        policy=Policy(operator_keys, open_lobby, trusted_proxies, rankings_need_sign_in),
        webhooks=WebhookSettings(webhook_url, webhook_secrets) if webhook_url else None,
        sign_in=_sign_in(jwks_url, jwt_issuer, jwt_audience, bool(operator_keys)),
        limits=Limits(
            per_caller=rate_limits == "on",
            match_quota=match_quota,
            storage_quota=storage_quota,
            watchers=max_watchers,
        ),
        **others,
    )
    configure_logs(log_level)
    _allow_many_connections()
    try:
        uvloop.run(_serve(config, drain))
    except (CannotOpen, CannotListen, CannotStart) as error:
        raise click.ClickException(str(error)) from None


def _sign_in(
    url: str | None, issuer: str | None, audience: str | None, has_key: bool
) -> SignInSettings | None:
    if not (url or issuer or audience):
        return None
    if not (url and issuer and audience):
        raise click.UsageError("give all of --jwks-url, --jwt-issuer and --jwt-audience, or none")
    if not has_key:
        raise click.UsageError(
            "--jwks-url needs an operator key, since without one anybody can set an external id; "
            "set TURNHALL_OPERATOR_KEY"
        )
    return SignInSettings(url, issuer, audience)


def _allow_many_connections() -> None:
    """The usual soft limit of 1,024 open files would be the limit on watchers."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def _calm_collector() -> None:
    """Keep its usual pauses short, and its walks over every module and cached match rare."""
    gc.freeze()
    gc.set_threshold(10_000, 2, 100)


async def _serve(config: Config, drain: float) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with running(config) as server:
        _calm_collector()
        logger.info(
            "serving",
            grpc=str(server.grpc),
            http=server.http and f"{'https' if config.tls else 'http'}://{server.http}",
            rulesets=len(list(server.engine.rulesets)),
        )
        await stop.wait()
        logger.info("stopping")
        server.readiness.drain()
        await asyncio.sleep(drain)
    logger.info("stopped")
