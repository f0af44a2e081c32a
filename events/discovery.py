"""What the six actors conclude."""

from typing import Literal, TypeAlias

from webmorph.events.api import Candidate, Operation
from webmorph.events.base import Event, Json, Positions, Value
from webmorph.events.browser import Exchange, Snapshot, Widget
from webmorph.events.errors import Failure
from webmorph.events.extractor import Records
from webmorph.events.http import Response
from webmorph.events.model import Capability, Endpoint, Entity, Gap, Getter, Lookup, Observation, Part, Reading, Source
from webmorph.events.outline import Form, Item, Listing, Option, Outline
from webmorph.events.program import UrlRule
from webmorph.events.tool import Tool, Trials, Verdict, Version


class GapFound(Event, frozen=True, kw_only=True, tag="gap.found"):
    gap: Gap


# The crawler


class Visit(Value, frozen=True):
    url: str
    template: str
    depth: int = 0
    referrer: str = ""


class SiteUnreachable(Event, frozen=True, kw_only=True, tag="site.unreachable"):
    """The start URL gave no page to study, which ends the run."""

    failure: Failure


class HostAdopted(Event, frozen=True, kw_only=True, tag="host.adopted"):
    """It is the start URL's https, www or apex twin, or a host of the same owner that the site's scripts call."""

    origin: str


class SitemapsRead(Event, frozen=True, kw_only=True, tag="sitemaps.read"):
    sitemaps: tuple[str, ...]
    total: int
    sample: tuple[str, ...]


class WaveOpened(Event, frozen=True, kw_only=True, tag="wave.opened"):
    """The next pages to fetch. An empty wave ends the crawl."""

    number: int
    visits: tuple[Visit, ...]


class PageFetched(Event, frozen=True, kw_only=True, tag="page.fetched"):
    visit: Visit
    response: Response


class PageFailed(Event, frozen=True, kw_only=True, tag="page.failed"):
    visit: Visit
    failure: Failure


class OperationsDescribed(Event, frozen=True, kw_only=True, tag="operations.described"):
    """The reads that one description offers."""

    source: str  # Its URL, or the name of the operator's file.
    operations: tuple[Operation, ...]


# The inspector


class PageInspected(Event, frozen=True, kw_only=True, tag="page.inspected"):
    visit: Visit
    outline: Outline
    snapshot: Snapshot | None = None  # If it was also opened in a browser.
    drawn: bool = False  # Scripts draw it, so the outline is that of the snapshot.


class ListFound(Event, frozen=True, kw_only=True, tag="list.found"):
    """Beside the site's other pages, this listing is its page's own data and not furniture."""

    url: str
    listing: Listing


class PagesCompared(Event, frozen=True, kw_only=True, tag="pages.compared"):
    """Every list among the crawled pages has been found."""


class DetailFound(Event, frozen=True, kw_only=True, tag="detail.found"):
    kind: str
    reading: Reading
    studied: tuple[Item, ...]
    rival: Reading | None = None  # The second best way, where there are two.


# The prober


class Subject(Value, frozen=True):
    """A list, a search form or an operation that is worth experiments."""

    id: str
    page: str  # The crawled page that shows it.
    endpoint: Endpoint
    form: Form | None = None  # Set for a search.
    siblings: tuple[Option, ...] = ()  # What else may stand for `{}` in the endpoint; the page's own value is first.
    evidence: Positions = ()
    widget: Widget | None = None  # Set in place of `form` for a search that scripts carry out.
    operation: Operation | None = None  # With just the parameters to try.
    records: Records | None = None  # What a first call of the operation gave, if that was a list.
    name: str = ""  # Set if its tool is to have this name, whatever else lists the same.
    kind: str = ""  # Equal for operations that give the same things.

    @property
    def is_search(self) -> bool:
        parameters = self.operation.parameters if self.operation else ()
        return bool(self.form or self.widget) or any(each.role == "search" for each in parameters)


class ProbesPlanned(Event, frozen=True, kw_only=True, tag="probes.planned"):
    subjects: tuple[Subject, ...]  # Most promising first.


class OperationsChosen(Event, frozen=True, kw_only=True, tag="operations.chosen"):
    subjects: tuple[Subject, ...]
    others: tuple[Operation, ...] = ()  # With real values as examples, where any are known.


class ThingProbed(Event, frozen=True, kw_only=True, tag="thing.probed"):
    """An operation reads one thing. It is the subject itself, or takes the ids that the subject lists."""

    subject: str
    operation: str
    getter: Getter
    observations: tuple[Observation, ...]


class SourceProbed(Event, frozen=True, kw_only=True, tag="source.probed"):
    subject: str
    source: Source
    items: tuple[Item, ...]
    rows: tuple[Json, ...]  # A few whole records.
    headings: tuple[str, ...]
    markup_words: tuple[str, ...]
    observations: tuple[Observation, ...]
    unworded: "SourceProbed | None" = None  # The list that a search with filters gives without words.


class EditionProbed(Event, frozen=True, kw_only=True, tag="edition.probed"):
    """What also works in another of the site's languages than `home`, which was the one studied."""

    language: str
    home: str
    sources: dict[str, Source]  # By subject.
    lookups: dict[str, Lookup]  # By kind.
    observations: tuple[Observation, ...]


class SubjectDismissed(Event, frozen=True, kw_only=True, tag="subject.dismissed"):
    subject: str
    reason: str
    observations: tuple[Observation, ...]


class Sample(Value, frozen=True):
    row: Json  # The thing as its list showed it.
    response: Response
    parts: tuple[Exchange, ...] = ()  # What its page's scripts asked about it, asked again without a browser.


class Twin(Value, frozen=True):
    """The samples' pages as the site gives them to programs."""

    part: Part
    responses: tuple[Response, ...]
    operation: str = ""


class Tab(Value, frozen=True):
    """A further page of each sample, which may hold its text."""

    url: str  # As `CallerUrl.becomes`.
    responses: tuple[Response, ...]


class ItemsOpened(Event, frozen=True, kw_only=True, tag="items.opened"):
    """A few pages of one kind of thing, which these subjects list."""

    kind: str
    subjects: tuple[str, ...]
    accepts: UrlRule
    samples: tuple[Sample, ...]
    missing: Response | None  # The answer for a thing that does not exist.
    drawn: bool = False  # The responses are from a browser.
    twin: Twin | None = None
    tab: Tab | None = None


# The modeller


class EntityModelled(Event, frozen=True, kw_only=True, tag="entity.modelled"):
    entity: Entity


class CapabilityModelled(Event, frozen=True, kw_only=True, tag="capability.modelled"):
    capability: Capability


class CandidatesListed(Event, frozen=True, kw_only=True, tag="candidates.listed"):
    candidates: tuple[Candidate, ...]  # Most promising first.


# The generator


# A verdict makes it a second try, without the inputs that did nothing.
Basis: TypeAlias = Literal["capability", "verdict", "import", "demonstration"]


class ToolGenerated(Event, frozen=True, kw_only=True, tag="tool.generated"):
    tool: Tool
    trials: Trials
    basis: Basis


# The validator


class ToolValidated(Event, frozen=True, kw_only=True, tag="tool.validated"):
    """The tool was put to the test. The verdict says whether it passed."""

    version: Version
    verdict: Verdict
