"""Whether a load balancer should send this server calls."""

from turnhall_service import metrics
from turnhall_service.concurrency import Notifier


class Readiness:
    """It follows the store. Liveness does not, because a restart would not bring the store back."""

    def __init__(self) -> None:
        self.changed = Notifier()
        self._store_up = True
        self.draining = False
        metrics.STORE_UP.set(1)

    @property
    def obstacle(self) -> str | None:
        if self.draining:
            return "the server is stopping"
        return None if self._store_up else "the store is unavailable"

    def note_store(self, up: bool) -> None:
        if up != self._store_up:
            self._store_up = up
            metrics.STORE_UP.set(up)
            self.changed.notify()

    def drain(self) -> None:
        self.draining = True
        self.changed.notify()
