"""The description behind a page of API documentation, found by its shape, whatever viewer draws the page."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from textwrap import dedent
from typing import Any

from webmorph.events.http import Page
from webmorph.events.urls import origin_of, path_of, resolve
from webmorph.projections.page.api.parsing import DescriptionError, parse
from webmorph.projections.page.markup.parsing import tree_of
from webmorph.projections.page.pointers import names_description
from webmorph.projections.page.text.decoding import text_of

_MOST_ADDRESSES = 4
_MOST_TRIES = 8
_SPEAKS_OF_API = re.compile(r"swagger|openapi|api[\W_]?(doc|ref|desc)|spec[-_]?url|<title>[^<]{0,200}\bapi\b", re.I)
_SETTING = re.compile(r"(data-)?((spec|config|definition|api-?description|openapi|swagger)[-_]?(url)?|url)", re.I)
_STRING = re.compile(r"""(?:(?<![\w-])([\w-]{1,30})["']?\s{0,3}[:=]\s{0,3})?["'`]([^\s"'`<>{}]{2,500})(?=["'`])""")
_DATA_FILE = re.compile(r"(?<!manifest)(?<!package)\.(json|ya?ml)$", re.I)
_SETS_UP = re.compile(r"(init|config)[^/]*\.m?js$|/index\.js$", re.I)
_VERSION = re.compile(r"""["']?\b(openapi|swagger)["']?\s{0,3}:\s{0,3}["']?[23]\.\d""")
_OPENING = re.compile(r"(?:^|[=(]|\bspec[\"']?\s?:)\s{0,200}(?=\{)")


class Documentation:
    """`files` are those of its `setup_scripts` that have been fetched."""

    def __init__(self, page: Page, files: Mapping[str, Page]) -> None:
        self._url = page.response.url
        self._tree = tree_of(text_of(page))
        # Any page may link to documentation, or write about it.
        self._tree.strip_tags(["a", "li", "p"])
        self._speaks_of_api = bool(_SPEAKS_OF_API.search(f"{path_of(self._url)} {self._tree.html}"))
        self.scripts = [*(node.text() for node in self._tree.css("script:not([src])")), *map(text_of, files.values())]

    def setup_scripts(self) -> list[str]:
        """The site's own small files that tell a viewer what to show, and not the viewer itself."""
        sources = (resolve(node.attributes["src"] or "", self._url) for node in self._tree.css("script[src]"))
        own = (url for url in sources if url and origin_of(url) == origin_of(self._url))
        return [url for url in own if self._speaks_of_api and _SETS_UP.search(path_of(url))][:2]

    def addresses(self) -> list[str]:
        """Where the description may be, likeliest first."""
        ranks: dict[str, int] = {}
        for name, value in self.settings():
            is_setting = bool(_SETTING.fullmatch(name)) and "/" in value
            is_likely = self._speaks_of_api and (is_setting or _DATA_FILE.search(value.partition("?")[0]))
            if (is_likely or ("/" in value and names_description(value))) and (url := resolve(value, self._url)):
                ranks.setdefault(url, -2 * names_description(url) - is_setting)
        return sorted(ranks, key=ranks.__getitem__)[:_MOST_ADDRESSES]

    def settings(self) -> Iterator[tuple[str, str]]:
        """The strings that attributes and scripts hold, each with its name if it has one."""
        scripts = list(self.scripts)
        for node in self._tree.css("*"):
            for name, value in node.attributes.items():
                if value and value.startswith("{"):
                    scripts.append(value)
                elif value and name not in ("href", "src", "class", "id") and " " not in value:
                    yield name, value
        for script in scripts:
            yield from _STRING.findall(script.replace("\\/", "/").replace("\\u002D", "-"))

    def inline_description(self) -> Any:
        holders = (script for script in self.scripts if _VERSION.search(script))
        values = (value for script in islice(holders, 2) for value in _values_in(script))
        return next(filter(None, map(_description_within, values)), None)


def _values_in(script: str) -> Iterator[Any]:
    """The script as JSON or YAML, and then the object literals that may hold a description."""
    import chompjs

    with suppress(DescriptionError):
        yield parse(dedent(script))
    version = next(_VERSION.finditer(script)).start()
    assigned = [opening.end() for opening in _OPENING.finditer(script, 0, version + 1)][-_MOST_TRIES:]
    for start in dict.fromkeys([max(0, script.rfind("{", 0, version)), *reversed(assigned)]):
        with suppress(ValueError, RecursionError):
            yield chompjs.parse_js_object(script[start:])


def _description_within(value: Any, depth: int = 3) -> Any:
    if not isinstance(value, dict) or depth < 0:
        return None
    if "paths" in value and ("openapi" in value or "swagger" in value):
        return value
    return next(filter(None, (_description_within(part, depth - 1) for part in value.values())), None)
