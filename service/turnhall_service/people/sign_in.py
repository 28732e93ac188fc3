"""Checks the JWTs of an app's own sign-in, against keys that are fetched in the background."""

import asyncio
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

import jwt
import structlog

from turnhall_ruleset.hosting import is_printable, quoted
from turnhall_service.concurrency import SingleFlight
from turnhall_service.core.hashing import hashed
from turnhall_service.core.names import LONGEST_ID, tidied_name
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.fairness import Buckets
from turnhall_service.people.credentials import Claims, SignInSettings

REFRESH_EVERY = 60.0
_FETCH_SECONDS = 3.0
_CLOCK_SKEW = 30
"""The seconds by which a JWT may seem to come from the future. Its expiry gets no such grace."""
_MOST_REMEMBERED = 20_000

logger = structlog.get_logger()


class SignIn:
    def __init__(self, settings: SignInSettings) -> None:
        self._settings = settings
        self._client = jwt.PyJWKClient(
            settings.jwks_url, cache_jwk_set=False, timeout=_FETCH_SECONDS
        )
        self._published: object = None
        self._keys: list[jwt.PyJWK] = []
        self._failure = ""
        self._fetches: SingleFlight[None] = SingleFlight()
        # Anybody can send a JWT with an unknown key id, and must not flood the key server by it.
        self._early_fetches = Buckets(1 / 10, 30, "", time.monotonic)
        self._verified: dict[str, Claims] = {}

    async def keep_keys_fresh(self) -> None:
        while True:
            await self._fetches.run(self._fetch)
            await asyncio.sleep(REFRESH_EVERY if self._keys else 2)

    async def claims_of(self, token: str) -> Claims:
        """Only a JWT whose key is not known waits for the key server."""
        if (claims := self._verified.get(token_hash := hashed(token))) is None:
            claims = self._verified[token_hash] = await self._verify(token)
            if len(self._verified) > _MOST_REMEMBERED:
                self._verified.clear()
        if claims.expires <= time.time():
            raise _expired()
        return claims

    async def _verify(self, token: str) -> Claims:
        try:
            header = jwt.get_unverified_header(token)
        except (jwt.PyJWTError, RecursionError):
            raise _invalid("cannot be read; a credential is a JWT or a guest's key") from None
        algorithm = str(header.get("alg"))
        if algorithm.lower() == "none":
            raise _invalid("is unsigned")
        if algorithm.startswith("HS"):
            raise _invalid(f"uses the algorithm {quoted(algorithm)}, and not a public key")
        if (found := self._decode(token, header)) is None:
            with suppress(Refusal):
                if not self._fetches.busy:
                    self._early_fetches.spend("", 1)
                await self._fetches.run(self._fetch)
            found = self._decode(token, header)
        if found is not None:
            return _claims(found)
        if not self._keys:
            why = "the keys of the app's sign-in cannot be fetched; the server's log has the cause"
            raise Refusal(Reason.SIGN_IN_UNAVAILABLE, why)
        stale = ", as far as is known while its key server cannot be reached" * bool(self._failure)
        raise _invalid(f"has a signature that is not by a key of the app's sign-in{stale}")

    def _decode(self, token: str, header: dict[str, Any]) -> dict[str, Any] | None:
        """Return `None` if no known key signed it."""
        named = [key for key in self._keys if header.get("kid") in (None, key.key_id)]
        fitting = [key for key in named if key.algorithm_name == header.get("alg")]
        if named and not fitting and "kid" in header:
            raise _invalid(f"must use its key's algorithm, which is {named[0].algorithm_name}")
        for key in fitting:
            try:
                return jwt.decode(
                    token,
                    key,
                    algorithms=[key.algorithm_name],
                    issuer=self._settings.issuer,
                    audience=self._settings.audience,
                    leeway=_CLOCK_SKEW,
                    options={"require": ["exp", "sub"]},
                )
            except jwt.InvalidSignatureError:
                continue
            except (jwt.PyJWTError, TypeError, OverflowError) as error:
                raise _explained(error) from None
        return None

    async def _fetch(self) -> None:
        """The keys that are known stay in use until the key server gives others."""
        try:
            async with asyncio.timeout(_FETCH_SECONDS):
                published = await self._download()
            if published != self._published:
                self._keys, self._published = _public_keys(published), published
                self._verified.clear()
                logger.info("sign-in keys fetched", keys=len(self._keys))
            self._failure = ""
        except Exception as error:
            if (cause := str(error) or type(error).__name__) != self._failure:
                logger.warning("sign-in keys cannot be fetched", cause=cause)
            self._failure = cause

    def _download(self) -> asyncio.Future[Any]:
        """Use a thread that nothing waits for, since a key server may trickle for ever."""
        result: Future[Any] = Future()

        def run() -> None:
            if result.set_running_or_notify_cancel():
                try:
                    result.set_result(self._client.fetch_data())
                except Exception as error:
                    result.set_exception(error)

        threading.Thread(target=run, name="jwks", daemon=True).start()
        return asyncio.wrap_future(result)


def _public_keys(published: Any) -> list[jwt.PyJWK]:
    """A shared secret that is published would let anybody sign."""
    keys = jwt.PyJWKSet.from_dict(published).keys
    usable = [key for key in keys if key.key_type != "oct" and key.public_key_use in (None, "sig")]
    if not usable:
        raise ValueError("the key server gives no public key for signatures")
    return usable


def _claims(found: dict[str, Any]) -> Claims:
    subject, name, issued = found["sub"], found.get("name"), found.get("iat")
    if not (0 < len(subject) <= LONGEST_ID and is_printable(subject)):
        raise _invalid(f"must have a sub of 1 to {LONGEST_ID} characters, with no control codes")
    return Claims(
        external_id=subject,
        name=(tidied_name(name) if isinstance(name, str) else "") or "Player",
        issued=None if issued is None else int(issued),
        expires=float(found["exp"]),
    )


def _explained(error: Exception) -> Refusal:
    match error:
        case jwt.ExpiredSignatureError():
            return _expired()
        case jwt.InvalidIssuerError():
            return _invalid("is from another issuer")
        case jwt.InvalidAudienceError():
            return _invalid("is meant for another audience")
        case jwt.ImmatureSignatureError():
            return _invalid("is not valid yet")
        case jwt.MissingRequiredClaimError():
            meant = {"iss": ", for its issuer", "aud": ", for its audience"}.get(error.claim, "")
            return _invalid(f"lacks the claim {error.claim}{meant}")
    return _invalid(f"is malformed: {error}")


def _invalid(why: str) -> Refusal:
    return Refusal(Reason.CREDENTIAL_INVALID, f"the JWT {why}")


def _expired() -> Refusal:
    return Refusal(Reason.CREDENTIAL_EXPIRED, "the JWT has expired; send a fresh one")
