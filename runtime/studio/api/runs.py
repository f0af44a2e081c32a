"""Starting, stopping and resuming runs."""

from collections.abc import Sequence
from functools import partial

import trio
from msgspec.structs import replace

from webmorph.events.base import Json
from webmorph.events.harness import Budget
from webmorph.runtime.defaults import DEFAULT_BUDGET
from webmorph.runtime.log import Log
from webmorph.runtime.log.store import site_id
from webmorph.runtime.models.engaging import Wishes, engagement_for
from webmorph.runtime.models.keys import read_dotenv
from webmorph.runtime.operator.options import settings_of
from webmorph.runtime.runs import discovery
from webmorph.runtime.runs.findings import try_workflows
from webmorph.runtime.runs.upkeep import Repairing, upkeep_request
from webmorph.runtime.studio.state import Site, Studio


async def start(studio: Studio, url: str, options: Json, uses_model: bool = False, goal: str = "") -> Json:
    """`options` are those of `webmorph.discover`. Nothing is published before it has been reviewed."""
    credentials = studio.store.credentials
    settings = replace(settings_of(url, options | {"publish": False}, credentials), no_model=not uses_model)
    engagement = engagement_for(settings, Wishes(Budget(**DEFAULT_BUDGET), goal))
    site = site_id(settings.url, settings.session)
    work = partial(discovery.start, settings=settings, credentials=credentials, engagement=engagement)
    await studio.tasks.begin(site, "studying", work)
    return {"site": site}


async def stop(site: Site) -> None:
    await site.studio.tasks.stop(site.id)


async def resume(site: Site) -> None:
    read_dotenv()
    work = partial(discovery.resume, credentials=site.studio.store.credentials)
    await site.studio.tasks.begin(site.id, "resuming", work)


async def revalidate(site: Site, names: tuple[str, ...] = ()) -> None:
    await _keep_up(site, "revalidating", names, "none")


async def repair(site: Site, names: tuple[str, ...] = ()) -> None:
    await _keep_up(site, "repairing", names, "all")


async def _keep_up(site: Site, doing: str, names: Sequence[str], repairs: Repairing) -> None:
    request = await trio.to_thread.run_sync(upkeep_request, site.log, names, repairs)
    credentials = site.studio.store.credentials

    async def work(log: Log) -> None:
        number = await discovery.keep_up(log, request, credentials=credentials)
        await try_workflows(log, number, names, credentials)

    await site.studio.tasks.begin(site.id, doing, work)
