"""Everything that is printed passes through here, so no text can control the terminal."""

import io
import re
import sys
import unicodedata
from collections.abc import Iterable, Mapping

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text

from turnhall_ruleset.hosting import printable

_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")
_WIPE_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"
_READABLE_WIDTH = 100

ISOLATES = "\u2068\u2069"
"""Text between these two takes its own direction, and leaves that of the rest of the line alone."""
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def without_direction_marks(text: str) -> str:
    return _DIRECTION_MARKS.sub("", text)


def isolated(name: str) -> str:
    """Keep a name that runs right to left from drawing in the numbers and names beside it."""
    name = without_direction_marks(name)
    if {"R", "AL", "AN"}.isdisjoint(map(unicodedata.bidirectional, name)):
        return name
    return name.join(ISOLATES)


def plain(text: str, style: str = "") -> Text:
    """One line of anybody's text, in which nothing is markup or a control code."""
    return Text(printable(text, keep=ISOLATES), style)


def coloured(board: str, palette: Mapping[str, str]) -> Text:
    """Colour the pieces of a board. Where two overlap, the longer wins."""
    drawn = Text(_lines(board))
    for piece in sorted(palette, key=lambda piece: (len(piece), piece)):
        if piece and _COLOUR.fullmatch(palette[piece]):
            drawn.highlight_words([piece], palette[piece])
    return drawn


class Screen:
    """Standard output, in colour if it is a terminal and NO_COLOR is not set."""

    def __init__(self, console: Console | None = None) -> None:
        if console is None and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        self._console = console or Console(markup=False, emoji=False, highlight=False)
        self._after_gap = True

    @property
    def width(self) -> int:
        return min(self._console.width, _READABLE_WIDTH)

    def say(self, text: str, style: str = "") -> None:
        """Print a sentence. Only on a terminal is it wrapped."""
        if self._console.is_terminal:
            self.show(plain(text, style))
        else:
            self.verbatim(plain(text, style))

    def verbatim(self, text: Text) -> None:
        """Print without wrapping, for a board or for something to copy."""
        self._write(text.render(self._console, end="\n"), text.style)

    def show(self, layout: RenderableType) -> None:
        options = self._console.options.update_width(self.width)
        for line in self._console.render_lines(layout, options, pad=False):
            used = cell_len("".join(segment.text for segment in line).rstrip())
            self._write([*Segment.adjust_line_length(line, used), Segment.line()])

    def markdown(self, source: str) -> None:
        """Lay Markdown out on a terminal, and leave it as it is for a file."""
        if self._console.is_terminal:
            # Imported late, because it is slow and most games are played without it.
            from rich.markdown import Markdown

            self.show(Markdown(_lines(source), hyperlinks=False, code_theme="ansi_dark"))
        else:
            self.verbatim(Text(_lines(source)))

    def gap(self) -> None:
        """Leave one empty line, however often it is asked for."""
        if not self._after_gap:
            self._console.line()
        self._after_gap = True

    def wipe(self) -> None:
        """Put what one player saw beyond the reach of the next."""
        if self._console.is_dumb_terminal:
            self._console.line(4 * self._console.height)
        elif self._console.is_terminal:
            self._console.file.write(_WIPE_SCREEN_AND_SCROLLBACK)
            self._console.file.flush()
            self._after_gap = True
        self.gap()

    def _write(self, segments: Iterable[Segment], style: str | Style = "") -> None:
        # Checked again after layout, because Markdown can spell any character as an entity.
        safe = [
            Segment(printable(each.text, keep=f"\n{ISOLATES}"), each.style) for each in segments
        ]
        self._console.print(Segments(safe), style=style or None, crop=False)
        self._after_gap = False


def _lines(text: str) -> str:
    return printable(text.replace("\r\n", "\n").expandtabs(), keep="\n").rstrip("\n")
