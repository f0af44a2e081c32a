"""The `webmorph` command. A command's module is imported only when it runs, so that the quick ones stay quick."""

import importlib
import io
import os
import signal
import sys
import threading
import traceback
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from webmorph.events.errors import CallError, WebMorphError, first_of
from webmorph.runtime.cli.loading import loading
from webmorph.runtime.cli.parser import parse
from webmorph.runtime.cli.terminal import complain
from webmorph.runtime.monitoring.logs import JsonStderr

FAILED = 1
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    options = parse(argv)
    if options.log_format == "text":
        return _run(options)
    from webmorph.runtime.monitoring.capture import json_logs

    with json_logs():
        return _run(options)


def _run(options: Namespace) -> int:
    try:
        with _sigterm_interrupting():
            with loading():
                module = importlib.import_module(f"{__name__}.{options.module}")
            status: int | None = getattr(module, getattr(options, "function", options.command))(options)
            sys.stdout.flush()
    except (Exception, KeyboardInterrupt, BaseExceptionGroup) as error:
        return _report(first_of(error), options.verbose)
    return status or 0


@contextmanager
def _sigterm_interrupting() -> Iterator[None]:
    """As Ctrl-C does, so that every command tidies up and has the same exit code. Only the main thread gets signals."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _report(error: BaseException, verbose: bool) -> int:
    match error:
        case KeyboardInterrupt():
            return INTERRUPTED
        case CallError():
            complain(str(error), "error")  # Its code comes first, as it does over MCP.
        case WebMorphError():
            complain(f"webmorph: {error}", "error")
        case OSError():
            if not isinstance(error, BrokenPipeError):
                complain(f"webmorph: {error}. Check the path, its permissions and the free space.", "error")
            # Python would flush what could not be written once more at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        case _:
            _report_fault(error, verbose)
    return FAILED


def _report_fault(error: BaseException, verbose: bool) -> None:
    text, where = f"internal error: {error!r}. Nothing recorded is lost.", "".join(traceback.format_exception(error))
    if isinstance(sys.stderr, JsonStderr):
        sys.stderr.report("error", text, {"exception": where})
    else:
        complain(f"{where if verbose else ''}webmorph: {text} -v shows where, for a bug report.")
