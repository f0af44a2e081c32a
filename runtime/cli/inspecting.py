"""The command that shows what is read on a page."""

import json
import re
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from webmorph.events.errors import WebMorphError
from webmorph.events.outline import Form
from webmorph.projections.page.text.words import shorten
from webmorph.runtime.cli.access import access_settings
from webmorph.runtime.cli.loop import run_async
from webmorph.runtime.cli.sites import store_of
from webmorph.runtime.cli.terminal import complain, counted, say, say_json, say_table
from webmorph.runtime.inspection.live import inspect_live
from webmorph.runtime.inspection.report import Report
from webmorph.runtime.inspection.saved import inspect_saved, pages_in
from webmorph.runtime.log.store import start_url

_RECORDS_SHOWN = 3
_LINES_SHOWN = 5
_WIDTH = 110
_STARTS_WITH_HOST = re.compile(r"(localhost|[\w-]+(\.[\w-]+)+|\[[\da-f:]+\]|[\w-]+(?=:\d))(:\d+)?([/?#]|$)", re.I)
_FILE_NAME = re.compile(r"[^/]*\.(x?html?|har|json|gz)", re.I)


def inspect(options: Namespace) -> None:
    show = partial(say_json, indent=None) if options.json else _say_report
    if path := _file_named(options.source):
        run_async(options, partial(inspect_saved, pages_in(path), show))
        return
    settings = access_settings(start_url(options.source), options)
    report = run_async(options, partial(inspect_live, settings, complain, store_of(options).credentials))
    show(report)
    if report.error:
        raise WebMorphError(report.error)


def _file_named(typed: str) -> Path | None:
    """None if it is a URL. A mistyped file's name must not go out as a host's."""
    if "://" in typed:
        return None
    path = Path(typed).expanduser()
    if path.exists() and not path.is_dir():
        return path
    if _STARTS_WITH_HOST.match(typed) and not _FILE_NAME.fullmatch(typed):
        return None
    raise WebMorphError(f"There is no file {typed!r}. Give an HTML or HAR file, or a URL such as https://example.com/.")


def _say_report(report: Report) -> None:
    say(f"{report.url}  {report.title}".rstrip())
    if report.error:
        say(f"  {_brief(report.error, 4 * _WIDTH)}")
    candidates = report.candidates or []
    records = report.records[:_RECORDS_SHOWN]
    lines = [line for line in (report.content or "").splitlines() if line.strip()]
    _say_section("Forms", [(form.kind, form.risk, form.method, form.action, _inputs(form)) for form in report.forms])
    _say_section("Candidates", [(each["purpose"], each["risk"], each["kind"], each["name"]) for each in candidates])
    _say_section(f"Records ({len(report.records)})", [(_brief(record),) for record in records])
    _say_section("Next page", [(report.next,)] if report.next else [])
    _say_section("Fields", [(name, _brief(value)) for name, value in report.fields.items()])
    _say_section(f"Content ({counted(len(lines), 'line')})", [(_brief(line),) for line in lines[:_LINES_SHOWN]])
    say(f"\nReadiness: {report.readiness.score} of 100")
    say_table(((f"missing: {signal}", effect) for signal, effect in report.readiness.missing.items()), "  ")
    say()


def _say_section(heading: str, rows: Sequence[Sequence[object]]) -> None:
    if rows:
        say(f"\n{heading}")
        say_table(rows, "  ")


def _inputs(form: Form) -> str:
    return shorten(", ".join(control.name for control in form.controls if control.type not in ("hidden", "submit")), 50)


def _brief(value: object, length: int = _WIDTH) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return shorten(" ".join(text.split()), length)
