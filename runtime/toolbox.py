"""A site's tools, ready to call. It follows the log, so a publication takes effect at once."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

import structlog
import trio

from webmorph.actors.ports import Reader
from webmorph.events.base import Json
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.tool import Tool
from webmorph.projections.progress import OUTCOME_EVENTS, Progress, Run
from webmorph.projections.registry import REGISTRY_EVENTS, Registry
from webmorph.runtime.interpreter import Interpreter
from webmorph.runtime.log import Log
from webmorph.runtime.policy import Policy
from webmorph.runtime.web.client import HttpClient
from webmorph.runtime.web.transport import Network
from webmorph.runtime.workers import Workers

# A tool's timeout is the site's time. Our delay comes on top: before robots.txt, a token, the page and a redirect.
_TURNS = 4

diagnostics = structlog.get_logger()


class Toolbox:
    def __init__(self, log: Log, read: Reader, clients: AsyncExitStack, network: Network | None) -> None:
        self._log, self._read, self._clients, self._network = log, read, clients, network
        self._registry, self._progress = Registry(), Progress()
        self._position = 0
        self._interpreters: dict[int, Interpreter] = {}

    def published(self) -> list[Tool]:
        self._catch_up()
        return [self._registry.as_served(listed) for listed in self._registry.tools if listed.published]

    def _catch_up(self) -> None:
        # In WAL mode a reader waits for nobody, so this does not need a thread.
        for entry in self._log.read(self._position, types=(*REGISTRY_EVENTS, *OUTCOME_EVENTS)):
            self._registry.apply(entry)
            self._progress.apply(entry)
            self._position = entry.position

    async def call(self, tool: Tool, arguments: Json) -> Json:
        """Raises `CallError`, whatever went wrong."""
        try:
            run = self._standing_run()
            with trio.fail_after(tool.timeout + _TURNS * run.settings.delay):
                return (await self._interpreter(run).call(tool, arguments)).result
        except trio.TooSlowError as error:
            raise CallError(
                ErrorCode.TIMEOUT, f"There was no answer in {tool.timeout:g} s. Try again later."
            ) from error
        except CallError:
            raise
        except Exception as error:
            diagnostics.debug("call crashed", tool=tool.name, exc_info=error)
            raise CallError(ErrorCode.RUNTIME_ERROR, f"WebMorph failed ({error}). -v shows where.") from error

    def _standing_run(self) -> Run:
        """Calls are made under the settings of the run that speaks for the site."""
        self._catch_up()
        run = self._progress.standing
        assert run, "a tool comes from a run"
        return run

    def _interpreter(self, run: Run) -> Interpreter:
        if run.number not in self._interpreters:
            client = HttpClient(Policy(run.settings, run.adopted), self._network)
            self._clients.push_async_exit(client)
            self._interpreters[run.number] = Interpreter(client, self._read)
        return self._interpreters[run.number]


@asynccontextmanager
async def open_toolbox(log: Log, network: Network | None = None) -> AsyncIterator[Toolbox]:
    async with Workers() as read, AsyncExitStack() as clients:
        yield Toolbox(log, read, clients, network)
