"""Turns a file, however an editor saved it, into numbered lines without comments."""

import codecs
import re
from collections.abc import Iterator

from turnhall_ruleset.hosting.records.model import LARGEST_RECORD, BadRecord

QUOTATION = r'"(?:[^"\\]|\\.)*+"'

_BEGINNING = 4096
_LINE_END = re.compile(r"\r\r\n|\r\n|\r|\n")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
# A "#" starts a comment at the start or after a space (\udca0 is Latin-1's no-break one), unless
# it stands within a quotation.
_BEFORE_COMMENT = re.compile(rf"(?:(?<![^\s=:]){QUOTATION}|[^#]|(?<=[^\s\udca0])#)*+")
_WESTERN = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def numbered_lines(source: bytes | str) -> Iterator[tuple[int, str]]:
    """Yield what each line says, if anything. A byte that is not UTF-8 stays as a stray one."""
    size = len(source.encode(errors="replace") if isinstance(source, str) else source)
    if size > LARGEST_RECORD:
        raise BadRecord(0, f"a record is at most {LARGEST_RECORD // 1024} KiB")
    text = source if isinstance(source, str) else _decoded(source)
    # Old DOS tools end a file with Ctrl-Z.
    for number, line in enumerate(_LINE_END.split(text.removesuffix("\x1a")), start=1):
        said = _BEFORE_COMMENT.match(line.lstrip("\ufeff"))
        yield number, said[0].strip() if said and as_western(said[0]).strip() else ""


def beginning(source: bytes | str) -> str:
    """Return as much of the text as it takes to tell what kind of file this is."""
    return source[:_BEGINNING] if isinstance(source, str) else _decoded(source[:_BEGINNING])


def has_stray_bytes(text: str) -> bool:
    return _STRAY_BYTE.search(text) is not None


def as_western(text: str) -> str:
    """Read stray bytes as Windows-1252, which gives back a dash or a no-break space."""
    return text.translate(_WESTERN) if has_stray_bytes(text) else text


def _decoded(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    if encoding is None and data.count(0) > len(data) // 4:
        encoding = "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    if encoding is None:
        return data.decode(errors="surrogateescape")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        raise BadRecord(0, "this is no text, or it is damaged UTF-16") from None
