"""Interrupts rules that do not return, and shows where rules were when they ended the process."""

import faulthandler
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import ClassVar, NoReturn

USUAL_SECONDS = 10.0
SECONDS_TO_IMPORT = 30.0
_TICKS = 10
_SECONDS_TO_RESPOND = 2.0


class TimedOut(BaseException):
    """Raised inside the rules. It is no `Exception`, so that they do not catch it by mistake."""


class TimeLimit:
    """A `with` block in which no one call into a ruleset may take longer than `seconds`.

    It works only within `installed`. It interrupts Python code, a sleep and a regular expression,
    but no other native code. It borrows the process's alarm, and gives it back as it was.
    """

    calls: ClassVar[int] = 0
    """`Guard` counts each call into a ruleset here."""
    _fatal: ClassVar[bool] = False

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._tick = 0.0
        self._running = self._ticking = False
        self._calls_seen = self._ticks_in_call = 0
        self._borrowed = (0.0, 0.0)

    @contextmanager
    def installed(self) -> Iterator["TimeLimit"]:
        """Only the main thread gets signals, and somebody in a debugger may take their time."""
        debugged = sys.gettrace() is not None and "bdb" in sys.modules
        in_main_thread = threading.current_thread() is threading.main_thread()
        # Windows has no alarm.
        if debugged or not in_main_thread or not hasattr(signal, "setitimer"):
            yield self
            return

        def on_alarm(number: int, frame: FrameType | None) -> None:
            if self._running:
                self._count_tick()
            elif self._ticking:
                self._stop_ticking()
            elif callable(previous):
                previous(number, frame)

        previous = signal.signal(signal.SIGALRM, on_alarm)
        self._tick = self._seconds / _TICKS
        try:
            yield self
        finally:
            self._tick = 0.0
            self._stop_ticking()
            if signal.getsignal(signal.SIGALRM) is on_alarm:
                signal.signal(signal.SIGALRM, previous or signal.SIG_DFL)

    def __enter__(self) -> None:
        if self._tick:
            self._running, self._calls_seen = True, -1
            if not self._ticking:
                self._ticking = True
                self._borrowed = signal.setitimer(signal.ITIMER_REAL, self._tick, self._tick)
            if self._fatal:
                self._expect_next_tick()

    def __exit__(self, *_: object) -> None:
        if self._running:
            # An alarm that nobody else wants ticks on until it finds no block running. To set it
            # for each block would cost a server a hundredth of its time.
            if self._borrowed[0]:
                self._stop_ticking()
            self._running = False
            if self._fatal:
                faulthandler.cancel_dump_traceback_later()

    def _stop_ticking(self) -> None:
        if self._ticking:
            signal.setitimer(signal.ITIMER_REAL, *self._borrowed)
            self._ticking = False

    def _count_tick(self) -> None:
        if self._calls_seen != TimeLimit.calls:
            self._calls_seen, self._ticks_in_call = TimeLimit.calls, 0
        else:
            self._ticks_in_call += 1
        if self._ticks_in_call >= _TICKS:
            raise TimedOut(f"the rules did not return within {self._seconds:g} seconds")
        if self._fatal:
            self._expect_next_tick()

    def _expect_next_tick(self) -> None:
        seconds = self._seconds + self._tick + _SECONDS_TO_RESPOND
        faulthandler.dump_traceback_later(seconds, file=2, exit=True)


@contextmanager
def tracing_crashes(descriptor: int = 2) -> Iterator[None]:
    """For a process that is there only to run rules: write the stack to this file if they end it.

    Rules that a `TimeLimit` cannot interrupt end the process too, with status 1.
    """
    was_enabled, real_exit, pid = faulthandler.is_enabled(), os._exit, os.getpid()

    def traced_exit(status: int) -> NoReturn:
        if os.getpid() != pid:
            real_exit(status)
        os.write(descriptor, f"The rules called os._exit({status}).\n".encode())
        faulthandler.dump_traceback(descriptor)
        real_exit(status or 1)

    faulthandler.enable(descriptor)
    os._exit, TimeLimit._fatal = traced_exit, True
    try:
        yield
    finally:
        os._exit, TimeLimit._fatal = real_exit, False
        if not was_enabled:
            faulthandler.disable()
