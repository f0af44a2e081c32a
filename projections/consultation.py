"""A run's dialogue with a language model, and what it has cost."""

from dataclasses import dataclass, field
from typing import NamedTuple

from webmorph.events.base import Entry
from webmorph.events.dialogue import Call, Message, Reply, Result, Usage
from webmorph.events.errors import Failure
from webmorph.events.harness import (
    BrowsingRequested,
    CallAnswered,
    CapabilityProposed,
    FetchRequested,
    ModelAnswered,
    ModelEngaged,
    ModelFailed,
    ModelForgone,
    ModelReleased,
    ModelTold,
    PagesChosen,
    Terms,
)


class Left(NamedTuple):
    """Of a budget."""

    turns: int
    fetches: int
    inspections: int
    proposals: int
    tokens: int


@dataclass
class Turn:
    reply: Reply
    told: str  # Before it.
    results: list[Result] = field(default_factory=list)

    @property
    def open_call(self) -> Call | None:
        return next(iter(self.reply.calls[len(self.results) :]), None)


@dataclass
class Consultation:
    terms: Terms
    turns: list[Turn] = field(default_factory=list)
    told: str = ""  # Since the last turn.
    usage: Usage = field(default_factory=Usage)
    replies: int = 0  # With the one that chose pages, which is no turn of the dialogue.
    fetches: int = 0
    inspections: int = 0
    proposals: int = 0
    failure: Failure | None = None
    ending: str = ""

    @property
    def left(self) -> Left:
        budget = self.terms.budget
        return Left(
            budget.turns - len(self.turns),
            budget.fetches - self.fetches,
            budget.inspections - self.inspections,
            budget.proposals - self.proposals,
            budget.tokens - self.usage.total,
        )

    @property
    def open_call(self) -> Call | None:
        return self.turns[-1].open_call if self.turns else None

    @property
    def dialogue(self) -> tuple[Message | Reply, ...]:
        said: list[Message | Reply] = []
        results: list[Result] = []
        for turn in self.turns:
            said += [Message(turn.told, tuple(results)), turn.reply]
            results = turn.results
        return (*said, Message(self.told, tuple(results)))

    def apply(self, entry: Entry) -> None:
        in_dialogue = entry.actor == "modeller"
        match entry.event:
            case ModelTold(text=text):
                self.told = text
            case ModelAnswered(reply=reply):
                self.usage, self.replies = self.usage + reply.usage, self.replies + 1
                if in_dialogue:
                    self.turns.append(Turn(reply, self.told))
                    self.told = ""
            case ModelFailed(failure=failure) if in_dialogue:
                self.failure = failure
            case CallAnswered(result=result):
                self.turns[-1].results.append(result)
            case ModelReleased(reason=reason):
                self.ending = reason
            case _:
                self._count(entry)

    def _count(self, entry: Entry) -> None:
        match entry.event:
            case FetchRequested():
                self.fetches += 1
            case BrowsingRequested():
                self.inspections += 1
            case PagesChosen(urls=urls):
                self.inspections += len(urls)
            case CapabilityProposed():
                self.proposals += 1


@dataclass
class Consultations:
    """A run has at most one of its own, and then one each time that an agent takes up the site."""

    held: list[Consultation] = field(default_factory=list)
    forgone: str = ""  # Why the run had none of its own.

    @property
    def open(self) -> Consultation | None:
        return self.held[-1] if self.held and not self.held[-1].ending else None

    def apply(self, entry: Entry) -> None:
        match entry.event:
            case ModelEngaged(terms=terms):
                self.held.append(Consultation(terms))
            case ModelForgone(reason=reason):
                self.forgone = reason
            case _ if consultation := self.open:
                consultation.apply(entry)
