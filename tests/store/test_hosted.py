"""PostgreSQL as hosts provide it: with their URLs, poolers, publications and moves."""

import asyncio

import asyncpg
import pytest
import trustme

from tests.store.relay import Relay
from tests.store.samples import entry, feed, found, new, together, until
from tests.store.test_opening import refusal
from tests.store.test_outages import recovered
from tests.support.postgres import Cluster


@pytest.fixture(scope="module")
def authority():
    return trustme.CA()


@pytest.fixture(scope="module")
def second(authority):
    """A cluster of this module's own, with a certificate."""
    with Cluster(ssl="on", ssl_cert_file="tls.pem", ssl_key_file="tls.pem") as cluster:
        pem = authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.bytes().decode()
        cluster.create().put("tls.pem", pem)
        yield cluster.start()


async def test_parameters_of_libpq_that_cost_no_safety_are_accepted(opened, url):
    parameters = (
        "connect_timeout=10&keepalives=1&keepalives_idle=30&keepalives_interval=5&"
        "keepalives_count=3&tcp_user_timeout=9&channel_binding=prefer&gssencmode=disable&sslsni=1&"
        "sslcompression=0&fallback_application_name=x&load_balance_hosts=random&"
        "target_session_attrs=read-write&options=-c%20work_mem%3D8MB"
    )
    store = await opened(f"{url}?{parameters}")
    await store.write(new("a"))
    assert await found(store) == ["a"]


@pytest.mark.parametrize(
    ("parameters", "saying"),
    [
        ("sslmode=require&channel_binding=require", "sslmode=verify-full"),
        ("gssencmode=require", "sslmode=verify-full"),
        ("require_auth=scram-sha-256", "sslmode=verify-full"),
        ("sslmode=verify-full&sslcrldir=lists", "name it in `sslcrl`"),
        ("requirepeer=postgres", "`requirepeer`"),
        ("hostaddr=127.0.0.1", "as the URL's host"),
        ("connect_timeout=soon", "whole seconds"),
        ("ssl=true", "rejected SSL upgrade"),
        ("requiressl=1&sslmode=prefer", "rejected SSL upgrade"),
    ],
)
async def test_a_parameter_that_guards_the_connection_is_never_lost(url, parameters, saying):
    assert saying in await refusal(f"{url}?{parameters}")


@pytest.mark.parametrize(
    ("parameters", "ending"),
    [
        ("sslmode=verify-full", "add sslrootcert=system or sslrootcert=FILE to its URL"),
        ("sslmode=verify-full&sslrootcert=absent.pem", "`sslrootcert` names in its URL is missing"),
        ("schema=public", '"schema"; remove it from the store\'s URL'),
    ],
)
async def test_a_url_that_cannot_work_is_refused_with_what_to_change(
    url, parameters, ending, tmp_path, monkeypatch
):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert (await refusal(f"{url}?{parameters}")).endswith(ending)


async def test_connect_timeout_limits_the_wait_for_a_connection(url, postgres):
    async with Relay(lambda: postgres.port) as relay:
        relay.silent = True
        silent = url.replace(f":{postgres.port}/", f":{relay.port}/")
        assert (await refusal(f"{silent}?connect_timeout=1")).endswith("within 1 second")


async def test_the_systems_authorities_vouch_only_for_the_host_that_they_name(
    opened, second, authority, tmp_path, monkeypatch
):
    url = f"{second.new_database()}?sslmode=require&channel_binding=require&sslrootcert=system"
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "system.pem"))
    assert "name one in SSL_CERT_FILE" in await refusal(url)
    trustme.CA().cert_pem.write_to_path(tmp_path / "system.pem")
    assert "not trusted" in await refusal(url)
    authority.cert_pem.write_to_path(tmp_path / "system.pem")
    assert "mismatch" in await refusal(url.replace("127.0.0.1", "localhost"))
    await (await opened(url)).write(new("a"))


@pytest.mark.parametrize(
    "settings",
    [
        {"pool_mode": "transaction"},
        {"pool_mode": "transaction", "default_pool_size": 1},
        {"pool_mode": "transaction", "server_round_robin": 1},
        {"pool_mode": "statement"},
    ],
    ids=str,
)
async def test_a_pooler_that_shares_sessions_is_refused_and_left_as_it_was(url, postgres, settings):
    left_behind = """
        SELECT name FROM pg_settings WHERE source = 'session' AND name <> ALL ($1)
        UNION SELECT name FROM pg_prepared_statements
    """
    set_by_pooler = ["application_name", "client_encoding"]
    with postgres.pooler(url, **settings) as pooled:
        clients = [await asyncpg.connect(pooled, statement_cache_size=0) for _ in range(2)]
        await asyncio.gather(*(client.execute("SELECT pg_sleep(0.1)") for client in clients))
        for read_only in (False, True):
            assert "a pool in session mode" in await refusal(pooled, read_only=read_only)
        for client in clients:
            assert await client.fetch(left_behind, set_by_pooler) == []
            client.terminate()


async def test_a_pooler_in_session_mode_will_do(opened, url, postgres):
    heard = []
    with postgres.pooler(url, pool_mode="session") as pooled:
        one, other = await opened(pooled), await opened(pooled)
        one.listen(heard.append)
        await other.write(new("a"))
        await until(lambda: heard == ["a"])


@pytest.mark.parametrize("published_first", [False, True])
async def test_a_publication_of_all_tables_stops_nothing(opened, postgres, published_first):
    url = postgres.new_database()
    if not published_first:
        await opened(url)
    postgres.sql("CREATE PUBLICATION p FOR ALL TABLES", url)
    store = await opened(url)
    await store.write(new("a", tags=["x"], request_key="key"))
    await store.write(entry("a", 2, tags=["y"]))
    await store.delete("a", 2)
    keyless = """
        SELECT tablename FROM pg_publication_tables WHERE NOT EXISTS (
            SELECT FROM pg_index WHERE indisprimary
            AND indrelid = format('%I.%I', schemaname, tablename)::regclass
        )
    """
    assert postgres.sql(keyless, url) == []


async def test_servers_follow_a_database_that_is_moved_to_another_cluster(opened, postgres, second):
    source, target = postgres.new_database(), second.new_database()
    port, name = postgres.port, source.rpartition("/")[2]
    second.sql(f"ALTER DATABASE {target.rpartition('/')[2]} RENAME TO moved")
    postgres.sql(f"ALTER DATABASE {name} RENAME TO moved")
    # The old cluster has run more transactions than the new one will.
    postgres.sql(
        "DO $$ BEGIN FOR i IN 1..5000 LOOP PERFORM pg_current_xact_id(); COMMIT; END LOOP; END $$"
    )
    async with Relay(lambda: port) as relay:
        url = postgres.url("moved").replace(f":{port}/", f":{relay.port}/")
        one, other = await opened(url), await opened(url)
        await together(one, new("a", readers=["ann"]), new("b"))
        _, old_cursor = await feed(other)

        dump = postgres.run("pg_dump", *postgres.as_admin, "moved")
        second.run("psql", *second.as_admin, "-Xq", "--set=ON_ERROR_STOP=1", "moved", feed=dump)
        # Logical replication would not have carried the sequence over.
        second.sql("ALTER SEQUENCE turnhall.matches_number_seq RESTART", "moved")
        port = second.port
        postgres.sql("DROP DATABASE moved WITH (FORCE)")

        await recovered(lambda: one.write(new("c")))
        seen, cursor = await recovered(lambda: feed(other))
        assert seen == [("a", 1), ("b", 1), ("c", 1)]
        _, own_cursor = await other.changes("", 9, "ann")
        await one.write(entry("a", 2, readers=["ann"]))
        assert (await recovered(lambda: feed(one, cursor)))[0] == [("a", 2)]
        assert [row.revision for row in (await other.changes(own_cursor, 9, "ann"))[0]] == [2]
        with pytest.raises(ValueError, match="not one of this store's"):
            await other.changes(old_cursor, 9)


async def test_replicas_wait_for_their_commits_side_by_side(opened, second):
    url = second.new_database()
    one, other = await opened(url), await opened(url)
    await together(one, new("a"), new("b"))
    waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'"

    def wait_for_standby(names):
        second.sql(f"ALTER SYSTEM SET synchronous_standby_names = '{names}'")
        second.sql("SELECT pg_reload_conf()")

    wait_for_standby("absent")
    try:
        await until(lambda: second.sql("SHOW synchronous_standby_names") == ["absent"])
        writes = asyncio.gather(
            together(one, entry("a", 2), new("c", request_key="one")),
            together(other, entry("b", 2), new("d", request_key="other")),
        )
        await until(lambda: second.sql(waiting) == ["2"], seconds=5)
    finally:
        wait_for_standby("")
    assert await writes == [[True, True], [True, True]]


async def test_a_notification_outlasts_a_lost_connection_and_a_clean_stop(opened, url, postgres):
    writer, heard = await opened(url), []
    senders = "SELECT pid FROM pg_stat_activity WHERE query LIKE 'SELECT pg_notify(%'"
    pids = postgres.sql(f"{senders} AND datname = current_database()", url)
    (await opened(url)).listen(heard.append)
    for pid in pids:
        postgres.sql(f"SELECT pg_terminate_backend({pid})")
    await writer.write(new("a"))
    await until(lambda: "a" in heard)
    await writer.write(new("b"))
    await writer.close()
    await until(lambda: "b" in heard)
    assert pids
