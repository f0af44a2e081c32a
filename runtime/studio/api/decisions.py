"""What the person decides about a site's tools."""

from webmorph.events.tool import Version
from webmorph.runtime.operator import operations
from webmorph.runtime.operator.approval import made_afresh
from webmorph.runtime.studio.state import Site


def publish_best(site: Site) -> list[str]:
    """Gives those whose served version is new. There may be none."""
    before = {each.id: each.published for each in operations.registry_of(site.log).tools}
    operations.publish(site.log)
    return [each.name for each in operations.registry_of(site.log).tools if each.published != before.get(each.id)]


def publish(site: Site, version: Version) -> None:
    """The version is the one that the page showed, so a later one is never served unseen."""
    operations.publish_version(site.log, version)


def unpublish(site: Site, name: str) -> None:
    operations.unpublish(site.log, [name])


def roll_back(site: Site, name: str) -> None:
    operations.roll_back(site.log, [name])


def edit(site: Site, tool: str, name: str | None = None, description: str | None = None) -> None:
    operations.edit(site.log, tool, name, description)


async def prepare(site: Site, name: str) -> None:
    await made_afresh(site.log, name, site.studio.store.credentials)


def approve(site: Site, version: Version) -> None:
    operations.approve(site.log, version)
