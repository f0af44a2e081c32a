"""A catalogue's tools by name. A lookup costs the same with any number of sites, and a change redoes only its own."""

from collections.abc import Mapping
from typing import NamedTuple

import trio

from webmorph.events.tool import Tool
from webmorph.runtime.serving.catalogue import Catalogue
from webmorph.runtime.serving.search import Entry, Index


class Shelf(NamedTuple):
    """One site's tools. It is replaced when they change, and only then."""

    prefix: str
    published: list[Tool]
    entries: list[Entry]


class Change(NamedTuple):
    sites: list[str]  # Those that came, or whose tools are not what they were.
    alters_sites: bool  # Whether any came or went.


class Directory:
    def __init__(self, catalogue: Catalogue, index: Index | None = None) -> None:
        self._catalogue, self._index = catalogue, index
        self._stock: dict[str, Shelf] = {}
        self.shelves: Mapping[str, Shelf] = {}  # A copy, which is replaced once a whole change is taken in.
        self.entries: dict[str, Entry] = {}
        self.outdated = trio.Event()  # The catalogue's next change.
        self.outdated.set()
        self._following = trio.Lock()

    async def follow(self, *, look: bool = False) -> None:
        """Takes in the changes that the catalogue has noticed, or with `look` all that there are.

        If it is cancelled, the next call goes on from there.
        """
        if look:
            await self._catalogue.sites()
        if not self.outdated.is_set():
            return
        async with self._following:
            if self.outdated.is_set():
                await self._restock()

    async def find(self, name: str) -> Entry | None:
        """A tool that was published a moment ago is found too."""
        await self.follow(look=name not in self.entries)
        return self.entries.get(name)

    async def _restock(self) -> None:
        sites = await self._catalogue.sites()
        outdated = self._catalogue.changed
        for gone in self._stock.keys() - {site.id for site in sites}:
            self._clear(gone)
        for site, published in [(site, site.published()) for site in sites]:
            if site.id not in self._stock or self._stock[site.id].published != published:
                self._clear(site.id)
                self._fill(site.id, Shelf(site.prefix, published, [Entry(site.id, each) for each in site.offered()]))
                await trio.lowlevel.checkpoint()  # The first look at thousands of tools must not hold calls up.
        self.shelves, self.outdated = dict(self._stock), outdated

    def _fill(self, site: str, shelf: Shelf) -> None:
        self._stock[site] = shelf
        for entry in shelf.entries:
            self.entries[entry.tool.name] = entry
            if self._index:
                self._index.add(entry, shelf.prefix)

    def _clear(self, site: str) -> None:
        for entry in self._stock.pop(site).entries if site in self._stock else ():
            del self.entries[entry.tool.name]
            if self._index:
                self._index.remove(entry)


class Watch:
    """It misses no change, however long its reader takes between two."""

    def __init__(self, directory: Directory) -> None:
        self._directory, self._seen = directory, directory.shelves

    async def next_change(self) -> Change:
        while True:
            if self._directory.shelves is self._seen:
                await self._directory.outdated.wait()
                await self._directory.follow()
            before, self._seen = self._seen, self._directory.shelves
            sites = [site for site, shelf in self._seen.items() if before.get(site) is not shelf]
            if (alters_sites := before.keys() != self._seen.keys()) or sites:
                return Change(sites, alters_sites)
