"""What the studio remembers of a log, so that no request need read all of it. It is only a cache."""

import pickle
import threading
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple

from webmorph.events.lifecycle import RunStarted
from webmorph.projections.moment import Moment
from webmorph.runtime.log import Log, fold
from webmorph.runtime.studio.lines import Line, line_of

SNAPSHOT_EVERY = 2500


class Present(NamedTuple):
    moment: Moment
    lines: list[Line]  # One for each entry, in order.


class _Snapshot(NamedTuple):
    position: int
    moment: bytes  # Pickled, which is quicker and smaller than a deep copy.


class Chronicle:
    """Its methods block, and are for threads."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._start_over(None)

    def _start_over(self, born: datetime | None) -> None:
        self._born = born
        self._present = Present(Moment(), [])
        self._snapshots = [_Snapshot(0, pickle.dumps(Moment()))]

    @contextmanager
    def present(self, log: Log) -> Iterator[Present]:
        """It stands still until the block ends."""
        with self._lock:
            born = next((entry.time for entry in log.read(types=(RunStarted,))), None)
            if born != self._born:  # The site was forgotten, and this is another log under its name.
                self._start_over(born)
            moment, lines = self._present
            for entry in log.read(moment.position):
                moment.apply(entry)
                lines.append(line_of(entry))
                if len(lines) % SNAPSHOT_EVERY == 0:
                    self._snapshots.append(_Snapshot(entry.position, pickle.dumps(moment)))
            yield self._present

    def moment_at(self, log: Log, position: int) -> Moment:
        with self.present(log):
            snapshot = self._snapshots[bisect_right(self._snapshots, position, key=lambda each: each.position) - 1]
        moment: Moment = pickle.loads(snapshot.moment)
        return fold(moment, takewhile(lambda entry: entry.position <= position, log.read(snapshot.position)))
