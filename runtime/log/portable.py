"""A log as JSON Lines: its entries as `tail` prints them, then the pages that they name."""

import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from webmorph.events.base import Entry, Event
from webmorph.events.codec import decode_entry
from webmorph.events.errors import StoreError
from webmorph.events.lifecycle import ErrandRun, EvidenceSupplied, RequestAnswered
from webmorph.runtime.files import DamagedError, TooLargeError, read_text
from webmorph.runtime.log import Log

MAX_FILE_BYTES = 1 << 30
BODY_EVENTS = (RequestAnswered, ErrandRun, EvidenceSupplied)


class _Blob(msgspec.Struct):
    blob: str  # Its digest.
    zlib: bytes


class History(NamedTuple):
    """Entries, wherever they were read from."""

    entries: Sequence[Entry]
    blob: Callable[[str], bytes]


def bodies_of(event: Event) -> list[str]:
    """The digests of the pages that it brought into the log."""
    match event:
        case RequestAnswered(response=response):
            return [response.body]
        case ErrandRun(snapshots=snapshots):
            return [response.body for each in snapshots for response in each.responses]
        case EvidenceSupplied(exchanges=exchanges):
            return [each.response.body for each in exchanges]
    return []


def export_lines(entries: Iterable[Entry], log: Log, without: Collection[int] = ()) -> Iterator[msgspec.Struct]:
    """Each is one line of JSON. `without` are the runs whose pages to leave out."""
    digests: dict[str, None] = {}
    for entry in entries:
        yield entry
        if entry.run not in without:
            digests |= dict.fromkeys(bodies_of(entry.event))
    for digest in digests:
        yield _Blob(digest, zlib.compress(log.blob(digest)))


def read_file(path: Path) -> History:
    """Reads what `export` or `tail` wrote, also gzipped, re-encoded by a shell, or cut short in its last line."""
    lines = _text_of(path).split("\n")
    entries: list[Entry] = []
    blobs: dict[str, bytes] = {}
    for number, line in enumerate(lines, start=1):
        try:
            fields = msgspec.json.decode(line, type=dict[str, object]) if line.strip() else {}
            if "blob" in fields:
                stored = msgspec.convert(fields, _Blob)
                blobs[stored.blob] = stored.zlib
            elif fields:
                entries.append(decode_entry(fields))
        except (msgspec.DecodeError, RecursionError, StoreError) as error:
            if number < len(lines) or not entries:
                raise StoreError(
                    f"Line {number} of {path} is not from `webmorph export --format log` or `webmorph tail`: {error}"
                ) from error

    def blob(digest: str) -> bytes:
        try:
            return zlib.decompressobj().decompress(blobs[digest], MAX_FILE_BYTES)
        except (KeyError, zlib.error) as error:
            raise StoreError(
                f"{path} lacks some of the site's pages: it is `tail`'s output, or was cut short. "
                "Use `webmorph export SITE --format log`."
            ) from error

    return History(entries, blob)


def _text_of(path: Path) -> str:
    try:
        return read_text(path, MAX_FILE_BYTES)
    except (OSError, DamagedError) as error:
        raise StoreError(f"{path} cannot be read: {error}") from error
    except TooLargeError as error:
        raise StoreError(f"{path} is larger than 1 GiB. Export one run of the site, with --run.") from error
