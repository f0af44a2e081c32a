"""Copying a site's log from one store to another."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from webmorph.events.errors import WebMorphError
from webmorph.runtime.log import Log, holding
from webmorph.runtime.log.store import Store, session_of


class Copied(NamedTuple):
    events: int  # Those that the target lacked.
    pages: int


def copy_site(site: str, source: Store, target: Store) -> Copied:
    """It lands whole or not at all. A copy that was made earlier, and has not changed since, is brought up to date."""
    if session_of(site) and target.database:
        raise WebMorphError("It was seen signed in, and such a log never enters a database.")
    with source.open(site) as original, target.open(site) as copy:
        try:
            with holding(copy) as lease:
                return _bring_up_to_date(copy, original, lease, lambda: source.check_present(site))
        except BaseException:
            if not (copy.is_held() or any(copy.rows())):
                target.delete(site)
            raise


def _bring_up_to_date(copy: Log, original: Log, lease: int, check_original: Callable[[], None]) -> Copied:
    rows, had = original.rows(), 0
    for had, row in enumerate(copy.rows(), 1):
        if row != next(rows, None):
            raise WebMorphError(
                f"The target has a log of its own for it, which differs from position {had} on. "
                "To replace that, `webmorph forget` it there first."
            )
    present, added = copy.blob_sizes(), list[str]()

    def blobs() -> Iterator[tuple[str, bytes]]:
        """Listed only after the last row has been read, since a run may be adding both."""
        added.extend(original.blob_sizes().keys() - present.keys())
        yield from ((digest, original.blob(digest)) for digest in added)
        check_original()  # A log that is deleted while it is read just seems to end.

    copy.extend(rows, blobs(), lease=lease)
    return Copied(sum(1 for _ in copy.rows()) - had, len(added))
