"""Leading all that would reach standard error through a `JsonStderr`, whoever writes it."""

import logging
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr
from typing import TextIO

from webmorph.runtime.monitoring.logs import STDERR, JsonStderr

_DRAIN_SECONDS = 1.0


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
            sink = stack.enter_context(os.fdopen(os.dup(STDERR), "w", encoding="ascii"))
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
    os.dup2(writing, STDERR)
    os.close(writing)
    try:
        yield
    finally:
        os.dup2(original.fileno(), STDERR)
        thread.join(_DRAIN_SECONDS)  # A child that outlives us would keep the pipe open.
        stream.write("\n")
