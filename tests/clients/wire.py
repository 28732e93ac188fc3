"""Reads what a client sends, in any of its protocols, so that the proxy can look into it."""

import itertools
import re

from tests.support import http2

_UPGRADE = b"GET /ws "
_EXTENSIONS = re.compile(rb"sec-websocket-extensions:[^\r]*\r\n", re.IGNORECASE)
_REQUEST_LINE = re.compile(rb"(GET|POST) /\S* HTTP/1\.1\r\n")
_PATH = b"/turnhall.v1.GameService/Multiplex"
# Go writes the path in HPACK's Huffman code.
_CODED_PATH = bytes.fromhex("6136d954e3a285fb857c43a4bb8b677310ac68b6849aba0be7")


def misdirected(data):
    """Spell the path of Multiplex wrong, so that the server answers as an older one does."""
    return (
        data.replace(_UPGRADE, b"GET /wz ")
        .replace(_PATH, _PATH[:-1] + b"y")
        .replace(_CODED_PATH, _CODED_PATH[:-1] + b"\xeb")
    )


def pieces(client):
    """Yield the bytes to pass on, the same unmasked, and how many HTTP requests begin in them."""
    chunks = iter(lambda: client.recv(1 << 16), b"")
    first = next(chunks, b"")
    if first.startswith(http2.PREFACE):
        yield http2.PREFACE, b"", 0
        rest = itertools.chain([first.removeprefix(http2.PREFACE)], chunks)
        for frames in _whole_frames(rest, _http2_size):
            data = b"".join(frames)
            yield data, data, sum(frame[3] == http2.HEADERS for frame in frames)
        return
    for data in itertools.chain([first], chunks):
        if data.startswith(_UPGRADE):
            # Compression would hide the frames' text.
            yield _EXTENSIONS.sub(b"", data), b"", 1
            break
        yield data, data, len(_REQUEST_LINE.findall(data))
    # A client whose upgrade was refused may go on with HTTP. No frame begins with a letter.
    if (data := next(chunks, b""))[:1].isalpha():
        for each in itertools.chain([data], chunks):
            yield each, each, len(_REQUEST_LINE.findall(each))
    for frames in _whole_frames(itertools.chain([data], chunks), _websocket_size):
        yield b"".join(frames), b"".join(map(_unmasked, frames)), 0


def _whole_frames(chunks, size_of):
    """Yield the frames that each chunk completes, so that those sent together stay together."""
    data = b""
    for chunk in chunks:
        data, frames = data + chunk, []
        while len(data) >= 2 and len(data) >= (size := size_of(data)):
            frames.append(data[:size])
            data = data[size:]
        yield frames


def _http2_size(data):
    return 9 + int.from_bytes(data[:3])


def _websocket_size(data):
    mask_at = _mask_at(data)
    return mask_at + 4 + (int.from_bytes(data[2:mask_at]) or data[1] & 0x7F)


def _mask_at(frame):
    return {126: 4, 127: 10}.get(frame[1] & 0x7F, 2)


def _unmasked(frame):
    at = _mask_at(frame)
    mask = itertools.cycle(frame[at : at + 4])
    return bytes(byte ^ next(mask) for byte in frame[at + 4 :])
