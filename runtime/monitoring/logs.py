"""Standard error as one JSON object a line, whoever writes to it."""

import io
import json
import logging
import os
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, redirect_stderr, suppress
from datetime import UTC, datetime
from typing import TextIO

_STDERR = 2
_DRAIN_SECONDS = 1.0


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
        return _STDERR


class _Handler(logging.Handler):
    def __init__(self, stream: JsonStderr) -> None:
        super().__init__()
        self._stream = stream

    def emit(self, record: logging.LogRecord) -> None:
        try:
            fields = {"logger": record.name}
            if record.exc_info:
                fields["exception"] = logging.Formatter().formatException(record.exc_info)
            self._stream.report(record.levelname.lower(), record.getMessage(), fields)
        except Exception:
            self.handleError(record)


@contextmanager
def json_logs() -> Iterator[None]:
    with ExitStack() as stack:
        sys.stderr.flush()
        if sys.stderr is sys.__stderr__:
            sink = stack.enter_context(os.fdopen(os.dup(_STDERR), "w", encoding="ascii"))
            stream = JsonStderr(sink)
            stack.enter_context(_relaying(sink, stream))
        else:  # Whoever has redirected it keeps the descriptor too.
            stream = JsonStderr(sys.stderr)
        stack.enter_context(redirect_stderr(stream))
        stack.callback(stream.write, "\n")
        logging.root.addHandler(handler := _Handler(stream))
        stack.callback(logging.root.removeHandler, handler)
        logging.captureWarnings(True)
        stack.callback(logging.captureWarnings, False)
        yield


@contextmanager
def _relaying(original: TextIO, stream: JsonStderr) -> Iterator[None]:
    """Child processes and C libraries write to the descriptor itself, so a pipe takes its place."""
    reading, writing = os.pipe()

    def relay() -> None:
        with os.fdopen(reading, encoding="utf-8", errors="replace") as pipe:
            for line in pipe:
                stream.write(line)

    thread = threading.Thread(target=relay, name="stderr", daemon=True)
    thread.start()
    os.dup2(writing, _STDERR)
    os.close(writing)
    try:
        yield
    finally:
        os.dup2(original.fileno(), _STDERR)
        thread.join(_DRAIN_SECONDS)  # A child that outlives us would keep the pipe open.
        stream.write("\n")
