from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.support.postgres import PASSWORD
from tests.support.server import eventually
from turnhall import Client, Unavailable


def test_calls_are_unavailable_while_the_database_is_away_and_the_service_recovers(
    cluster, start_server
):
    server = start_server(store=cluster.new_database())

    def status(path):
        try:
            with build_opener(ProxyHandler({})).open(server.http_url + path) as answer:
                return answer.status
        except HTTPError as error:
            return error.code

    with (
        Client(server.address, retry_for=0, timeout=60) as hasty,
        Client(server.address) as patient,
    ):
        made = patient.create_match("starslide", ["a", "b"])
        match_id, sent = made.match.id, {"token": made.tokens[0], "request_id": "the-first-move"}
        cluster.crash()
        try:
            for call in (
                lambda: hasty.get_match(match_id),
                lambda: hasty.make_move(match_id, "place 1-4", **sent),
                lambda: hasty.create_match("starslide", ["a", "b"]),
                hasty.list_matches,
            ):
                with pytest.raises(Unavailable, match="the store is unavailable"):
                    call()
            eventually(lambda: status("/readyz") == 503)
            assert status("/livez") == 200
        finally:
            cluster.start()
        eventually(lambda: status("/readyz") == 200)
        assert patient.make_move(match_id, "place 1-4", **sent).match.revision == 2

    assert server.logged("store failed")
    assert server.logged("store recovered")
    assert PASSWORD not in server.log
