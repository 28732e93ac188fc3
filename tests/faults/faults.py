"""The faults. Each blocks until it has been mended, and checks that it really struck."""

import os
import signal
import time
from contextlib import suppress

from tests.faults.fleet import revive
from tests.support.engine import descendants
from tests.support.receiver import Receiver
from tests.support.server import eventually

_LONG = 6.0
"""Seconds: longer than a store's time limit, and than the gap that counts as an outage."""


def kill_a_replica(replica):
    assert replica.process.poll() is None, f"a replica died by itself:\n{replica.log[-2000:]}"
    replica.kill()
    revive(replica)


def freeze_a_replica(replica):
    assert replica.process.poll() is None, f"a replica died by itself:\n{replica.log[-2000:]}"
    replica.process.send_signal(signal.SIGSTOP)
    time.sleep(_LONG)
    replica.process.send_signal(signal.SIGCONT)


def restart_a_replica(replica):
    assert replica.stop() == 0, f"a replica did not stop cleanly:\n{replica.log[-2000:]}"
    revive(replica)


def kill_the_rules_workers(replica):
    """Kill the workers twice while they are at work, and then the template with its new ones."""

    def workers_are_running():
        processes = descendants(replica.process.pid)
        return processes if len(processes) > 1 else None

    for spared in (1, 1, 0):
        for pid in eventually(workers_are_running)[spared:]:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        time.sleep(1)


def restart_the_database(cluster, history):
    cluster.stop()
    cluster.start()


def crash_the_database(cluster, history):
    cluster.crash()
    crashed = time.time()
    time.sleep(_LONG)
    history.outages.append((crashed, time.time()))
    cluster.start()


def drop_the_listening_connections(cluster, history):
    _terminate(cluster, "query LIKE 'SELECT pg_notify(%'")


def drop_the_writing_connections(cluster, history):
    _terminate(cluster, "query LIKE 'SELECT append(%'", times=5)


def refuse_a_disk_write(cluster, history):
    """The kernel fails a write to the journal. PostgreSQL panics, and recovers by itself."""
    before = cluster.log.count("File too large")

    def a_write_is_refused():
        # This fails if the panic has already begun.
        with suppress(AssertionError):
            cluster.limit_file_size()
        time.sleep(0.2)
        return cluster.log.count("File too large") > before

    def the_database_recovers():
        with suppress(AssertionError):
            return cluster.sql("CHECKPOINT; SELECT 1")
        time.sleep(0.2)
        return False

    eventually(a_write_is_refused)
    eventually(the_database_recovers)


def refuse_webhooks(receiver: Receiver) -> None:
    """The receiver answers 503 until it has refused a post."""
    before = receiver.refusals

    def a_post_is_refused() -> bool:
        return receiver.refusals > before

    receiver.status = 503
    eventually(a_post_is_refused)
    receiver.status = 204


def _terminate(cluster, condition, times=1):
    def connections_are_dropped():
        time.sleep(0.1)
        return cluster.sql(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
            f"WHERE application_name = 'turnhall' AND {condition}"
        )

    for _ in range(times):
        eventually(connections_are_dropped)


OF_REPLICAS = [kill_a_replica, freeze_a_replica, restart_a_replica, kill_the_rules_workers]
OF_THE_DATABASE = [
    restart_the_database,
    crash_the_database,
    drop_the_listening_connections,
    drop_the_writing_connections,
    refuse_a_disk_write,
]
