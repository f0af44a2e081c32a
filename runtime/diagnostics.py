"""Diagnostics go to stderr, and never into the event log or stdout."""

import logging
import sys

import structlog
from structlog.typing import EventDict, WrappedLogger

from webmorph.projections.page.text.words import visible


def configure(verbose: bool) -> None:
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper("%H:%M:%S"),
            structlog.processors.format_exc_info,
            _disarm,
            structlog.dev.ConsoleRenderer(colors=False),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(logging.DEBUG if verbose else logging.WARNING),
        logger_factory=lambda *_: structlog.PrintLogger(sys.stderr),
    )


def _disarm(_: WrappedLogger, __: str, fields: EventDict) -> EventDict:
    """A site's text must not drive the terminal."""
    return {name: visible(value) if isinstance(value, str) else value for name, value in fields.items()}
