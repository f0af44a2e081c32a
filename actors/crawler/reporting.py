"""What came of a description, as events."""

from collections.abc import Sequence

from webmorph.actors.common.advice import command_allowing
from webmorph.actors.crawler.leads import Crawled
from webmorph.events.api import Operation
from webmorph.events.base import Event
from webmorph.events.discovery import GapFound, OperationsDescribed
from webmorph.events.model import Gap
from webmorph.events.settings import Settings
from webmorph.events.urls import origin_of


def described(source: str, operations: Sequence[Operation], crawled: Crawled) -> list[Event]:
    """The operations that the operator allows. An index may link anywhere, but an API on another host is a gap."""
    settings, events = crawled.settings, list[Event]()
    inside = [each for each in operations if each.endpoint.url in crawled.scope]
    if allowed := tuple(each for each in inside if not settings.excludes(each.endpoint.url)):
        events.append(OperationsDescribed(source=source, operations=allowed))
    outside = (each for each in operations if each.endpoint.url not in crawled.scope)
    if elsewhere := next((each for each in outside if each.origin == "openapi" or not inside), None):
        events.append(host_gap(elsewhere.endpoint.url, f"The API that {source} describes is", settings))
    return events


def unreadable(source: str, cause: str) -> GapFound:
    return GapFound(gap=Gap("description", source, f"This description could not be used. {cause}"))


def host_gap(url: str, what_is: str, settings: Settings) -> GapFound:
    command = command_allowing(origin_of(url), settings)
    return GapFound(gap=Gap("host", origin_of(url), f"{what_is} on this host. To add it: {command}"))
