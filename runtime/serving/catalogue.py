"""The sites behind one server. It follows the store, as each site's toolbox follows its log."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import NoReturn

import structlog
import trio

from webmorph.actors.ports import Reader
from webmorph.events.base import Json
from webmorph.events.errors import CallError, ErrorCode, StoreError
from webmorph.events.tool import Tool
from webmorph.runtime.actions import Confirm
from webmorph.runtime.limits import Limiter, Limits
from webmorph.runtime.log.store import Store, session_of
from webmorph.runtime.serving.names import short_name
from webmorph.runtime.serving.site import ServedSite
from webmorph.runtime.toolbox import open_toolbox
from webmorph.runtime.workers import Workers

LOOK_SECONDS = 1.0

diagnostics = structlog.get_logger()


@dataclass
class _Held:
    """A log's file, which a site that is forgotten and run again does not share with its former self."""

    inode: int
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
        self.is_store_reachable = True
        self._store, self._chosen, self._limits, self._read, self._nursery = store, chosen, limits, read, nursery
        self.only_site = chosen[0] if chosen and len(chosen) == 1 else None
        self._held: dict[str, _Held] = {}
        self._prefixes: dict[str, str] = {}  # Never emptied: a name that a client knows must not pass to another site.
        self._complaints: dict[str, str] = {}
        self._looking = trio.Lock()
        self._published: dict[str, list[Tool]] = {}
        self.changed = trio.Event()  # Replaced by a new one whenever it is set.

    async def sites(self) -> list[ServedSite]:
        """Those that have published tools at this moment."""
        async with self._looking:
            await self._follow_store()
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
            prefixes = ", ".join(f"{site.prefix}_" for site in await self.sites())
            if (site := self._owner_of(name)) is None:
                way_out = f"Names start with: {prefixes}." if prefixes else f"No site is served. {self._remedy()}"
                raise CallError(ErrorCode.NOT_FOUND, f"There is no such tool. {way_out}")
        return await site.call(name, arguments, confirm)

    def _remedy(self) -> str:
        return next(iter(self._complaints.values()), "The operator must `webmorph run` one, and publish its tools.")

    def _owner_of(self, name: str) -> ServedSite | None:
        prefix = "" if self.only_site else name.partition("_")[0]
        for held in self._held.values():
            if held.site and held.site.prefix == prefix and self._inode(held.site.id) == held.inode:
                return held.site
        return None

    async def watch(self) -> NoReturn:
        while True:
            await trio.sleep(LOOK_SECONDS)
            await self.sites()

    def _inode(self, site: str) -> int | None:
        try:
            return self._store.path_of(site).stat().st_ino
        except OSError:
            return None

    async def _follow_store(self) -> None:
        for site, held in list(self._held.items()):
            if held.site is None or self._inode(site) != held.inode:
                self._held.pop(site).gone.set()
        # Cancelled half-way, this would leave sites without a prefix.
        with trio.CancelScope(shield=True):
            public = (site for site in self._store.sites() if not session_of(site))
            for site in public if self._chosen is None else self._chosen:
                if site not in self._held and (inode := self._inode(site)) is not None:
                    self._held[site] = _Held(inode)
                    await self._nursery.start(self._hold, site, self._held[site])
        if not self.only_site:
            self._give_prefixes()

    def _give_prefixes(self) -> None:
        """The oldest site chooses first, so a new one renames no other's tools, even after a restart."""
        newcomers = [held.site for held in self._held.values() if held.site and not held.site.prefix]
        for site in sorted(newcomers, key=lambda site: (site.since, site.id)):
            site.prefix = self._prefixes.setdefault(site.id, short_name(site.id, self._prefixes.values()))

    async def _hold(self, site: str, held: _Held, task_status: trio.TaskStatus[None]) -> None:
        """Opens only the log. A site gets its connections and its browser when it is first called."""
        limiter = Limiter(self._limits)
        try:
            with self._store.open(site) as log:
                async with open_toolbox(
                    log, credentials=self._store.credentials, read=self._read, allows_actions=self.allows_actions
                ) as toolbox:
                    held.site = ServedSite(site, self._store, log, toolbox, limiter)
                    self._complaints.pop(site, None)
                    task_status.started()
                    if self.only_site:
                        await toolbox.warm_up()
                    await held.gone.wait()
                    await limiter.until_idle()
        except* StoreError as errors:
            self._complain(site, str(errors.exceptions[0]))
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
    """Of these sites, or with None of all that the store has at any time. They share one pool of workers."""
    async with Workers() as read, trio.open_nursery() as nursery:
        catalogue = Catalogue(store, sites, limits, read, nursery, allows_actions)
        await catalogue.sites()
        nursery.start_soon(catalogue.watch)
        yield catalogue
        nursery.cancel_scope.cancel()
