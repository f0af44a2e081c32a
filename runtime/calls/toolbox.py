"""A site's tools, ready to call. It follows the log, so a publication takes effect at once."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import (
    AbstractAsyncContextManager,
    AsyncExitStack,
    asynccontextmanager,
    contextmanager,
    nullcontext,
    suppress,
)
from functools import partial
from typing import TypeAlias

import structlog
import trio

from webmorph.actors.ports import Browser, Reader
from webmorph.events.base import Entry, Json
from webmorph.events.errors import CallError, ErrorCode, WebMorphError
from webmorph.events.tool import Tool, Version
from webmorph.events.workflow import Use
from webmorph.projections.cases import SERVED_EVENTS, Cases
from webmorph.projections.progress import Progress
from webmorph.projections.standing import hindrance, hindrance_of, tool_of
from webmorph.runtime.actions import Confirm, Repeatable, refusal
from webmorph.runtime.browser.chromium import Chromium, OpenPage, Permitted
from webmorph.runtime.browser.writing import Permit
from webmorph.runtime.calls.means import Means
from webmorph.runtime.credentials import CredentialFile
from webmorph.runtime.log import Log
from webmorph.runtime.operator.operations import offered_tools
from webmorph.runtime.readers.pool import Readers
from webmorph.runtime.web.pacing import site_time
from webmorph.runtime.web.transport import Network
from webmorph.runtime.workflows.execution import Execution

diagnostics = structlog.get_logger()


# Waits until the site can take one more call.
Turn: TypeAlias = Callable[[], AbstractAsyncContextManager[None]]


def _may_be_the_route(error: CallError) -> bool:
    """Whether the page may still work. A refusal is not got round, and a thing that is missing is missing there too."""
    codes = (ErrorCode.SITE_CHANGED, ErrorCode.OUTPUT_INVALID, ErrorCode.PERMISSION_DENIED)
    return error.failure.code in codes


@contextmanager
def _as_call_errors(tool: Tool) -> Iterator[None]:
    try:
        yield
    except trio.TooSlowError as error:
        raise CallError(ErrorCode.TIMEOUT, f"There was no answer in {tool.timeout:g} s. Try again later.") from error
    except CallError:
        raise
    except Exception as error:
        diagnostics.debug("call crashed", tool=tool.name, exc_info=error)
        raise CallError(ErrorCode.RUNTIME_ERROR, f"WebMorph failed ({error}). -v shows where.") from error


class Toolbox:
    def __init__(
        self,
        log: Log,
        read: Reader,
        clients: AsyncExitStack,
        network: Network | None,
        credentials: CredentialFile | None,
        allows_actions: bool,
        witness: Reader | None,
        is_prompted: bool,
    ) -> None:
        self._allows_actions, self._witness, self._is_prompted = allows_actions, witness, is_prompted
        self._published: list[Tool] | None = None
        self._log, self._cases, self._progress = log, Cases(), Progress()
        self._equip = partial(Means, log, self._cases, read, clients, network, credentials)
        self._registry = self._cases.registry
        self._position = 0
        self._by_run: dict[int, Means] = {}

    def published(self) -> list[Tool]:
        self._catch_up()
        if self._published is None:
            self._published = offered_tools(self._registry, self._allows_actions)
        return self._published

    async def warm_up(self) -> None:
        """Start the browser if a tool will need it. If it cannot start, that tool's calls will say so."""
        with suppress(WebMorphError):
            if any(tool.transport == "browser" for tool in self.published()):
                await self._means().browser.warm()

    async def refresh(self) -> None:
        self._apply(await trio.to_thread.run_sync(self._news, abandon_on_cancel=True))

    def _catch_up(self) -> None:
        if not self._is_prompted:
            self._apply(self._news())  # A reader waits for no writer, so this does not need a thread.

    def _news(self) -> list[Entry]:
        return list(self._log.read(self._position, types=SERVED_EVENTS))

    def _apply(self, entries: list[Entry]) -> None:
        for entry in entries:
            if entry.position > self._position:
                self._cases.apply(entry)
                self._progress.apply(entry)
                self._position, self._published = entry.position, None

    async def call(self, tool: Tool, arguments: Json, confirm: Confirm | None = None, turn: Turn = nullcontext) -> Json:
        """Raises `CallError`, whatever went wrong. An action is refused without a way to `confirm` it.

        Each read of a workflow waits for its `turn`.
        """
        with _as_call_errors(tool):
            means = self._means()
        if tool.effect != "read" and isinstance(confirm, Repeatable):
            # First of all, or a retry that failed in its reads would be told that nothing was sent.
            await means.sender.check_unused(confirm.ticket)
        if tool.program.workflow:
            within = None if tool.effect == "read" else self._approved(tool)
            return await self.follow(tool, arguments, confirm, within, turn)
        if tool.effect == "read":
            return await self._look_up(tool, arguments, means.browser)
        return await self._act(tool, arguments, confirm, means.browser)

    async def follow(
        self,
        tool: Tool,
        arguments: Json,
        confirm: Confirm | None,
        within: Version | None = None,
        turn: Turn = nullcontext,
    ) -> Json:
        """Calls a workflow, which may be only a file. If not, `within` is its approved version."""
        if tool.effect != "read":
            self._allowed(tool, confirm)
        with self._execution(tool, arguments, partial(self._act, confirm=confirm, within=within), turn) as execution:
            return await execution.run()

    async def rehearse(self, tool: Tool, arguments: Json) -> Json:
        """Calls a workflow as far as finding the controls of any action, and then gives nothing."""
        with self._execution(tool, arguments, self._find_controls, nullcontext) as execution:
            return await (execution.run() if tool.effect == "read" else execution.run_to_action())

    @contextmanager
    def _execution(
        self, tool: Tool, arguments: Json, act: Callable[..., Awaitable[Json]], turn: Turn
    ) -> Iterator[Execution]:
        means, registry = self._means(), self._registry
        if failure := hindrance(tool, registry):
            raise CallError(failure.code, failure.message + " Nothing was sent." * (tool.effect != "read"))

        async def take(step: Use, given: Json) -> Json:
            call, place = (act, nullcontext()) if step.writes else (self._look_up, turn())
            async with place:
                self._catch_up()
                if failure := hindrance_of(step, registry):  # The operator may have decided since the call began.
                    raise CallError(failure.code, failure.message)
                return await call(registry.as_served(tool_of(step, registry)), given, browser=page)

        with means.browser.open_page() as page:
            yield Execution(tool, arguments, take, lambda step: tool_of(step, registry).name)

    async def _look_up(self, tool: Tool, arguments: Json, browser: Browser) -> Json:
        try:
            return await self._call(tool, arguments, browser)
        except CallError as error:
            fallback = self._registry.fallback_for(tool.name)
            if fallback is None or not _may_be_the_route(error):
                raise
            diagnostics.debug("falling back to the browser", tool=tool.name, code=error.failure.code.value)
            with suppress(CallError):  # The first error is the one about the tool that was called.
                result = await self._call(self._registry.as_served(fallback), arguments, browser)
                notice = f"The usual route failed with {error.failure.code}, so this was read in a browser."
                return result | {"fallback": notice}
            raise

    async def _call(self, tool: Tool, arguments: Json, browser: Browser) -> Json:
        with _as_call_errors(tool):
            means = self._means()
            if (listed := self._registry.find(tool.name)) is None:
                raise CallError(ErrorCode.NOT_FOUND, "The tool has just been renamed. List the tools again.")
            return await means.ward.call(listed, tool, arguments, means.interpreter(browser, self._witness))

    async def _find_controls(self, tool: Tool, arguments: Json, browser: Browser) -> Json:
        """Without a permit, a browser does no more."""
        with _as_call_errors(tool), site_time(tool.timeout):
            return (await self._means().interpreter(browser).call(tool, arguments)).result

    async def _act(
        self,
        tool: Tool,
        arguments: Json,
        confirm: Confirm | None,
        browser: Chromium | OpenPage,
        within: Version | None = None,
    ) -> Json:
        sender, version = self._means().sender, self._approved(tool)
        confirm = self._allowed(tool, confirm)
        if (condition := self._registry.health.of(version)).is_degraded:
            message = f"{tool.name} is degraded. {condition.cause} Its operator should `webmorph approve` it anew."
            raise CallError(ErrorCode.SITE_CHANGED, message)

        async def perform(action: Tool, given: Json, permit: Permit) -> Json:
            return (await self._means().interpreter(Permitted(browser, permit)).call(action, given)).result

        return await sender.call(tool, version, arguments, confirm, perform, within)

    def _approved(self, tool: Tool) -> Version:
        listed = self._registry.find(tool.name)
        if not (listed and listed.published and listed.published.tool.program == tool.program):
            raise refusal(f"{tool.name} writes to the site, and its operator has not approved it (`webmorph approve`).")
        return listed.published.tool.version

    def _allowed(self, tool: Tool, confirm: Confirm | None) -> Confirm:
        if not self._allows_actions or confirm is None:
            raise refusal(f"{tool.name} writes to the site, which takes --allow-actions and a person to confirm it.")
        return confirm

    def _means(self) -> Means:
        """Calls are made under the settings of the run that speaks for the site."""
        self._catch_up()
        run = self._progress.standing
        assert run, "a tool comes from a run"
        if run.number not in self._by_run:
            self._by_run[run.number] = self._equip(run)
        return self._by_run[run.number]


@asynccontextmanager
async def open_toolbox(
    log: Log,
    network: Network | None = None,
    *,
    credentials: CredentialFile | None = None,
    read: Reader | None = None,
    allows_actions: bool = False,
    witness: Reader | None = None,
    is_prompted: bool = False,
) -> AsyncIterator[Toolbox]:
    """With `read`, which several toolboxes can share, this starts no process.

    A `witness` reads the pages of the caller's own calls, and none of those that only vouch for a tool.
    A toolbox that `is_prompted` reads its log only in `refresh`, so its calls go on while the store is away.
    """
    async with AsyncExitStack() as clients:
        read = read or await clients.enter_async_context(Readers())
        yield Toolbox(log, read, clients, network, credentials, allows_actions, witness, is_prompted)
