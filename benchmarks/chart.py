"""Draws the comparison as an SVG bar chart, in colours that suit a light page and a dark one."""

from html import escape
from statistics import median
from typing import Any

from benchmarks.parts.compare import SUBJECTS

_WIDTH, _TOP, _ROW, _BAR = 800, 92, 30, 18
_LEFT, _LONGEST = 290, 440
_OURS, _OTHERS = "#2f81f7", "#8b949e"

# The chart brings its own background, since a page's theme need not be the system's.
_STYLE = """
text { font: 14px system-ui, sans-serif; fill: #1f2328 }
.title { font-size: 17px; font-weight: 600 }
.note { font-size: 12px; fill: #59636e }
.page { fill: #fff }
path { stroke: #1f2328; fill: none }
@media (prefers-color-scheme: dark) {
  text { fill: #e6edf3 }
  .note { fill: #9198a1 }
  .page { fill: #0d1117 }
  path { stroke: #e6edf3 }
}
"""


def draw(result: dict[str, Any]) -> str:
    """Chart moves a second, for the echo and for each subject whose players watch."""
    speeds = {
        name: [run["moves_a_second"] for run in result["runs"][name]]
        for name, subject in SUBJECTS.items()
        if name in result["runs"] and (subject.load.watched or name == "echo")
    }
    scale = _LONGEST / max((max(values) for values in speeds.values()), default=1)
    height = _TOP + _ROW * len(speeds) + 30
    title = f"Moves a second, with {result['flags']['tables']} matches in play"
    told = "; ".join(f"{SUBJECTS[name].title}: {median(speeds[name]):,.0f}" for name in speeds)
    rounds = result["flags"]["repeats"]
    basis = "One round" if rounds == 1 else f"Median and range of {rounds} rounds"
    note = (
        f"Tic-tac-toe unless named. {basis}, "
        f"on {result['cores']} cores shared with the load generator."
    )
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" '
        f'width="{_WIDTH}" role="img">',
        f"<title>{escape(title)}</title><desc>{escape(told)}</desc><style>{_STYLE}</style>",
        f'<rect class="page" width="{_WIDTH}" height="{height}" rx="8"/>',
        f'<text class="title" x="20" y="32">{escape(title)}</text>',
        _key(20, _OURS, "On disk before anyone is told"),
        _key(_LEFT, _OTHERS, "Not durable when it answers"),
        *(_bar(row, name, speeds[name], scale) for row, name in enumerate(speeds)),
        f'<text class="note" x="20" y="{height - 16}">{escape(note)}</text>',
        "</svg>",
    ]
    return "\n".join(lines) + "\n"


def _key(x: int, colour: str, meaning: str) -> str:
    return (
        f'<rect x="{x}" y="48" width="12" height="12" rx="2" fill="{colour}"/>'
        f'<text class="note" x="{x + 18}" y="58">{meaning}</text>'
    )


def _bar(row: int, name: str, values: list[float], scale: float) -> str:
    subject, y = SUBJECTS[name], _TOP + row * _ROW
    colour = _OURS if subject.load.protocol == "turnhall" else _OTHERS
    low, high = (_LEFT + pick(values) * scale for pick in (min, max))
    return (
        f'<text x="{_LEFT - 10}" y="{y + 5}" text-anchor="end">{escape(subject.title)}</text>'
        f'<rect x="{_LEFT}" y="{y - _BAR // 2}" width="{median(values) * scale:.1f}" '
        f'height="{_BAR}" rx="2" fill="{colour}"/>'
        f'<path d="M{low:.1f} {y - 4}v8m0 -4H{high:.1f}m0 -4v8"/>'
        f'<text x="{high + 8:.1f}" y="{y + 5}">{median(values):,.0f}</text>'
    )
