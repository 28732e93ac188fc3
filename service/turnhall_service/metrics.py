"""What Prometheus reads at /metrics. No label comes from a caller, so their number is bounded."""

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

disable_created_metrics()  # type: ignore[no-untyped-call]

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 60)

CALL_SECONDS = Histogram(
    "turnhall_call_seconds", "Unary calls, refused ones too.", ["call"], buckets=_SECONDS
)
REFUSALS = Counter("turnhall_refusals", "Calls and streams that were refused.", ["call", "reason"])
WATCHERS = Gauge("turnhall_watchers", "Open streams and long polls.")
MATCHES_IN_MEMORY = Gauge("turnhall_matches_in_memory", "Matches that are cached or watched.")
MATCHES_CREATED = Counter("turnhall_matches_created", "New matches.", ["ruleset"])
MATCHES_FINISHED = Counter("turnhall_matches_finished", "Matches that ended.", ["ruleset"])
STORE_UP = Gauge("turnhall_store_up", "1 while the store answers its heartbeat.")
BOT_SECONDS = Histogram("turnhall_bot_seconds", "Bots' moves and hints.", buckets=_SECONDS)
BOT_FAILURES = Counter("turnhall_bot_failures", "Times that a fallback had to move for a bot.")
OUTBOX_BACKLOG = Gauge("turnhall_outbox_backlog", "Results and webhooks that wait.", ["queue"])
WEBHOOKS = Counter("turnhall_webhooks", "Attempts to deliver, and events given up.", ["result"])
