"""Which sites a database has, and which have news. It is kept in memory, so that asking never waits."""

from collections.abc import Awaitable, Callable, Collection
from typing import TYPE_CHECKING, NoReturn

import structlog
import trio

from webmorph.events.errors import StoreError

if TYPE_CHECKING:
    from webmorph.runtime.log.postgres import Database, Stamp
    from webmorph.runtime.log.postgres.listening import Listener

_RECOUNT_SECONDS = 20.0  # A pooler that drops notices, or a server that hangs, is otherwise never found out.
_ANSWER_SECONDS = 10.0
_RETRY_SECONDS = 0.5
_GATHER_SECONDS = 0.05

diagnostics = structlog.get_logger()


class Roster:
    def __init__(self, database: "Database", chosen: Collection[str] | None) -> None:
        self._database, self._chosen = database, chosen
        self.stamps: dict[str, Stamp] = {}
        self.is_reachable = True

    async def recount(self, changed: Collection[str] | None = None) -> None:
        """Raises `StoreError`."""
        if changed is not None and self._chosen is not None:
            changed = set(changed) & set(self._chosen)
        among = self._chosen if changed is None else changed
        try:
            with trio.fail_after(_ANSWER_SECONDS):
                found = await trio.to_thread.run_sync(self._database.stamps, among, abandon_on_cancel=True)
        except trio.TooSlowError as error:
            raise StoreError(f"The database {self._database.name} does not answer. Check that it runs.") from error
        others = {} if changed is None else {site: stamp for site, stamp in self.stamps.items() if site not in changed}
        self.stamps = others | found

    async def follow(self, take_in: Callable[[], Awaitable[None]]) -> NoReturn:
        """Calls `take_in` after every change. While the database is away, the stamps stay as they were."""
        while True:
            try:
                async with self._database.listener() as listener:
                    await self._listen(listener, take_in)
            except StoreError as error:
                if self.is_reachable:
                    diagnostics.warning("serving the tools that were last known", cause=str(error))
                self.is_reachable = False
            await trio.sleep(_RETRY_SECONDS)

    async def _listen(self, listener: "Listener", take_in: Callable[[], Awaitable[None]]) -> NoReturn:
        changed: set[str] | None = None  # All, since nothing was heard before.
        while True:
            await self.recount(changed)
            await take_in()
            if not self.is_reachable:
                diagnostics.warning("the database is back")
            self.is_reachable, changed = True, None
            with trio.move_on_after(_RECOUNT_SECONDS):
                await trio.sleep(_GATHER_SECONDS)
                changed = await listener.changed()
