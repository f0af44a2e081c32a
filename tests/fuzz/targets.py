"""Each parser that we wrote, with its seeds. A target may raise `WebMorphError`, and nothing else."""

import json
import tempfile
from collections.abc import Callable, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from tests.fuzz import seeds
from tests.pages.markup import SITE
from webmorph.events.codec import decode_event, encode_event
from webmorph.events.errors import WebMorphError
from webmorph.events.extractor import AnyPage
from webmorph.events.http import Page, Request, Response
from webmorph.events.settings import Scope, Settings
from webmorph.events.urls import identity, resolve
from webmorph.projections.page.addresses.link_header import links_in_header
from webmorph.projections.page.addresses.page_numbers import counts_on, page_number
from webmorph.projections.page.addresses.sitemap import declared_sitemaps, read_sitemap
from webmorph.projections.page.addresses.templates import fits, generalise, template_of
from webmorph.projections.page.api.descriptions import read_description
from webmorph.projections.page.api.graphql.effects import graphql_effect
from webmorph.projections.page.api.openapi import Site
from webmorph.projections.page.data.shaping import shape_records
from webmorph.projections.page.data.things import shape_thing
from webmorph.projections.page.data.values import read_json_rows
from webmorph.projections.page.embedded.literals import read_literal
from webmorph.projections.page.extract import extract_records
from webmorph.projections.page.markup.unclosed import with_formatting_closed
from webmorph.projections.page.outline import outline_of
from webmorph.projections.page.secrets import redact
from webmorph.projections.page.text.dates import date_notation, read_date
from webmorph.projections.page.text.values import currency_in, read_money, read_number
from webmorph.projections.page.things.alone import read_alone
from webmorph.projections.page.things.any_page import extract_any_page
from webmorph.projections.registry import Registry
from webmorph.runtime.documents import jsonc, toml
from webmorph.runtime.documents.parts import read_document
from webmorph.runtime.evidence import read_evidence
from webmorph.runtime.interpreter.contract import checked_inputs
from webmorph.runtime.interpreter.cursors import parse_cursor
from webmorph.runtime.log import fold
from webmorph.runtime.log.portable import read_file
from webmorph.runtime.log.store import site_id, start_url
from webmorph.runtime.policy import Policy
from webmorph.runtime.sessions.cookies import set_by
from webmorph.runtime.sessions.sources import read_state
from webmorph.runtime.site_list import read_site_list
from webmorph.runtime.transfer.file import read_tool_file
from webmorph.runtime.transfer.importing import site_url, supplied
from webmorph.runtime.web.pacing import retry_after
from webmorph.runtime.web.robots import parse_robots
from webmorph.runtime.workflows.making import make

SAMPLES = Path(__file__).parents[1] / "shipping/samples/version_1"
SETTINGS = Settings(f"{SITE}/", 10, 0)


class Target(NamedTuple):
    read: Callable[[str], object]
    seeds: Sequence[str]

    def check(self, text):
        """Whether it was read, and not refused. What was read must be fit for the log and for a client."""
        try:
            result = self.read(text)
        except WebMorphError:
            return False
        msgspec.json.encode(result)
        json.dumps(msgspec.to_builtins(result), allow_nan=False)
        return True


TARGETS = {}


def target(*seeds):
    def register(read):
        TARGETS[read.__name__] = Target(read, seeds)
        return read

    return register


def bytes_of(text):
    return text.encode(errors="replace")


def page_of(text, media_type="text/html", path="/things"):
    return Page(Response(SITE + path, 200, (("content-type", f"{media_type}; charset=utf-8"),), "", 0), bytes_of(text))


@contextmanager
def saved(text, name="file"):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_bytes(bytes_of(text))
        yield Path(folder, name)


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


@cache
def registry():
    return fold(Registry(), read_file(SAMPLES / "log.jsonl").entries)


@target(*seeds.NUMBERS)
def numbers(text):
    notations = ("standard", "decimal_comma")
    return [read(text, each) for read in (read_number, read_money) for each in notations], currency_in(text)


@target(*seeds.DATES)
def dates(text):
    return [read_date(text, date_notation([text], language), language) for language in ("en", "ja", "th")]


@target(*seeds.URLS)
def urls(text):
    if (url := resolve(text, SETTINGS.url)) is None:
        return site_id(start_url(text))
    found = identity(url), template_of(url), page_number(url), counts_on(url, seeds.URLS[0])
    fitting = fits(url, generalise([url, f"{SITE}/a/c-13.html"]))
    Policy(SETTINGS).check_navigation(url)
    return ascii(found), fitting


@target(*seeds.SITEMAPS)
def sitemaps(text):
    return read_sitemap(page_of(text, "text/xml"))


@target(*seeds.ROBOTS)
def robots(text):
    rules = parse_robots(bytes_of(text))
    return rules.can_fetch(f"{SITE}/{'a' * 200}", "WebMorph"), declared_sitemaps(page_of(text, "text/plain"))


@target(*seeds.LINK_HEADERS)
def link_headers(text):
    return list(links_in_header(Response(SETTINGS.url, 200, (("link", text),), "", 0)))


@target("120", "Wed, 21 Oct 2015 07:28:00 GMT")
def waits(text):
    return retry_after(text)


@target(*seeds.SET_COOKIES)
def cookies(text):
    return set_by(text, f"{SITE}/a/b")


@target(*seeds.COOKIE_FILES)
def cookie_files(text):
    with saved(text) as path:
        return read_state(path)


@target(*seeds.HARS)
def hars(text):
    with saved(text) as path:
        return read_evidence(SETTINGS, hars=[path]).events


@target(*seeds.SITE_LISTS)
def site_lists(text):
    with saved(text) as path:
        return read_site_list(path)


@target(
    sample("workflow.yaml"),
    json.dumps({"steps": [{"tool": "search_books", "with": {"query": "a", "limit": 2}, "id": "a"}]}),
)
def workflows(text):
    with saved(text) as path:
        return make(read_document(path, "workflow"), registry(), frozenset()).tool


@target(json.dumps((tools := json.loads(sample("tools.json"))) | {"tools": tools["tools"][:1]}))
def tool_files(text):
    with saved(text) as path:
        file = read_tool_file(path)
    settings = Settings(site_url("file", file), 10, 0)
    return [encode_event(each) for each in supplied("file", file, settings, may_use_credentials=False).events]


_LINES = {
    entry["event"]["type"]: entry for entry in map(json.loads, sample("log.jsonl").splitlines()) if "event" in entry
}


@target(*(json.dumps(entry["event"]) for entry in _LINES.values()))
def events(text):
    return repr(decode_event(text))


@target(*map(json.dumps, _LINES.values()))
def exported_logs(text):
    with saved(f"{text}\n") as path:
        return len(read_file(path).entries)


@target(*seeds.CURSORS)
def cursors(text):
    cursor = parse_cursor(text)
    assert parse_cursor(str(cursor)) == cursor
    return cursor.url_in(registry().find("search_books").latest.tool.program.routes[-1])


@target(json.dumps({"query": "tin", "limit": "5", "fields": ["title", "url"], "sort": "Newest"}))
def inputs(text):
    with suppress(ValueError, RecursionError):
        text = json.loads(text)
    schema = registry().find("search_books").latest.tool.input_schema
    return checked_inputs(schema, text if isinstance(text, dict) else {"query": text})


def _set_in(syntax, text):
    """`install` turns these two errors into a refusal."""
    try:
        before = syntax.parse(text)
    except (ValueError, RecursionError) as error:
        raise WebMorphError(str(error)) from error
    if isinstance(servers := before.get("servers", {}), dict):
        with suppress(ValueError):
            after = syntax.parse(syntax.with_value(text, ["servers", "shop"], {"command": "z"}))
            assert repr(after["servers"].pop("shop")) == repr({"command": "z"})
            assert after["servers"].keys() == servers.keys() - {"shop"}
            assert after.keys() == before.keys() | {"servers"}


@target(*seeds.JSON_SETTINGS)
def json_settings(text):
    _set_in(jsonc, text)


@target(*seeds.TOML_SETTINGS)
def toml_settings(text):
    _set_in(toml, text)


@target(*seeds.GRAPHQL)
def graphql(text):
    return graphql_effect(
        Request(f"{SITE}/graphql", "POST", headers=(("content-type", "application/json"),), body=text)
    )


@target(*seeds.DESCRIPTIONS)
def descriptions(text):
    return read_description(page_of(text, "text/plain", "/llms.txt"), {}, Site(Scope.typed_in(SETTINGS)))


@target(*seeds.ANSWERS)
def answers(text):
    page = page_of(text, "application/json")
    records = shape_records(page)
    return records, records and read_json_rows(records, page), shape_thing([page])


@target(*seeds.LITERALS)
def literals(text):
    try:
        return ascii(read_literal(text))
    except ValueError as error:
        raise WebMorphError(str(error)) from error


@target(*seeds.PAGES)
def unclosed_markup(text):
    closed = with_formatting_closed(text)
    assert closed.count("<") - closed.count("</") == text.count("<") - text.count("</")


@target(*seeds.PAGES[2:], *seeds.ANSWERS, *seeds.DESCRIPTIONS[:2], *seeds.URLS)
def redaction(text):
    return redact(bytes_of(text), ["abcdefgh12345678"])[1]


@target(*seeds.PAGES)
def pages(text):
    outline = outline_of(page := page_of(text))
    rows = [extract_records(page, listing.records).items for listing in outline.listings[:1]]
    return outline, rows, read_alone(page), extract_any_page(page, AnyPage(()))


@target(*seeds.STATES)
def embedded_state(text):
    scripts = f'<script type="application/ld+json">{text}</script><script>window.__STATE__ = {text}</script>'
    return pages(f"<h1>Oak stool</h1><p>A stool, of oak.</p>{scripts}")
