"""What one launch of the studio holds between requests."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import trio

from webmorph.actors.ports import Reader
from webmorph.runtime.log import Log
from webmorph.runtime.log.store import Store
from webmorph.runtime.studio.chronicle import Chronicle
from webmorph.runtime.studio.frames import Frames
from webmorph.runtime.studio.tasks import Tasks

_MOST_CHRONICLES = 8


class Studio:
    def __init__(self, store: Store, read: Reader, nursery: trio.Nursery) -> None:
        self.store, self.read = store, read
        self.tasks, self.frames = Tasks(store, nursery), Frames()
        self.chronicle_of: Callable[[str], Chronicle] = lru_cache(_MOST_CHRONICLES)(lambda _: Chronicle())


class Site(NamedTuple):
    """The one that a request names, with its log open for as long as the request lasts."""

    id: str
    log: Log
    studio: Studio

    @property
    def chronicle(self) -> Chronicle:
        return self.studio.chronicle_of(self.id)
