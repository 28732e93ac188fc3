"""Connects to the database that a URL names, and speaks of it without its password."""

import asyncio
import os
import re
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import parse_qsl, unquote, unquote_plus, urlencode, urlsplit

import asyncpg

from turnhall_service.store.base import CannotOpen
from turnhall_service.store.postgres import parameters, pooler

TIME_LIMIT = 5.0
"""Seconds after which a call to the database is given up."""

_MALFORMED = (
    "the store's URL must look like postgresql://USER:PASSWORD@HOST:PORT/DATABASE?sslmode=MODE, "
    "with any of @ / ? # % & [ ] in a name or password percent-encoded"
)

# Whatever the server's defaults are, and whatever they are later changed to.
_SESSION = """
    SELECT set_config(
        'synchronous_commit',
        CASE current_setting('synchronous_commit')
            WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on'
        END,
        false
    );
    SET default_transaction_isolation = 'read committed';
    SET search_path = turnhall;
    SET statement_timeout = {milliseconds};
    SET idle_in_transaction_session_timeout = '60s';
    -- A listener that has stopped reading, or a replica that has vanished, is let go.
    SET tcp_user_timeout = '30s';
    SET tcp_keepalives_idle = '10s';
    -- Every statement has an index. A plan made while the tables were small must use it too.
    SET enable_seqscan = off;
    SET jit = off;
"""


class Database:
    def __init__(self, url: str, *, read_only: bool, time_limit: float = TIME_LIMIT) -> None:
        self.read_only = read_only
        self.time_limit = time_limit
        url = url.strip()
        try:
            parts = urlsplit(url)
            given = dict(parse_qsl(parts.query, strict_parsing=True))
        except ValueError:
            raise CannotOpen(_MALFORMED) from None
        # In a URL that is split in the wrong place, a piece of the password passes for a host.
        login, _, hosts = parts.netloc.rpartition("@")
        if (
            "://" not in url
            or "#" in url
            or "@" in login + parts.path + parts.query
            or not re.fullmatch(r"((\[[^]]+\]|[^:,]*)(:\d{1,5})?(,|$))*", hosts)
            or any(int(port) > 65535 for port in re.findall(r":(\d+)(?=,|$)", hosts))
        ):
            raise CannotOpen(_MALFORMED)
        written = [login.partition(":")[2], *re.findall("password=([^&]*)", parts.query)]
        spellings = {read(text) for text in written for read in (str, unquote, unquote_plus)}
        spellings.add(os.environ.get("PGPASSWORD", ""))
        self._passwords = sorted(filter(None, spellings), key=len, reverse=True)
        self.name = f"postgresql://{hosts}{self._hide(parts.path)}"
        timeout = parameters.connect_timeout(given.pop("connect_timeout", "0"))
        self._connect_limit = timeout or time_limit
        self._parameters = parameters.for_asyncpg(given)
        self._url = f"{url.partition('?')[0]}?{urlencode(self._parameters)}"

    async def connect(self) -> asyncpg.Connection:
        connection = await self._log_in()
        try:
            await self._set_up(connection)
        except BaseException:
            connection.terminate()
            raise
        return connection

    async def _log_in(self) -> asyncpg.Connection:
        return await asyncpg.connect(
            self._url,
            timeout=self._connect_limit,
            # A standby lags, so what it says is not fresh.
            target_session_attrs=None if self.read_only else "primary",  # type: ignore[arg-type]
            server_settings={"application_name": "turnhall"},
        )

    async def _set_up(self, connection: asyncpg.Connection) -> None:
        session = _SESSION.format(milliseconds=round(self.time_limit * 1000))
        if self.read_only:
            session += "SET default_transaction_read_only = on;"
        await connection.execute(session, timeout=self.time_limit)

    @asynccontextmanager
    async def one_connection(self) -> AsyncIterator[asyncpg.Connection]:
        """Lend a connection for one job. If the database fails, raise `CannotOpen`."""
        try:
            connection = await self._log_in()
        except TimeoutError:
            raise CannotOpen(
                f"the store {self.name} cannot be used: {_silent_for(self._connect_limit)}"
            ) from None
        except (ValueError, OverflowError, IndexError) as error:
            if isinstance(error, ssl.SSLError | asyncpg.ClientConfigurationError):
                raise self.cannot_open(error) from None
            raise CannotOpen(_MALFORMED) from None
        except Exception as error:
            raise self.cannot_open(error) from None
        try:
            async with asyncio.timeout(self._connect_limit + self.time_limit):
                shared = await pooler.shares_sessions(connection, self._log_in)
            if shared:
                raise CannotOpen(
                    f"the store {self.name} is behind a pooler in transaction or statement mode; "
                    "use the database's direct address, or a pool in session mode"
                )
            await self._set_up(connection)
            yield connection
        except (asyncpg.PostgresError, asyncpg.InterfaceError, ConnectionError, TimeoutError) as e:
            raise self.cannot_open(e) from None
        finally:
            connection.terminate()

    def cannot_open(self, error: BaseException) -> CannotOpen:
        cause = self.explain(error)
        if isinstance(error, FileNotFoundError):
            cause = "a socket, certificate or key that it needs is missing"
            if name := parameters.naming_no_file(self._parameters):
                cause = f"the file that `{name}` names in its URL is missing"
        elif cause.startswith("root certificate file"):
            cause += "; add sslrootcert=system or sslrootcert=FILE to its URL"
        elif isinstance(error, asyncpg.UndefinedObjectError) and any(
            f'"{name}"' in cause for name in self._parameters
        ):
            cause += "; remove it from the store's URL"
        return CannotOpen(f"the store {self.name} cannot be used: {cause}")

    def explain(self, error: BaseException) -> str:
        """Say in one line what went wrong."""
        if isinstance(error, TimeoutError):
            return _silent_for(self.time_limit)
        if isinstance(error, ssl.SSLCertVerificationError):
            text = f"its certificate is not trusted ({error.verify_message.rstrip('.')})"
        elif isinstance(error, ssl.SSLError):
            text = f"a certificate or key was not accepted ({error.reason or error.strerror})"
        elif isinstance(error, ConnectionRefusedError):
            text = "the connection was refused"
        elif isinstance(error, asyncpg.TargetServerAttributeNotMatched):
            text = "it is a standby, and a server needs the primary"
        else:
            # The later lines of a database's error may quote a row.
            text = str(error).partition("\n")[0] or type(error).__name__
        return self._hide(text)

    def _hide(self, text: str) -> str:
        for password in self._passwords:
            text = text.replace(password, "***")
        return text


def _silent_for(seconds: float) -> str:
    return f"it did not answer within {seconds:g} second{'' if seconds == 1 else 's'}"
