"""The checks of what a match leads to: rating changes and webhooks."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from tests.faults.history import Event, History, Stage

_FIRST_RATING = 1500


def counted_once(history: History) -> Iterator[str]:
    for user, changes in history.rating_changes.items():
        ranks = {
            match_id: table.ranks[table.users.index(user)]
            for match_id, table in history.tables.items()
            if table.rated and user in table.users and table.reason not in ("", "aborted")
        }
        counts = Counter(change.match_id for change in changes)
        for match_id in ranks.keys() | counts.keys():
            if counts[match_id] != (due := int(match_id in ranks)):
                yield f"{match_id}: it counted {counts[match_id]} times for {user}, and not {due}"
        games, rating = 0, float(_FIRST_RATING)
        for change in changes:
            if change.rank != ranks.get(change.match_id, change.rank):
                yield f"{change.match_id}: it counted with the wrong rank for {user}"
            if (change.games, change.before) != (games + 1, rating):
                yield f"{change.match_id}: the change for {user} does not follow from the last"
            games, rating = change.games, change.after
        if history.leaderboard.get(user) != ((games, rating) if changes else None):
            yield f"the leaderboard's line for {user} is not where their changes end"


def delivered(history: History) -> Iterator[str]:
    implied = {
        event
        for match_id, table in history.tables.items()
        for event in _implied_events(match_id, table.stages)
    }
    ids, events = defaultdict(set), defaultdict(set)
    for post in history.posts:
        ids[post.event].add(post.id)
        events[post.id].add(post.event)
    for event in implied - {post.event for post in history.posts if post.accepted}:
        yield f"{event} was never delivered"
    for event, its_ids in ids.items():
        if event not in implied:
            yield f"{event} was posted, and did not happen"
        if len(its_ids) > 1:
            yield f"{event} was posted under {len(its_ids)} ids"
    for webhook_id, its_events in events.items():
        if len(its_events) > 1:
            yield f"{webhook_id} was the id of {len(its_events)} events"
    if history.left_in_outbox:
        yield f"the outbox did not empty: {history.left_in_outbox} left"


def _implied_events(match_id: str, stages: list[Stage]) -> Iterator[Event]:
    """Apply the table in docs/apps.md to each revision. Seat 0 makes every challenge."""
    before = Stage(0)
    for stage in stages:
        happened: list[tuple[str, int | None]] = []
        if stage.revision == 1 and stage.reserved:
            happened.append(("challenge.made", 0))
        if stage.started and not before.started:
            happened.append(("match.started", None))
        happened += [("turn.started", seat) for seat in stage.to_move if seat not in before.to_move]
        happened += [("offer.made", seat) for seat in stage.offered_by]
        if stage.finished and not before.finished:
            happened.append(("match.finished", None))
        yield from (Event(match_id, stage.revision, *each) for each in happened)
        before = stage
