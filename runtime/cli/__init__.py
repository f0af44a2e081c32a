"""The `webmorph` command. A command's module is imported only when it runs, so that the quick ones stay quick."""

import importlib
import io
import os
import sys
import traceback
from collections.abc import Sequence

from webmorph.events.errors import CallError, WebMorphError
from webmorph.runtime.cli.parser import parse
from webmorph.runtime.cli.terminal import complain

FAILED = 1
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    options = parse(argv)
    try:
        module = importlib.import_module(f"{__name__}.{options.module}")
        status: int | None = getattr(module, getattr(options, "function", options.command))(options)
        sys.stdout.flush()
    except (Exception, KeyboardInterrupt, BaseExceptionGroup) as error:
        return _report(error, options.verbose)
    return status or 0


def _report(error: BaseException, verbose: bool) -> int:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    match error:
        case KeyboardInterrupt():
            return INTERRUPTED
        case CallError():
            complain(str(error))  # Its code comes first, as it does over MCP.
        case WebMorphError():
            complain(f"webmorph: {error}")
        case OSError():
            if not isinstance(error, BrokenPipeError):
                complain(f"webmorph: {error}. Check the path, its permissions and the free space.")
            # Python would flush what could not be written once more at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        case _:
            if verbose:
                traceback.print_exception(error)
            complain(
                f"webmorph: internal error: {error!r}. Nothing recorded is lost. -v shows where, for a bug report."
            )
    return FAILED
