"""From a thing as it was read to a detail's answer: a part of its content, or the sections that were asked for."""

import json
from collections.abc import Callable, Sequence

from webmorph.actors.ports import Called
from webmorph.events.base import Json
from webmorph.events.errors import CallError
from webmorph.events.program import CallerUrl, Open
from webmorph.projections.page.text.sections import sections_with
from webmorph.projections.page.text.words import shorten
from webmorph.projections.page.things.any_page import abridged
from webmorph.runtime.interpreter.bounds import bounded_content
from webmorph.runtime.interpreter.cursors import Cursor, cursor_within, parse_cursor
from webmorph.runtime.interpreter.execution import Execution
from webmorph.runtime.interpreter.requests import caller_url

_MOST_PAGES_SEARCHED = 5  # In one call, which must end within the tool's timeout.
_MOST_HEADINGS = 40
_LONGEST_HEADING = 80


def answer_detail(execution: Execution, found: Json) -> Called:
    thing, following = _thing(execution, found)
    shown = thing | {"content": abridged(thing["content"])} if isinstance(execution.last_request, Open) else thing
    return Called(_paged(shown, execution.cursor, following), execution.seconds, thing)


async def answer_find(first: Execution, found: Json, words: str, at: Callable[[Cursor], Execution]) -> Called:
    """`at` reads the same thing from another of its pages."""
    thing, following = _thing(first, found)
    contents, seconds = [thing["content"]], first.seconds
    while following and len(contents) < _MOST_PAGES_SEARCHED:
        later = at(parse_cursor(following))
        try:
            page = await later.run()
        except CallError:
            break  # What was found stands, and the cursor leads to the error.
        assert isinstance(page, dict), "every page of a thing is read alike"
        part, following = _thing(later, page)
        seconds += later.seconds
        if part["content"] in contents:  # Asked for a page after its last, many a site repeats one.
            following = None
        else:
            contents.append(part["content"])
    matches, headings = await first.read(sections_with, "\n\n---\n\n".join(contents), words)
    content = matches or _no_match(headings, goes_on=bool(following))
    return Called(_paged(thing | {"content": content}, first.cursor, following), seconds, thing)


def _thing(execution: Execution, found: Json) -> tuple[Json, str | None]:
    """With the cursor of its next page on the site."""
    step = execution.last_request
    own = {"url": caller_url(step, execution.values)} if isinstance(step.url, CallerUrl) else {}
    thing = {"title": "", **own, "content": ""} | found
    following = thing.pop("next_cursor", None)
    return thing, cursor_within(following, own["url"]) if following else None


def _paged(thing: Json, cursor: Cursor, following: str | None) -> Json:
    result = bounded_content(thing, cursor.skip)
    rest = result["next_cursor"]
    return result | {"next_cursor": f"{cursor._replace(skip=0)}{rest}" if rest else following}


def _no_match(headings: Sequence[str], goes_on: bool) -> str:
    shown = [shorten(heading, _LONGEST_HEADING) for heading in headings[:_MOST_HEADINGS]]
    rest = f" and {len(headings) - len(shown)} more" if len(headings) > len(shown) else ""
    sentences = [
        "No section has all the words of `find`.",
        # As JSON, so that the site's words cannot pass for ours.
        f"The headings are {json.dumps(shown, ensure_ascii=False)}{rest}." if shown else "There are no headings.",
        "Later pages have not been searched: pass the cursor." if goes_on else "Try other words, or leave it out.",
    ]
    return " ".join(sentences)
