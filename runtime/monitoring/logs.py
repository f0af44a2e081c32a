"""Standard error as one JSON object a line."""

import io
import json
import threading
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import TextIO

STDERR = 2


class JsonStderr(io.TextIOBase):
    """Stands in for `sys.stderr`. Our own code reports events to it, and any other text becomes an event a line."""

    def __init__(self, sink: TextIO) -> None:
        self._sink, self._unfinished, self._lock = sink, "", threading.RLock()

    def report(self, level: str, event: str, fields: Mapping[str, object] | None = None) -> None:
        head = {"time": datetime.now(UTC).isoformat(timespec="milliseconds"), "level": level, "event": event}
        # In ASCII, so that no character of a site's text can end the line or drive a terminal.
        line = json.dumps({**head, **(fields or {}), **head}, default=str)
        with self._lock, suppress(OSError, ValueError):  # A reader that has left must not stop the work.
            self._sink.write(f"{line}\n")
            self._sink.flush()

    def write(self, text: str) -> int:
        with self._lock:
            *lines, self._unfinished = (self._unfinished + text).split("\n")
            for line in filter(str.strip, lines):
                self.report("warning", line, {"logger": "stderr"})
        return len(text)

    def fileno(self) -> int:
        return STDERR
