"""The names under which a store tells waiting readers of a change."""


def feed_topic(reader: str) -> str:
    return f"f:{reader}"


def user_topic(stored_id: str) -> str:
    return f"u:{stored_id}"


def outbox_topic(queue: str) -> str:
    """Only the replica that posts is told. The others poll, in case that one dies."""
    return f"o:{queue}"


def results_topic(match_id: str) -> str:
    return f"r:{match_id}"


def chat_topic(match_id: str) -> str:
    return f"c:{match_id}"


def presence_topic(match_id: str) -> str:
    return f"p:{match_id}"
