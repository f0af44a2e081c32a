"""Reading text as people really save it: gzipped, with a BOM, or in the UTF-16 of a Windows shell."""

import codecs
import gzip
import zlib
from pathlib import Path

from webmorph.events.errors import WebMorphError

_GZIP_MAGIC = b"\x1f\x8b"


class TooLargeError(WebMorphError):
    """A file is over its limit, on disk or once inflated."""


class DamagedError(WebMorphError):
    """A file is there, and cannot be inflated."""


def read_text(path: Path, limit: int) -> str:
    return decoded(read_bytes(path, limit))


def read_bytes(path: Path, limit: int) -> bytes:
    """Raises `OSError` if the file cannot be opened. A pipe will do."""
    too_large = TooLargeError(f"{path.name} is larger than the limit of {limit >> 20} MiB.")
    with path.expanduser().open("rb") as file:
        if path.expanduser().stat().st_size > limit:
            raise too_large
        try:
            data = (gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == _GZIP_MAGIC else file).read(limit + 1)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise DamagedError(f"{path.name} is a gzip file that is damaged or cut short.") from error
    if len(data) > limit:
        raise too_large
    return data


def decoded(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if b"\0" in data[:2]:  # Without a BOM, its first ASCII character gives UTF-16 away.
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    return data.decode("utf-8-sig", "replace")
