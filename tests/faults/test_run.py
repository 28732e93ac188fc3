"""The short run, and runs on a store that has been made to misbehave."""

import pytest

from tests.faults import faults
from tests.faults.checker import check
from tests.faults.run import Plan, run
from tests.support.programs import need


@pytest.mark.timeout(900)
async def test_every_guarantee_holds_through_every_kind_of_fault(cluster, tmp_path):
    need("prlimit", "apt-get install util-linux")
    plan = Plan(seed=7, moves=600, rounds=5, tables=8, pause=0.1, hurry=True)
    history = await run(plan, cluster, tmp_path)

    assert check(history) == {}
    kinds = {fault.__name__ for fault in faults.OF_REPLICAS + faults.OF_THE_DATABASE}
    assert history.faults.keys() == {
        *kinds,
        "stall_a_watcher",
        "be_a_heavy_caller",
        "refuse_webhooks",
    }
    assert history.acknowledged >= plan.moves
    assert history.retries > 0
    assert any(table.users and table.chat for table in history.tables.values())
    assert any(heard for table in history.tables.values() for heard in table.chat_watches)
    challenges = {(each.rated, each.reason) for each in history.tables.values() if each.users}
    assert challenges == {(True, "done"), (False, "done"), (True, "aborted")}
    assert any(len(changes) > 1 for changes in history.rating_changes.values())
    assert len({post.event.type for post in history.posts}) == 5
    assert len(history.posts) > len({post.id for post in history.posts})


# Each is what the database does in place of a proper append, at revision 5 of each match.
LOSE_A_WRITE = "RETURN true;"
REPEAT_A_WRITE = """
    PERFORM honest_append(w, now, downtime);
    w.first := 6;
    w.documents := ARRAY[convert_to(
        jsonb_set(convert_from(w.documents[1], 'UTF8')::jsonb, '{revision}', '6')::text, 'UTF8'
    )];
"""


@pytest.mark.parametrize(
    ("misdeed", "guarantee", "finding"),
    [(LOSE_A_WRITE, "Durable", "and is lost"), (REPEAT_A_WRITE, "Once", "was played 2 times")],
    ids=["lost", "repeated"],
)
async def test_the_checker_catches_a_store_that_cheats(
    cluster, tmp_path, misdeed, guarantee, finding
):
    def tamper(url):
        cluster.sql(
            f"""
            SET ROLE turnhall;
            SET search_path = turnhall;
            CREATE TABLE victims (id text PRIMARY KEY);
            ALTER FUNCTION append_one RENAME TO honest_append;
            CREATE FUNCTION append_one(w write, now bigint, downtime bigint) RETURNS boolean
            LANGUAGE plpgsql AS $$ BEGIN
                INSERT INTO victims SELECT w.id WHERE w.first = 5 ON CONFLICT DO NOTHING;
                IF FOUND THEN {misdeed} END IF;
                RETURN honest_append(w, now, downtime);
            END $$
            """,
            url,
        )

    plan = Plan(seed=7, moves=100, rounds=0, tables=4, replicas=2, hurry=True)
    breaches = check(await run(plan, cluster, tmp_path, prepare=tamper))

    assert any(finding in sentence for sentence in breaches[guarantee]), breaches
