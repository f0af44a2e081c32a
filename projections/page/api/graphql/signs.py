"""Signs of a GraphQL server, by which we know where a POST is expected."""

import re
from collections.abc import Sequence
from itertools import islice

from webmorph.events.browser import Exchange
from webmorph.events.http import Page
from webmorph.events.urls import path_of, resolve
from webmorph.projections.page.api.documentation import Documentation
from webmorph.projections.page.api.graphql.effects import graphql_effect
from webmorph.projections.page.data.answers import json_of
from webmorph.projections.page.data.json_pointers import at
from webmorph.projections.page.media import is_html

SAYS_GRAPHQL = re.compile(r"graphi?ql|\bgql\b", re.I)
_ENDPOINT = re.compile(r"/(graphql|gql)(/v\d+|/api)?/?$", re.I)
_SETTING = re.compile(r"(data-)?(graphql[-_]?)?(endpoint|ur[il])", re.I)
_CONSOLE_TITLE = re.compile(rb"<title>[^<]{0,100}graphi?ql", re.I)
_MOST_NAMED = 3


def looks_like_endpoint(url: str) -> bool:
    return bool(_ENDPOINT.search(path_of(url)))


def queries_among(traffic: Sequence[Exchange]) -> list[Exchange]:
    return [each for each in traffic if each.response.ok and graphql_effect(each.request) == "query"]


def answers_as_graphql(page: Page) -> bool:
    """For the answer to `{__typename}`. A server that takes no GET refuses as the standard says, or has a console."""
    answer = json_of(page)
    is_refusal = page.response.status in (200, 400, 401, 405) and isinstance(at(answer, "/errors/0/message"), str)
    is_console = is_html(page) and looks_like_endpoint(page.response.url) and _CONSOLE_TITLE.search(page.body)
    return is_refusal or bool(is_console) or isinstance(at(answer, "/data/__typename"), str)


def endpoints_named_in(page: Page) -> list[str]:
    """By a page's scripts. A console for queries may call its endpoint anything."""
    if not is_html(page):
        return []
    url, is_console = page.response.url, bool(_CONSOLE_TITLE.search(page.body))
    named = (
        resolve(value, url)
        for name, value in Documentation(page, {}).settings()
        if "/" in value
        if _ENDPOINT.search(value) or (_SETTING.fullmatch(name) and (is_console or SAYS_GRAPHQL.search(name)))
    )
    return list(dict.fromkeys(islice(filter(None, named), _MOST_NAMED)))
