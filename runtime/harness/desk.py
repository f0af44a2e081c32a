"""What an agent may take up, and the tools that it has besides the harness's."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

import trio
from msgspec import Meta
from msgspec.structs import replace

from webmorph.actors.common.consulting import Act, act_in, labelled, name_of
from webmorph.actors.modeller.harness.acts import HARNESS_ACTS
from webmorph.events.dialogue import Call, Result
from webmorph.events.errors import CallError, ErrorCode, WebMorphError
from webmorph.events.harness import Terms
from webmorph.events.settings import Scope, Settings
from webmorph.projections.page.secrets import redact_text
from webmorph.projections.progress import Run
from webmorph.projections.website import Website
from webmorph.runtime.harness.sitting import Sitting
from webmorph.runtime.log import fold
from webmorph.runtime.log.store import Store, site_id, start_url
from webmorph.runtime.operator.operations import progress_of
from webmorph.runtime.redaction import storable

_GRACE_SECONDS = 5


class StartRun(Act, frozen=True):
    """Call this first. It takes up a website, and gives your briefing with the tools that WebMorph has made for it.

    A site that is new is crawled first, which may take minutes.
    """

    url: Annotated[str, Meta(description="Leave it empty if this server was started for one site.")] = ""
    goal: Annotated[str, Meta(max_length=500, description="What your user wants to do on the site.")] = ""
    afresh: Annotated[bool, Meta(description="Crawl it again, though it has been studied.")] = False


class ListGaps(Act, frozen=True):
    """List what the heuristics saw on the site and made no tool of, each with the reason. It costs no turn."""


class Wait(Act, frozen=True):
    """Get the answer to a call that said that WebMorph is still at work. It costs no turn."""


DESK_ACTS: tuple[type[Act], ...] = (StartRun, ListGaps, Wait)


class Remit(NamedTuple):
    """What the operator allowed."""

    terms: Terms
    settings: Settings  # For a new run. If it has a URL, no other site may be taken up.
    publishing: Callable[[str], str]  # The command that publishes a site's tools.


class Desk:
    def __init__(self, store: Store, remit: Remit, nursery: trio.Nursery) -> None:
        self._store, self._remit, self._nursery = store, remit, nursery
        self._sittings: dict[str, Sitting] = {}  # The latest is last.
        self._one_at_a_time = trio.Lock()

    @property
    def _sitting(self) -> Sitting | None:
        return next(reversed(self._sittings.values()), None)

    async def answer(self, call: Call) -> Result:
        async with self._one_at_a_time:
            try:
                return await self._answer(call)
            except WebMorphError as error:
                return Result(call.id, str(error), is_error=True)

    async def _answer(self, call: Call) -> Result:
        sitting = self._sitting
        if call.name in map(name_of, HARNESS_ACTS):
            if sitting is None or (sitting.over.is_set() and not sitting.is_owed):
                raise CallError(ErrorCode.INPUT_INVALID, "No site is open. Call start_run first.")
            return await sitting.call(call.name, call.arguments)
        match act_in(call, *DESK_ACTS, *HARNESS_ACTS):
            case StartRun() as start:
                return await self._start(start)
            case ListGaps():
                return Result(call.id, await trio.to_thread.run_sync(self._gaps))
        return await sitting.wait() if sitting and sitting.is_owed else Result(call.id, "Nothing is being worked on.")

    async def _start(self, start: StartRun) -> Result:
        if self._sitting and not self._sitting.over.is_set():
            raise CallError(ErrorCode.INPUT_INVALID, f"{self._sitting.site} is still open. Call `wait` or `finish`.")
        url = self._allowed(start.url)
        run = self._standing_run(site := self._id_of(url))
        settings = self._settings_for(url, run)
        terms = replace(self._remit.terms, goal=redact_text(start.goal) or self._remit.terms.goal)
        # Or an agent could renew its budget by starting again.
        terms = replace(terms, budget=self._sittings[site].budget) if site in self._sittings else terms
        if not terms.budget.turns:
            raise CallError(
                ErrorCode.PERMISSION_DENIED, "Your turns for this site are spent. Only the operator has more."
            )
        farewell = f"The site is closed. To serve its new tools, the operator runs: {self._remit.publishing(site)}"
        self._sittings.pop(site, None)
        sitting = self._sittings[site] = Sitting(self._store, site, terms, farewell)
        self._nursery.start_soon(sitting.hold, settings if start.afresh or run is None or run.failure else None)
        return await sitting.wait()

    def _allowed(self, typed: str) -> str:
        only = self._remit.settings.url
        if not (typed or only):
            raise CallError(ErrorCode.INPUT_INVALID, "Give the `url` of the site.")
        url = storable(start_url(typed)) if typed else only
        if only and url not in Scope().including(only):
            raise CallError(ErrorCode.OUT_OF_SCOPE, f"This server was started for {only} alone.")
        return only or url

    def _id_of(self, url: str) -> str:
        return site_id(url, self._remit.settings.session)

    def _standing_run(self, site: str) -> Run | None:
        if site not in self._store.sites():
            return None
        with self._store.open(site) as log:
            return progress_of(log).studied

    def _settings_for(self, url: str, run: Run | None) -> Settings:
        """What an agent types allows nothing: private addresses and further hosts hold only for the operator's own."""
        given = self._remit.settings
        is_named = bool(given.url) or url in Scope().including(*given.allow_origins)
        if run and not run.failure:
            if (run.settings.allow_private or run.settings.credentials) and not is_named:
                raise CallError(
                    ErrorCode.PERMISSION_DENIED,
                    "That site may be private, so the operator must name it: `webmorph harness SITE`.",
                )
            return replace(run.settings, publish=False)
        return (
            replace(given, url=url)
            if is_named
            else Settings(url, given.max_pages, given.delay, ca_bundle=given.ca_bundle)
        )

    def _gaps(self) -> str:
        only = self._remit.settings.url
        site = self._sitting.site if self._sitting else only and self._id_of(only)
        run = self._standing_run(site)
        if run is None or run.status != "finished":
            raise CallError(ErrorCode.INPUT_INVALID, "No site has been studied yet. Call start_run, or `wait` for it.")
        with self._store.open(site) as log:
            return labelled({"site": site}, {"gaps": fold(Website(), log.read(run=run.number)).gaps})

    async def close(self) -> None:
        """Lets an open sitting sum up. One that is cut short here is ended by the next."""
        if self._sitting:
            self._sitting.leave()
            with trio.move_on_after(_GRACE_SECONDS):
                await self._sitting.over.wait()
