"""A match's past, and game records."""

from collections.abc import Mapping

from turnhall._plans import Call, new_id
from turnhall._values import (
    Players,
    Seconds,
    duration,
    seats,
    seconds,
)
from turnhall.v1 import history_pb2
from turnhall.v1.match_pb2 import Settings


def list_updates(
    match_id: str,
    *,
    after_revision: int = 0,
    page_size: int = 0,
    wait: Seconds = 0,
    with_scene: bool = False,
    token: str = "",
    as_seat: int | None = None,
) -> Call[history_pb2.ListUpdatesResponse]:
    """List one page of revisions. If there is none yet, wait up to `wait` for the next."""
    request = history_pb2.ListUpdatesRequest(
        match_id=match_id,
        after_revision=after_revision,
        page_size=page_size,
        wait=duration(wait) if wait else None,
        with_scene=with_scene,
    )
    return Call(request, history_pb2.ListUpdatesResponse, token, as_seat, wait=seconds(wait))


def export_match(
    match_id: str, *, token: str = "", as_seat: int | None = None
) -> Call[history_pb2.ExportMatchResponse]:
    """Write a finished match as a game record."""
    request = history_pb2.ExportMatchRequest(match_id=match_id)
    return Call(request, history_pb2.ExportMatchResponse, token, as_seat)


def import_match(
    record: str | bytes,
    players: Players = (),
    *,
    settings: Settings | None = None,
    labels: Mapping[str, str] | None = None,
    request_id: str = "",
) -> Call[history_pb2.ImportMatchResponse]:
    """Create a match from a game record, given as text or as a file's bytes."""
    request = history_pb2.ImportMatchRequest(
        players=seats(players),
        settings=settings,
        labels=labels,
        request_id=request_id or new_id(),
    )
    if isinstance(record, str):
        request.record = record
    else:
        request.record_file = record
    return Call(request, history_pb2.ImportMatchResponse)
