"""Asking for what a site may keep behind a key."""

from msgspec.structs import replace

from webmorph.actors.ports import Ports
from webmorph.events.http import Page, Request
from webmorph.events.settings import Settings


async def fetch_unlocking(request: Request, settings: Settings, ports: Ports) -> tuple[Request, Page]:
    """With the request as it was last sent: it names a credential only if the site demanded one. Raises `CallError`."""
    page = await ports.web.fetch(request)
    if page.response.status == 401 and (credential := settings.credential_for(request.url)):
        request = replace(request, credential=credential)
        page = await ports.web.fetch(request)
    return request, page
