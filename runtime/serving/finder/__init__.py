"""`serve --catalog`: a few tools that find, describe and call the sites' own, which may be thousands."""

import mcp_types as types

from webmorph.events.base import Json
from webmorph.events.errors import CallError, ErrorCode
from webmorph.runtime.actions import Confirm, refusal
from webmorph.runtime.interpreter.contract import checked_inputs
from webmorph.runtime.serving.catalogue import Catalogue
from webmorph.runtime.serving.directory import Directory
from webmorph.runtime.serving.finder.arguments import passed_on
from webmorph.runtime.serving.finder.definitions import (
    CALL_ACTION,
    CALL_TOOL,
    DESCRIBE_TOOL,
    LARGEST_PAGE,
    LIST_SITES,
    PAGE_SIZE,
    SEARCH_TOOLS,
)
from webmorph.runtime.serving.finder.results import description_of, page_of, summary_of
from webmorph.runtime.serving.finder.sites import sites_named
from webmorph.runtime.serving.metering import Callee
from webmorph.runtime.serving.search import MOST_WORDS, Entry, Index

_SITES_ON_A_PAGE = 200
_SUGGESTIONS = 5


class Finder:
    """An `Offer`."""

    can_change = False
    guidance = "They are not listed: find them with search_tools, and call them through call_tool. "

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._index = catalogue, Index()
        self.directory = Directory(catalogue, self._index)
        tools = [SEARCH_TOOLS, LIST_SITES, DESCRIBE_TOOL, CALL_TOOL, *[CALL_ACTION] * catalogue.allows_actions]
        self._tools = {tool.name: tool for tool in tools}

    async def tools(self) -> list[types.Tool]:
        return list(self._tools.values())

    async def call(self, name: str, arguments: Json, confirm: Confirm, callee: Callee) -> Json:
        callee.kind = "catalog"
        if (tool := self._tools.get(name)) is None:
            way_out = f"The tools are: {', '.join(self._tools)}. A site's tool is called through call_tool."
            raise CallError(ErrorCode.NOT_FOUND, f"There is no such tool. {way_out}")
        callee.tool = name
        if tool is CALL_TOOL or tool is CALL_ACTION:
            named = checked_inputs(tool.input_schema, {"name": arguments.get("name")})
            entry = await self._entry(named["name"])
            callee.kind, callee.site, callee.tool = "site", entry.site, entry.tool.name
            return await self._pass_on(entry, passed_on(arguments), confirm if tool is CALL_ACTION else None)
        given = checked_inputs(tool.input_schema, arguments)
        if tool is DESCRIBE_TOOL:
            return description_of(await self._entry(given["name"]), given.get("cursor"))
        await self.directory.follow()
        return self._search(given) if tool is SEARCH_TOOLS else self._list_sites(given)

    async def _pass_on(self, entry: Entry, arguments: Json, confirm: Confirm | None) -> Json:
        """Without `confirm` no toolbox runs an action, even if the name has only just passed to one."""
        if entry.tool.effect != "read" and confirm is None:
            raise refusal(f"{entry.tool.name} writes to the site, and call_tool only reads. Use call_action.")
        return await self._catalogue.call(entry.tool.name, arguments, confirm)

    async def _entry(self, name: str) -> Entry:
        if entry := await self.directory.find(name.strip("`'\"")):
            return entry
        nearest = ", ".join(entry.tool.name for entry in self._index.search(name)[:_SUGGESTIONS])
        hint = f" The nearest are: {nearest}." if nearest else ""
        raise CallError(ErrorCode.NOT_FOUND, f"There is no such tool. Find one with search_tools.{hint}")

    def _search(self, given: Json) -> Json:
        words, sites = self._without_hosts(given.get("query", ""))
        if "site" in given and not (sites := sites_named(given["site"], self.directory.shelves)):
            raise CallError(ErrorCode.NOT_FOUND, "No such site is served. list_sites has those that are.")
        found = self._index.search(words, sites or None)
        return page_of(found, summary_of, min(int(given.get("limit", PAGE_SIZE)), LARGEST_PAGE), given)

    def _without_hosts(self, query: str) -> tuple[str, set[str]]:
        """A word that is a served site's host or URL chooses that site."""
        words, chosen = [], set()
        for word in query.split()[:MOST_WORDS]:
            sites = sites_named(word.strip(".,;()\"'"), self.directory.shelves) if "." in word[:-1] else set()
            words += [] if sites else [word]
            chosen |= sites
        return " ".join(words), chosen

    def _list_sites(self, given: Json) -> Json:
        shelves = self.directory.shelves
        return page_of(
            sorted(shelves), lambda site: {"site": site, "tools": len(shelves[site].entries)}, _SITES_ON_A_PAGE, given
        )
