"""Inspecting a page on its site, under the policy."""

from collections.abc import Callable

from webmorph.actors.inspector.pages import scripts_draw
from webmorph.events.browser import Errand, Navigate
from webmorph.events.errors import CallError, WebMorphError
from webmorph.events.http import Request
from webmorph.events.settings import Settings
from webmorph.events.urls import has_route
from webmorph.projections.page.media import is_html
from webmorph.projections.page.outline import outline_of
from webmorph.runtime.browser.chromium import Chromium
from webmorph.runtime.credentials import CredentialFile
from webmorph.runtime.inspection.report import Report, report_on
from webmorph.runtime.policy import Policy
from webmorph.runtime.readers.pool import Readers
from webmorph.runtime.web.client import HttpClient


async def inspect_live(
    settings: Settings, warn: Callable[[str], None], credentials: CredentialFile | None = None
) -> Report:
    """Raises `CallError` if the page cannot be fetched. If only the browser fails, it warns and reads the HTML."""
    policy = Policy(settings)
    async with Readers() as read, HttpClient(policy, None, credentials) as web, Chromium(policy, web) as browser:
        page = await web.fetch(Request(settings.url))
        if page.response.ok and not is_html(page):
            raise WebMorphError(f"{page.response.url} is no HTML page. `webmorph run` also reads APIs and feeds.")
        served = await read(outline_of, page)
        if not page.response.ok or served.wall == "challenge":  # A browser might pass the check, which is evasion.
            return await read(report_on, page)
        url = settings.url if has_route(settings.url) else served.url
        try:
            scene = (await browser.run(Errand((Navigate(url),), observe=True)))[-1]
            is_drawn = scripts_draw(url, served, await read(outline_of, scene.page))
        except CallError as error:
            warn(f"Read without a browser. {error.failure.message}")
            return await read(report_on, page)
        return await read(report_on, scene.page if is_drawn else page, list(scene.widgets), is_drawn)
