"""The harness: the modeller's loop with a language model, once the heuristics' tools stand.

Its next job follows from the log alone, so a resumed run goes on from the last turn that was paid for.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from webmorph.actors.actor import Job, announce
from webmorph.actors.common.consulting import labelled, offer_of
from webmorph.actors.modeller.harness.answering import Answering, Ask, acts_under
from webmorph.actors.modeller.harness.briefing import DESCRIBING_INSTRUCTIONS, HARNESS_INSTRUCTIONS, overview_of
from webmorph.actors.modeller.harness.browsing import Browsing
from webmorph.actors.modeller.harness.catalogue import Catalogue
from webmorph.actors.modeller.harness.editing import closing
from webmorph.actors.modeller.harness.outcomes import Proof, proven_capability
from webmorph.actors.modeller.harness.pacing import reminder, why_over
from webmorph.actors.ports import Ports
from webmorph.events.base import Entry, Event
from webmorph.events.dialogue import Call, Prompt, Result
from webmorph.events.discovery import CapabilityModelled, SubjectDismissed
from webmorph.events.errors import CallError, ErrorCode, Failure
from webmorph.events.harness import (
    AskFailed,
    BrowsingDone,
    CallAnswered,
    CapabilityProposed,
    FetchDone,
    ModelAnswered,
    ModelEngaged,
    ModelFailed,
    ModelReleased,
    ModelTold,
)
from webmorph.projections.consultation import Consultation, Consultations

_News = FetchDone | BrowsingDone | AskFailed | SubjectDismissed | Proof
_FAULT = Failure(ErrorCode.RUNTIME_ERROR, "WebMorph failed at that.")


class Harness:
    def __init__(self) -> None:
        self._consultations = Consultations()
        self._catalogue, self._browsing = Catalogue(), Browsing()
        # How far the open call has come.
        self._ask: Ask | None = None
        self._news: _News | None = None
        self._is_modelled = False
        self._moved_at = 0

    def apply(self, entry: Entry) -> None:
        for part in (self._consultations, self._catalogue, self._browsing):
            part.apply(entry)
        event = entry.event
        if isinstance(event, Ask):
            self._ask = event
        elif isinstance(event, _News) and self._ask:
            self._news = event
        elif isinstance(event, CapabilityModelled) and self._ask:
            self._is_modelled = True
        elif isinstance(event, CallAnswered):
            self._ask, self._news, self._is_modelled = None, None, False
        elif not isinstance(event, ModelEngaged | ModelTold | ModelAnswered | ModelFailed):
            return
        self._moved_at = entry.position

    def next_job(self) -> Job | None:
        """None while another actor is at work for it, and when there is no model."""
        consultation = self._consultations.open
        if consultation is None:
            return None
        number, causes = len(self._consultations.held), (self._moved_at,)
        if call := consultation.open_call:
            step = f"{number}.{len(consultation.turns)}.{len(consultation.turns[-1].results) + 1}"
            return self._for_call(step, call, consultation)
        turn = f"{number}.{len(consultation.turns) + 1}"
        if reason := why_over(consultation):
            released = ModelReleased(reason=reason)
            return Job(f"release {number}", partial(self._release, released), causes, (released,))
        if not (consultation.told or consultation.turns):
            return Job(f"brief {turn}", partial(self._brief, consultation), causes, (ModelFailed(failure=_FAULT),))
        if not consultation.told and (text := reminder(consultation)):
            return announce(f"remind {turn}", ModelTold(text=text), causes)
        return Job(f"turn {turn}", partial(_take_turn, consultation), causes, (ModelFailed(failure=_FAULT),))

    def _for_call(self, step: str, call: Call, consultation: Consultation) -> Job | None:
        answering = Answering(call, consultation.terms, consultation.left, self._catalogue, self._browsing)
        causes = (self._moved_at,)
        lost = (CallAnswered(result=Result(call.id, labelled({"error": str(_FAULT)}), is_error=True)),)
        ask, news = self._ask, self._news
        if ask is None:
            return Job(f"call {step}", answering.begin, causes, lost)
        if news is None:
            return None
        if isinstance(news, FetchDone | BrowsingDone | AskFailed):
            return Job(f"answer {step}", partial(answering.pass_on, news), causes, lost)
        assert isinstance(ask, CapabilityProposed), "only a proposal is studied"
        if isinstance(news, SubjectDismissed) or self._is_modelled:
            return Job(f"answer {step}", partial(answering.judge, ask.proposal, news), causes, lost)
        capability = proven_capability(ask.proposal, news, self._moved_at, self._catalogue)
        return announce(f"model {step}", CapabilityModelled(capability=capability), causes)

    async def _brief(self, consultation: Consultation, ports: Ports) -> Sequence[Event]:
        own = {"goal": consultation.terms.goal or None, "budget_left": consultation.left._asdict()}
        briefing = await ports.read(labelled, own, overview_of(self._catalogue))
        closing_soon = "" if consultation.terms.only_describes else reminder(consultation)
        return [ModelTold(text=f"{briefing}\n{closing_soon}".strip())]

    async def _release(self, released: ModelReleased, _: Ports) -> Sequence[Event]:
        return [*closing(self._catalogue), released]


async def _take_turn(consultation: Consultation, ports: Ports) -> Sequence[Event]:
    """The port logs the answer or the failure, as it does a request's."""
    terms = consultation.terms
    instructions = DESCRIBING_INSTRUCTIONS if terms.only_describes else HARNESS_INSTRUCTIONS
    with suppress(CallError):
        await ports.model.reply(Prompt(instructions, tuple(map(offer_of, acts_under(terms))), consultation.dialogue))
    return []
