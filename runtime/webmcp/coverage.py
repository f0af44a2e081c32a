"""Which tools a page can run faithfully.

It is an allow-list. Whatever a program, an extractor or a schema gains keeps its tool out until the page knows it.
"""

import re
from collections.abc import Collection, Iterator

import msgspec

from webmorph.events.base import Json
from webmorph.events.extractor import AnyPage, Data, Detail, Field, FirstHit, Nothing, Records, Tokens, Total, Turning
from webmorph.events.program import (
    Binding,
    Browse,
    CallerUrl,
    Constant,
    Extract,
    FromInput,
    FromStep,
    Http,
    Open,
    Program,
    Route,
    Translation,
    UrlRule,
)
from webmorph.events.tool import Tool
from webmorph.events.urls import has_route, origin_of
from webmorph.events.walking import parts_of
from webmorph.projections.page.languages.conventions import names_of_language
from webmorph.projections.page.text.words import vocabulary

# Any other field must have its default. page/definitions.js takes the same ones.
FIELDS: dict[type, frozenset[str]] = {
    Program: vocabulary("routes translations language_input identifiers lost"),
    Translation: vocabulary("language routes"),
    Route: vocabulary("steps bindings when pages follows_next resuming things"),
    Binding: vocabulary("input options spelling"),
    UrlRule: vocabulary("templates keys"),
    Http: vocabulary("name url method parameters headers body"),
    CallerUrl: vocabulary("input accepts becomes"),
    Constant: vocabulary("key value"),
    FromInput: vocabulary("key input companions delimiter"),
    Extract: vocabulary("name page extractor onto optional"),
    Records: vocabulary("selector fields span distinct nothing syntax turning total keyed header lead columns"),
    Detail: vocabulary("fields frame content omit nothing expected"),
    Data: vocabulary("fields content is_json root markdown"),
    Field: vocabulary("name selector label attribute own_text prefix piece type notation many template former"),
    Nothing: vocabulary("phrases recommends frame text_length links vacant usual status keys anywhere"),
    Turning: vocabulary("by key pointer first size more carried total pages overrun"),
    Total: vocabulary("header pointer element before after page_size"),
}
# Of the fields that choose among several ways.
CHOICES = {
    "by": vocabulary("page offset token link header"),
    "method": vocabulary("POST"),
    "notation": vocabulary("decimal_comma day_first month_first"),
    "piece": vocabulary("work author version"),
    "resuming": vocabulary("unknown"),
    "spelling": vocabulary("slug underscores"),
    "syntax": vocabulary("json"),
    "type": vocabulary("number money currency date url boolean"),
}
_KEYWORDS = vocabulary(
    """type description examples enum minimum maximum minLength maxLength items minItems maxItems uniqueItems properties
    required additionalProperties"""
)
_SPELT = re.compile("[ -\u052f\u1e00-\u1eff]*")  # The page can spell Latin, Greek and Cyrillic letters in ASCII.

_DRAWN = "it needs a browser to draw and operate the site's pages"
_SESSION = "it needs a session of its own, and a page has only its visitor's"
_EMBEDDED = "it reads the data that a page embeds"
_REASONS: dict[type | str, str] = {
    Browse: _DRAWN,
    "drawn": _DRAWN,
    "turn": _DRAWN,
    Open: "an agent in the browser can open any page itself",
    AnyPage: "an agent in the browser can open any page itself",
    Tokens: _SESSION,
    FromStep: _SESSION,
    FirstHit: "it goes on to a search's first hit",
    "resubmit": _SESSION,
    "walk": "its later pages have no address of their own",
    "credential": "it needs a key, which the script would give away",
    "encodings": "its form is not sent in UTF-8",
    "embedded": _EMBEDDED,
    "within": _EMBEDDED,
    "feed": "it reads a feed",
    "llms": "it reads an llms.txt",
    "of_file": "it reads files",
}


def obstacle_to(tool: Tool, origin: str, languages: Collection[str]) -> str | None:
    """Why a page on that origin cannot run the tool, if it cannot. `languages` are those of the site's pages."""
    if tool.effect != "read":
        return "it changes the site"
    if tool.program.workflow:
        return "it is a workflow"
    parts = [part for _, part in parts_of(tool.program) if isinstance(part, msgspec.Struct)]
    reasons = [
        # What kind of step it has says more than the fields that go with that.
        *(_reason(type(part)) for part in parts if type(part) not in FIELDS),
        *(_reason(feature) for part in parts if type(part) in FIELDS for feature in _unknown_in(part)),
        *(_SESSION for part in parts if isinstance(part, Route) and _has_preliminaries(part)),
        *(f"it reads {origin_of(url)}, which is another origin" for url in _urls_in(parts) if origin_of(url) != origin),
        *(_DRAWN for url in _urls_in(parts) if has_route(url)),
        *(_reason(word) for schema in (tool.input_schema, tool.output_schema) for word in _unknown_keywords(schema)),
    ]
    if any(isinstance(part, Records) and part.columns for part in parts) and not all(map(_can_be_spelt, languages)):
        reasons.append("a page could not tell if its table's columns moved, since it cannot spell their headings")
    return next(iter(reasons), None)


def _reason(feature: type | str) -> str:
    name = feature if isinstance(feature, str) else feature.__name__
    return _REASONS.get(feature, f"it uses `{name}`, which a page cannot run")


def _unknown_in(part: msgspec.Struct) -> Iterator[str]:
    """The fields and choices that it uses, and the page lacks."""
    for field in msgspec.structs.fields(part):
        if (value := getattr(part, field.name)) == field.default:
            continue
        if field.name not in FIELDS[type(part)]:
            yield field.name
        elif field.name in CHOICES and value not in CHOICES[field.name]:
            yield value


def _has_preliminaries(route: Route) -> bool:
    """A request whose answer is no part of the result can only be there for its cookies."""
    extracts = [step for step in route.steps if isinstance(step, Extract)]
    is_list = any(isinstance(step.extractor, Records) for step in extracts)
    requests = {step.name for step in route.steps if isinstance(step, Http)}
    return len(route.steps) > 2 if is_list else requests != {step.page for step in extracts}


def _urls_in(parts: Collection[msgspec.Struct]) -> Iterator[str]:
    """Those that it requests. One that starts with `{page}` stays where the caller's URL is."""
    for part in parts:
        match part:
            case Http(url=str(url)):
                yield url
            case CallerUrl(accepts=accepts, becomes=becomes):
                yield from accepts.templates if becomes.startswith("{page}") or not becomes else [becomes]
            case Route(pages=UrlRule(templates=templates)):
                yield from templates


def _unknown_keywords(schema: Json) -> Iterator[str]:
    yield from sorted(schema.keys() - _KEYWORDS)
    if not all(isinstance(option, str) for option in schema.get("enum", ())):
        yield "enum"
    if not isinstance(schema.get("additionalProperties", False), bool):
        yield "additionalProperties"
    for part in (*schema.get("properties", {}).values(), *([schema["items"]] if "items" in schema else [])):
        yield from _unknown_keywords(part)


def _can_be_spelt(language: str) -> bool:
    return all(map(_SPELT.fullmatch, names_of_language(language)))
