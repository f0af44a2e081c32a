"""Asking for what a site may keep behind a key."""

from msgspec.structs import replace

from webmorph.actors.ports import Ports
from webmorph.events.http import Page, Request
from webmorph.events.settings import Settings


async def ask(request: Request, settings: Settings, ports: Ports) -> Page:
    """A credential is sent only once the site has demanded one. Raises `CallError`."""
    page = await ports.web.fetch(request)
    if page.response.status == 401 and (credential := settings.credential_for(request.url)):
        return await ports.web.fetch(replace(request, credential=credential))
    return page
