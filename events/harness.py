"""A language model's part in a run. It only proposes: the actors verify, and the operator publishes."""

from webmorph.events.base import Event, Positions, Value
from webmorph.events.browser import Errand, Snapshot
from webmorph.events.dialogue import ModelChoice, Reply, Result
from webmorph.events.errors import Failure
from webmorph.events.extractor import Field
from webmorph.events.http import Response
from webmorph.events.model import Endpoint, Lookup, Observation, Parameter, Verb


class Budget(Value, frozen=True):
    turns: int
    fetches: int
    inspections: int  # Each is one errand in the browser.
    proposals: int
    tokens: int  # In and out, cached ones too.


class Terms(Value, frozen=True):
    model: ModelChoice
    budget: Budget
    goal: str = ""  # The operator's words.
    only_describes: bool = False  # It gets one call, in which it names and describes what was found.


class Proposal(Value, frozen=True):
    """A capability that has passed the guards, and that nothing has proven yet."""

    name: str
    verb: Verb
    entity: str  # Empty for a query that is about none.
    summary: str
    endpoint: Endpoint
    parameters: tuple[Parameter, ...] = ()
    selector: str = ""  # Of its rows, or of a thing's text. Without one they are found as on any page.
    fields: tuple[Field, ...] = ()  # Still without types. Without any they are found as on any page.
    evidence: Positions = ()


# The dialogue


class ModelEngaged(Event, frozen=True, kw_only=True, tag="model.engaged"):
    """It commits with the start of its run, or is appended to a finished run when an agent takes up the site."""

    terms: Terms


class ModelForgone(Event, frozen=True, kw_only=True, tag="model.forgone"):
    reason: str


class ModelTold(Event, frozen=True, kw_only=True, tag="model.told"):
    """Our own words for its next turn: the briefing, or a reminder."""

    text: str


class ModelAnswered(Event, frozen=True, kw_only=True, tag="model.answered"):
    reply: Reply


class ModelFailed(Event, frozen=True, kw_only=True, tag="model.failed"):
    failure: Failure


class CallAnswered(Event, frozen=True, kw_only=True, tag="model.call_answered"):
    result: Result


class ModelReleased(Event, frozen=True, kw_only=True, tag="model.released"):
    reason: str


# What is asked of the other actors, one thing at a time, and their answers


class PagesChosen(Event, frozen=True, kw_only=True, tag="pages.chosen"):
    """Crawled pages that the model thinks worth a look in the browser."""

    urls: tuple[str, ...]


class FetchRequested(Event, frozen=True, kw_only=True, tag="fetch.requested"):
    url: str


class FetchDone(Event, frozen=True, kw_only=True, tag="fetch.done"):
    response: Response


class BrowsingRequested(Event, frozen=True, kw_only=True, tag="browsing.requested"):
    """The errand repeats the model's earlier steps in that page, so no open page has to outlive a job."""

    errand: Errand


class BrowsingDone(Event, frozen=True, kw_only=True, tag="browsing.done"):
    errand: Errand
    snapshot: Snapshot  # After its last action.


class AskFailed(Event, frozen=True, kw_only=True, tag="ask.failed"):
    """The fetch or the browsing was refused, or came to nothing."""

    failure: Failure


class CapabilityProposed(Event, frozen=True, kw_only=True, tag="capability.proposed"):
    """The prober answers as for any subject: with a source, a getter, a lookup or a dismissal."""

    proposal: Proposal


class LookupProbed(Event, frozen=True, kw_only=True, tag="lookup.probed"):
    subject: str
    lookup: Lookup
    observations: tuple[Observation, ...]


# What the modeller concludes from the model's calls. Capabilities are named as they were generated.


class LinksJudged(Event, frozen=True, kw_only=True, tag="links.judged"):
    """Of a page that the model has read. A form that is sent by GET stands here as a URL with its keys."""

    harmless: tuple[str, ...]
    acting: tuple[str, ...]  # By their labels, where the URL alone does not say so.
    writing_forms: tuple[str, ...]  # With just the keys that a visitor fills.


class EntityRenamed(Event, frozen=True, kw_only=True, tag="entity.renamed"):
    entity: str
    name: str
    plural: str


class EntityDropped(Event, frozen=True, kw_only=True, tag="entity.dropped"):
    """No working capability is about it."""

    entity: str


class CapabilityRevised(Event, frozen=True, kw_only=True, tag="capability.revised"):
    """Only its wording. What is empty stays as it was."""

    capability: str
    name: str = ""
    summary: str = ""  # It takes the place of the first sentence of its tool's description.


class CapabilityDropped(Event, frozen=True, kw_only=True, tag="capability.dropped"):
    """Its tool is then published only by name."""

    capability: str
    reason: str


class HypothesisRecorded(Event, frozen=True, kw_only=True, tag="hypothesis.recorded"):
    text: str
    evidence: Positions
