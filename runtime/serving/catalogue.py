"""The sites behind one server. It follows the store, as each site's toolbox follows its log."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import NoReturn

import structlog
import trio

from webmorph.actors.ports import Reader
from webmorph.events.base import Json
from webmorph.events.errors import CallError, ErrorCode, StoreError, first_of
from webmorph.events.tool import Tool
from webmorph.runtime.actions import Confirm
from webmorph.runtime.calls.limits import Limits
from webmorph.runtime.log import UnreachableError
from webmorph.runtime.log.store import Store, session_of
from webmorph.runtime.readers.pool import Readers
from webmorph.runtime.serving.names import short_name
from webmorph.runtime.serving.roster import Roster
from webmorph.runtime.serving.site import ServedSite, open_site

LOOK_SECONDS = 1.0
_MOST_NAMED = 20

diagnostics = structlog.get_logger()


@dataclass
class _Held:
    identity: int  # A site that is forgotten and run again does not share it with its former self.
    revision: int = 0
    site: ServedSite | None = None  # None if it cannot be read.
    gone: trio.Event = field(default_factory=trio.Event)


class Catalogue:
    def __init__(
        self,
        store: Store,
        chosen: Sequence[str] | None,
        limits: Limits,
        read: Reader,
        nursery: trio.Nursery,
        allows_actions: bool,
    ) -> None:
        self.allows_actions = allows_actions
        self._store, self._chosen, self._limits, self._read, self._nursery = store, chosen, limits, read, nursery
        self.only_site = chosen[0] if chosen and len(chosen) == 1 else None
        self._held: dict[str, _Held] = {}
        self._prefixes: dict[str, str] = {}  # Never emptied: a name that a client knows must not pass to another site.
        self._complaints: dict[str, str] = {}
        self._looking = trio.Lock()
        self._roster = Roster(store.database, chosen) if store.database else None
        self._published: dict[str, list[Tool]] = {}
        self.changed = trio.Event()  # Replaced by a new one whenever it is set.

    @property
    def is_store_reachable(self) -> bool:
        return self._roster is None or self._roster.is_reachable

    async def sites(self) -> list[ServedSite]:
        """Those that have published tools at this moment. It never waits for a database."""
        async with self._looking:
            await self._follow_files()
        return self._take_stock()

    def _take_stock(self) -> list[ServedSite]:
        if not self.only_site:
            self._give_prefixes()
        sites = [held.site for _, held in sorted(self._held.items()) if held.site]
        published = {site.id: tools for site in sites if (tools := site.published())}
        if published != self._published:
            self._published = published
            self.changed.set()
            self.changed = trio.Event()
        return [site for site in sites if site.id in published]

    async def call(self, name: str, arguments: Json, confirm: Confirm | None = None) -> Json:
        """Raises `CallError`, whatever went wrong."""
        if (site := self._owner_of(name)) is None:
            sites = await self.sites()
            more = " and more" if len(sites) > _MOST_NAMED else ""
            prefixes = ", ".join(f"{site.prefix}_" for site in sites[:_MOST_NAMED]) + more
            if (site := self._owner_of(name)) is None:
                way_out = f"Names start with: {prefixes}." if prefixes else f"No site is served. {self._remedy()}"
                raise CallError(ErrorCode.NOT_FOUND, f"There is no such tool. {way_out}")
        return await site.call(name, arguments, confirm)

    def _remedy(self) -> str:
        return next(iter(self._complaints.values()), "The operator must `webmorph run` one, and publish its tools.")

    def _owner_of(self, name: str) -> ServedSite | None:
        prefix = "" if self.only_site else name.partition("_")[0]
        for held in self._held.values():
            if held.site and held.site.prefix == prefix and self._identity_of(held.site.id) == held.identity:
                return held.site
        return None

    async def watch(self, task_status: trio.TaskStatus[None]) -> NoReturn:
        """It has started when the sites that there are have been read."""
        if self._roster:
            await self._roster.recount()
            await self._follow_database(self._roster)
            self._nursery.start_soon(self._roster.follow, partial(self._follow_database, self._roster))
        await self.sites()
        task_status.started()
        while True:
            await trio.sleep(LOOK_SECONDS)
            await self.sites()

    def _identity_of(self, site: str) -> int | None:
        if self._roster and self._store.is_in_database(site):
            return stamp.identity if (stamp := self._roster.stamps.get(site)) else None
        return self._store.files.identity_of(site)

    async def _follow_files(self) -> None:
        public = (site for site in self._store.files.sites() if not session_of(site))
        names = (site for site in self._chosen or public if not self._store.is_in_database(site))
        found = {site: identity for site in names if (identity := self._identity_of(site)) is not None}
        # Cancelled half-way, this would give prefixes in another order.
        with trio.CancelScope(shield=True):
            await self._hold_only(found, in_database=False)

    async def _follow_database(self, roster: Roster) -> None:
        stamps = dict(sorted(roster.stamps.items(), key=lambda pair: pair[1].identity))
        await self._hold_only({site: stamp.identity for site, stamp in stamps.items()}, in_database=True)
        for site, stamp in stamps.items():
            if (held := self._held[site]).site and held.revision < stamp.revision:
                try:
                    await held.site.refresh()
                except UnreachableError:
                    raise
                except StoreError as error:  # It could no longer hear that a tool is unpublished.
                    self._complain(site, str(error))
                    self._held.pop(site).gone.set()
                held.revision = stamp.revision
        self._take_stock()

    async def _hold_only(self, identities: Mapping[str, int], in_database: bool) -> None:
        for site, held in list(self._held.items()):
            is_stale = held.site is None or identities.get(site) != held.identity
            if is_stale and self._store.is_in_database(site) == in_database:
                self._held.pop(site).gone.set()
        for site, identity in identities.items():
            if site not in self._held:
                self._held[site] = _Held(identity)
                await self._nursery.start(self._hold, site, self._held[site])

    def _give_prefixes(self) -> None:
        """The oldest site chooses first, so a new one renames no other's tools, after a restart or on a replica."""

        def seniority(site: ServedSite) -> tuple[float, str]:
            is_numbered = self._store.is_in_database(site.id)
            return self._held[site.id].identity if is_numbered else site.since.timestamp(), site.id

        newcomers = [held.site for held in self._held.values() if held.site and not held.site.prefix]
        for site in sorted(newcomers, key=seniority):
            site.prefix = self._prefixes.setdefault(site.id, short_name(site.id, self._prefixes.values()))

    async def _hold(self, site: str, held: _Held, task_status: trio.TaskStatus[None]) -> None:
        try:
            async with open_site(self._store, site, self._limits, self._read, self.allows_actions) as held.site:
                self._complaints.pop(site, None)
                task_status.started()
                if self.only_site:
                    await held.site.warm_up()
                await held.gone.wait()
        except* StoreError as errors:
            self._complain(site, str(first_of(errors)))
        if held.site is None:
            task_status.started()

    def _complain(self, site: str, complaint: str) -> None:
        """One damaged log must not take the other sites down, nor be reported at every look."""
        if self._complaints.get(site) != complaint:
            self._complaints[site] = complaint
            diagnostics.warning("a site is not served", site=site, reason=complaint)


@asynccontextmanager
async def open_catalogue(
    store: Store, sites: Sequence[str] | None, limits: Limits, allows_actions: bool = False
) -> AsyncIterator[Catalogue]:
    """Of these sites, or with None of all that the store has at any time. They share one pool of readers."""
    async with Readers() as read, trio.open_nursery() as nursery:
        catalogue = Catalogue(store, sites, limits, read, nursery, allows_actions)
        await nursery.start(catalogue.watch)
        yield catalogue
        nursery.cancel_scope.cancel()
