"""Reading text as people really save it (gzipped, with a BOM, or in UTF-16), and writing files in one step."""

import codecs
import gzip
import os
import secrets
import zlib
from io import BufferedReader
from pathlib import Path

from webmorph.events.errors import WebMorphError, over_the_limit

_GZIP_MAGIC = b"\x1f\x8b"


class TooLargeError(WebMorphError):
    """A file is over its limit, on disk or once inflated."""


class DamagedError(WebMorphError):
    """A file is there, and cannot be inflated."""


def read_text(path: Path, limit: int) -> str:
    return decoded(read_bytes(path, limit))


def read_bytes(path: Path, limit: int) -> bytes:
    """Raises `OSError` if the file cannot be opened. A pipe will do."""
    with path.expanduser().open("rb") as file:
        if path.expanduser().stat().st_size > limit:
            raise TooLargeError(over_the_limit(path.name, limit))
        return read_stream(file, path.name, limit)


def read_stream(file: BufferedReader, name: str, limit: int) -> bytes:
    try:
        data = (gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == _GZIP_MAGIC else file).read(limit + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise DamagedError(f"{name} is a gzip file that is damaged or cut short.") from error
    if len(data) > limit:
        raise TooLargeError(over_the_limit(name, limit))
    return data


def decoded(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", "replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if b"\0" in data[:2]:  # Without a BOM, its first ASCII character gives UTF-16 away.
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    return data.decode("utf-8-sig", "replace")


def replace_whole(path: Path, data: bytes, new_mode: int = 0o666) -> None:
    """A reader sees the old file or the new, even after a crash. A link stays a link, and permissions stay too."""
    target = path.resolve()
    old = target.stat() if target.exists() else None
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if old else new_mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if old:
            draft.chmod(old.st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
