"""A store that cannot be used stops start-up with one sentence, which hides the password."""

import asyncio
import socket
import subprocess
import sys
from urllib.parse import quote

import pytest
import trustme

from tests.store.relay import Relay
from tests.store.samples import found, new
from tests.support.postgres import PASSWORD, Cluster
from turnhall_service.store.base import CannotOpen
from turnhall_service.store.opening import open_store
from turnhall_service.store.postgres import PostgresStore, schema


async def refusal(place, **settings):
    with pytest.raises(CannotOpen) as raised:
        await open_store(place, **settings)
    sentence = str(raised.value)
    assert "\n" not in sentence
    assert not any(piece in sentence for piece in ("hunter", "s3cret", PASSWORD))
    return sentence


@pytest.fixture
def closed_port():
    """A port that is ours, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.mark.parametrize(
    "place",
    [
        "postgresql://me:hunter@s3cret@{here}/db",
        "postgresql://me:hunter/s3cret@{here}/db",
        "postgresql://me:hunter?s3cret@{here}/db",
        "postgresql://me:hunter#s3cret@{here}/db",
        "postgresql://me:hunter[s3cret@{here}/db",
        "postgresql://me:hunter/db",
        "postgresql://me:hunter@127.0.0.1:port/db",
        "postgresql://me:hunter@127.0.0.1:99999/db",
        "postgresql://{here}/db?password=hunter&s3cret",
        "postgresql:/me:hunter@{here}/db",
        "postgresql+asyncpg://me:hunter@{here}/db",
        "mysql://me:hunter@{here}/db",
        "me:hunter@{here}/db",
        "host=127.0.0.1 password=hunter",
        "",
    ],
)
async def test_a_malformed_url_is_not_quoted(place, closed_port):
    assert "postgresql://" in await refusal(place.format(here=f"127.0.0.1:{closed_port}"))


async def test_a_wrong_port_database_setting_or_password_is_named(url, postgres, closed_port):
    elsewhere = url.replace(f":{postgres.port}/", f":{closed_port}/")
    assert "the connection was refused" in await refusal(elsewhere)
    assert 'database "absent" does not exist' in await refusal(postgres.url("absent"))
    assert "`sslmode` parameter must be one of" in await refusal(f"{url}?sslmode=sure")
    assert 'parameter "colour"' in await refusal(f"{url}?colour=red")
    assert "rejected SSL upgrade" in await refusal(f"{url}?sslmode=require")
    assert "permission denied" in await refusal(postgres.url("postgres"))
    assert "is not a Turnhall store" in await refusal(url, read_only=True)
    bare = url.replace(f":{PASSWORD}", "")
    for wrong in (url.replace(PASSWORD, "hunter"), f"{bare}?password=hunter", bare):
        assert "password" in await refusal(wrong)


async def test_a_password_that_the_database_quotes_is_hidden(postgres):
    assert 'database "***" does not exist' in await refusal(postgres.url(PASSWORD))


async def test_a_password_may_hold_any_character_if_it_is_encoded(opened, postgres):
    password, name = "p@ss/w#rd?&%[]", postgres.new_database().rpartition("/")[2]
    postgres.sql(f"CREATE ROLE odd LOGIN PASSWORD '{password}'")
    # This user may not create a schema, so one is provided.
    postgres.sql("CREATE SCHEMA turnhall AUTHORIZATION odd", name)
    store = await opened(
        f"postgres://odd:{quote(password, safe='')}@127.0.0.1:{postgres.port}/{name}"
    )
    await store.write(new("a"))
    assert await found(store) == ["a"]


async def test_a_database_that_never_answers_is_given_up(url, postgres):
    async with Relay(lambda: postgres.port) as relay:
        relay.silent = True
        with pytest.raises(CannotOpen, match=r"did not answer within 0\.2 seconds"):
            await PostgresStore.open(
                url.replace(str(postgres.port), str(relay.port)), time_limit=0.2
            )


async def test_only_a_trusted_certificate_for_the_host_is_accepted(opened, tmp_path):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "right.pem")
    trustme.CA().cert_pem.write_to_path(tmp_path / "wrong.pem")
    (tmp_path / "garbled.pem").write_text("not a certificate")

    def certificate_for(host):
        return authority.issue_cert(host).private_key_and_cert_chain_pem.bytes().decode()

    with Cluster(ssl="on", ssl_cert_file="tls.pem", ssl_key_file="tls.pem") as cluster:
        cluster.create().put("tls.pem", certificate_for("127.0.0.1"))
        url = f"{cluster.start().new_database()}?sslmode=verify-full&sslrootcert={tmp_path}/"

        assert "its certificate is not trusted" in await refusal(url + "wrong.pem")
        assert "was not accepted" in await refusal(url + "garbled.pem")
        assert "is missing" in await refusal(url + "absent.pem")
        await (await opened(url + "right.pem")).write(new("a"))

        cluster.stop()
        cluster.put("tls.pem", certificate_for("elsewhere.example"))
        cluster.start()
        assert "mismatch" in await refusal(url + "right.pem")


@pytest.mark.parametrize("read_only", [False, True])
async def test_a_newer_format_is_refused(opened, url, postgres, read_only):
    await (await opened(url)).close()
    postgres.sql(f"UPDATE turnhall.store SET format = {schema.FORMAT + 1}", url)
    assert "upgrade Turnhall" in await refusal(url, read_only=read_only)


async def test_a_schema_of_another_program_is_refused(url, postgres):
    postgres.sql("SET ROLE turnhall; CREATE SCHEMA turnhall CREATE TABLE recipes ()", url)
    assert "belongs to some other program" in await refusal(url)


async def test_replicas_that_start_together_migrate_once(opened, url, logs):
    stores = await asyncio.gather(*(opened(url) for _ in range(5)))
    assert [line["event"] for line in logs] == ["store upgraded"]
    assert len({(await store.changes("", 1))[1] for store in stores}) == 1


async def test_without_asyncpg_a_url_says_how_to_get_it(monkeypatch, closed_port):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    assert "[postgres]" in await refusal(f"postgresql://me:hunter@127.0.0.1:{closed_port}/db")


def test_serve_prints_only_the_sentence(url):
    ports = ["--listen", "127.0.0.1:0", "--http", "off", "--log-level", "debug"]
    command = [sys.executable, "-m", "turnhall_service", "serve", *ports]
    wrong = url.replace(PASSWORD, "hunter")
    done = subprocess.run([*command, "--store", wrong], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == (
        f"Error: the store postgresql://{url.partition('@')[2]} cannot be used: "
        'password authentication failed for user "turnhall"\n'
    )
