"""The files that a game lets browsers fetch. They are read once, with the rules."""

from functools import cache
from pathlib import Path

ELEMENT = "board.js"
PICTURE_TYPES = {
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".webp": "image/webp",
}
MOST_BYTES = 16 * 2**20


@cache
def static_files(folder: Path | None) -> dict[str, bytes]:
    """Return the pictures and any element in this folder, by name. No link leads out of it."""
    if folder is None:
        return {}
    if not (root := Path(folder).resolve()).is_dir():
        raise NotADirectoryError(f"Info.static must be a folder, and {root} is none")
    found = {path.relative_to(root).as_posix(): path.resolve() for path in sorted(root.rglob("*"))}
    paths = {
        name: path
        for name, path in found.items()
        if (name == ELEMENT or is_picture(name)) and path.is_file() and path.is_relative_to(root)
    }
    if sum(path.stat().st_size for path in paths.values()) > MOST_BYTES:
        raise ValueError(f"the files in Info.static may take {MOST_BYTES // 2**20} MiB in all")
    return {name: path.read_bytes() for name, path in paths.items()}


def is_picture(name: str) -> bool:
    return Path(name).suffix in PICTURE_TYPES


@cache
def pictures(folder: Path | None) -> frozenset[str]:
    return frozenset(filter(is_picture, static_files(folder)))
