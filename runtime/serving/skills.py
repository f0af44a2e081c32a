"""Sites' skills, as MCP resources."""

import heapq

import mcp_types as types
from mcp.shared.exceptions import MCPError

from webmorph.events.errors import WebMorphError
from webmorph.runtime.serving.catalogue import Catalogue

PAGE_SIZE = 200
_MARKDOWN = "text/markdown"


def skill_uri(site: str) -> str:
    return f"skill://{site}/SKILL.md"


class Skills:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    async def page(self, _: object, asked: types.PaginatedRequestParams | None) -> types.ListResourcesResult:
        """A cursor is the last site of the page before, so no site is skipped when others come or go."""
        after = (asked and asked.cursor) or ""
        sites = heapq.nsmallest(PAGE_SIZE + 1, (site.id for site in await self._catalogue.sites() if site.id > after))
        return types.ListResourcesResult(
            resources=[_resource(site) for site in sites[:PAGE_SIZE]],
            next_cursor=sites[PAGE_SIZE - 1] if len(sites) > PAGE_SIZE else None,
        )

    async def templates(self, _: object, __: object) -> types.ListResourceTemplatesResult:
        """There are none, but clients ask any server that has resources."""
        return types.ListResourceTemplatesResult(resource_templates=[])

    async def read(self, _: object, asked: types.ReadResourceRequestParams) -> types.ReadResourceResult:
        site = next((site for site in await self._catalogue.sites() if skill_uri(site.id) == asked.uri), None)
        if site is None:
            raise MCPError(types.INVALID_PARAMS, "There is no such resource. resources/list has those that there are.")
        try:
            text = await site.skill()
        except WebMorphError as error:
            raise MCPError(types.INTERNAL_ERROR, str(error)) from error
        return types.ReadResourceResult(
            contents=[types.TextResourceContents(uri=asked.uri, mime_type=_MARKDOWN, text=text)]
        )


def _resource(site: str) -> types.Resource:
    return types.Resource(
        uri=skill_uri(site),
        name=site,
        description=f"Which of the tools for {site} does what, and how one's result feeds the next.",
        mime_type=_MARKDOWN,
    )
