"""The days of the daily deal, which are UTC's."""

from datetime import date, timedelta

DAY = 86_400_000
"""In milliseconds, as every time is."""
_FIRST = date(1970, 1, 1)


def day_of(time: int) -> str:
    return (_FIRST + timedelta(days=time // DAY)).isoformat()


def end_of(day: str) -> int:
    return ((date.fromisoformat(day) - _FIRST).days + 1) * DAY
