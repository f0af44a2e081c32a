"""Carrying out one call of the model's: answering it at once, or asking another actor and answering from what comes."""

from collections.abc import Sequence
from dataclasses import dataclass

from webmorph.actors.common.consulting import Act, act_in, labelled
from webmorph.actors.modeller.harness import acts
from webmorph.actors.modeller.harness.briefing import overview_of, tool_in_full
from webmorph.actors.modeller.harness.browsing import Browsing, opening
from webmorph.actors.modeller.harness.catalogue import Catalogue
from webmorph.actors.modeller.harness.editing import edit, finish
from webmorph.actors.modeller.harness.guards import forbidden
from webmorph.actors.modeller.harness.outcomes import Proof, report_on, requests_of
from webmorph.actors.modeller.harness.proposing import proposal_of, workflow_of
from webmorph.actors.ports import Ports
from webmorph.events.base import Event, Json
from webmorph.events.dialogue import Call, Result
from webmorph.events.discovery import SubjectDismissed
from webmorph.events.errors import CallError
from webmorph.events.harness import (
    AskFailed,
    BrowsingDone,
    BrowsingRequested,
    CallAnswered,
    CapabilityProposed,
    CapabilityRevised,
    FetchDone,
    FetchRequested,
    ModelReleased,
    Proposal,
    Terms,
)
from webmorph.events.http import Response
from webmorph.projections.consultation import Left
from webmorph.projections.page.addresses.acting import links_judged
from webmorph.projections.page.guided.digest import digest_of
from webmorph.projections.page.outline import outline_of

Ask = FetchRequested | BrowsingRequested | CapabilityProposed


def acts_under(terms: Terms) -> tuple[type[Act], ...]:
    return (acts.DescribeSite,) if terms.only_describes else acts.HARNESS_ACTS


@dataclass(frozen=True)
class Answering:
    call: Call
    terms: Terms
    left: Left
    catalogue: Catalogue
    browsing: Browsing

    async def begin(self, ports: Ports) -> Sequence[Event]:
        try:
            act = act_in(self.call, *acts_under(self.terms))
            return [ask] if (ask := self._ask_for(act)) else await self._at_once(act, ports)
        except CallError as error:
            return [await self._answer(ports, is_error=True, error=str(error))]

    def _ask_for(self, act: Act) -> Ask | None:
        match act:
            case acts.ReadPage(url=url):
                _afford(self.left.fetches, "fetches")
                return FetchRequested(url=self.catalogue.guard.url(url).partition("#")[0])
            case acts.BrowserOpen(url=url):
                _afford(self.left.inspections, "inspections")
                return BrowsingRequested(errand=opening(self.catalogue.guard.url(url)))
            case acts.BrowserAct():
                _afford(self.left.inspections, "inspections")
                return BrowsingRequested(errand=self.browsing.errand_for(act))
            case acts.ProposeCapability():
                _afford(self.left.proposals, "proposals")
                return CapabilityProposed(proposal=proposal_of(act, self.catalogue))
            case acts.ProposeWorkflow():
                _afford(self.left.proposals, "proposals")
                return CapabilityProposed(proposal=workflow_of(act, self.browsing, self.catalogue))
        return None

    async def _at_once(self, act: Act, ports: Ports) -> Sequence[Event]:
        match act:
            case acts.Overview():
                return [await self._answer(ports, overview_of(self.catalogue))]
            case acts.ReadTool(name=name):
                return [await self._answer(ports, tool_in_full(self.catalogue.tool(name), self.catalogue))]
            case acts.ReadEvidence(url=url, selector=selector, find=find):
                return await self._reading(self.catalogue.stored(url).response, ports, selector, find)
            case acts.BrowserRead(selector=selector, find=find):
                return await self._reading(self.browsing.snapshot.response, ports, selector, find)
            case acts.Finish():
                done = await self._answer(ports, outcome="done")
                return [*finish(act, self.catalogue), done, ModelReleased(reason="It finished.")]
        return [*edit(act, self.catalogue), await self._answer(ports, outcome="done")]

    async def pass_on(self, news: FetchDone | BrowsingDone | AskFailed, ports: Ports) -> Sequence[Event]:
        if isinstance(news, AskFailed):
            code, message = news.failure.code, news.failure.message  # It may quote the site.
            return [await self._answer(ports, {"why": message}, is_error=True, error=code.value)]
        try:
            if isinstance(news, FetchDone):
                return await self._reading(news.response, ports)
            return await self._reading(news.snapshot.response, ports, beside=self.browsing.report())
        except CallError as error:
            return [await self._answer(ports, is_error=True, error=str(error))]

    async def judge(self, proposal: Proposal, study: Proof | SubjectDismissed, ports: Ports) -> Sequence[Event]:
        if isinstance(study, SubjectDismissed):
            passed, report = False, {"why": study.reason, "requests": requests_of(study)}
        else:
            passed, report = report_on(proposal, study, self.catalogue)
        wording = [CapabilityRevised(capability=proposal.name, summary=proposal.summary)] if passed else []
        return [*wording, await self._answer(ports, report, not passed, outcome="validated" if passed else "failed")]

    async def _reading(
        self, response: Response, ports: Ports, selector: str = "", find: str = "", beside: Json | None = None
    ) -> Sequence[Event]:
        page = await ports.archive.load(response)
        digest = await ports.read(digest_of, page, selector, find)
        return [links_judged(await ports.read(outline_of, page)), await self._answer(ports, digest | (beside or {}))]

    async def _answer(self, ports: Ports, of_site: object = None, is_error: bool = False, **own: str) -> CallAnswered:
        text = await ports.read(labelled, own | {"budget_left": self.left._asdict()}, of_site)
        return CallAnswered(result=Result(self.call.id, text, is_error))


def _afford(left: int, what: str) -> None:
    if left <= 0:
        raise forbidden(f"Your budget of {what} is spent. Go on with what is free, or call finish.")
