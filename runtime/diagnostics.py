"""Diagnostics go to stderr, and never into the event log or stdout."""

import logging
import sys

import structlog
from structlog.processors import CallsiteParameter, CallsiteParameterAdder
from structlog.typing import EventDict, WrappedLogger

from webmorph.projections.page.text.words import visible
from webmorph.runtime.monitoring.logs import JsonStderr

_CALLER = CallsiteParameterAdder([CallsiteParameter.QUAL_MODULE], additional_ignores=[__name__])


def configure(verbose: bool, *, informs: bool = False) -> None:
    """Warnings are always written, what a service does if it `informs`, and everything if `verbose`."""
    level = logging.DEBUG if verbose else logging.INFO if informs else logging.WARNING
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.format_exc_info,
            _report_as_json,
            structlog.processors.TimeStamper("%H:%M:%S"),
            _disarm,
            structlog.dev.ConsoleRenderer(colors=False),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: structlog.PrintLogger(sys.stderr),
    )


def keep_quiet() -> None:
    """Within someone else's program. Until that configures structlog, it would print our every request to stdout."""
    if not structlog.is_configured():
        structlog.configure(processors=[_drop_ours, *structlog.get_config()["processors"]])


def _drop_ours(_: WrappedLogger, method: str, fields: EventDict) -> EventDict:
    if _CALLER(logging.getLogger(), method, {})["qual_module"].startswith("webmorph."):
        raise structlog.DropEvent
    return fields


def _report_as_json(_: WrappedLogger, __: str, fields: EventDict) -> EventDict:
    if isinstance(sys.stderr, JsonStderr):
        sys.stderr.report(fields["level"], fields.get("event", ""), fields)
        raise structlog.DropEvent
    return fields


def _disarm(_: WrappedLogger, __: str, fields: EventDict) -> EventDict:
    """A site's text must not drive the terminal."""
    return {name: visible(value) if isinstance(value, str) else value for name, value in fields.items()}
