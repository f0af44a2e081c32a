"""Which of a site's searches to try, the likeliest first, and why others cannot be."""

from collections import Counter
from collections.abc import Mapping, Sequence

from webmorph.actors.common.advice import command_allowing
from webmorph.actors.prober.searches.boxes import search_widget
from webmorph.actors.prober.site import CrawledPage, CrawledSite
from webmorph.events.discovery import Subject
from webmorph.events.model import Endpoint, Gap
from webmorph.events.outline import Form
from webmorph.events.urls import identity, origin_of, with_query
from webmorph.projections.page.addresses.parameters import routes

_NEAR = 2  # Links from the start.


def _search_key(form: Form) -> object:
    route = tuple(pair for pair in form.defaults if routes(pair[0]))
    return identity(form.action), route, form.query


def _without_repeats(offers: Sequence[tuple[CrawledPage, Form]]) -> list[tuple[CrawledPage, Form]]:
    """A form with no action of its own that stands even on pages without a list is one search, wherever it is."""
    unaimed = [(page, form) for page, form in offers if identity(form.action)[0] == identity(page.outline.url)[0]]
    counts = Counter(form.query for page, form in unaimed if not page.listing)
    firsts = {form.query: page.position for page, form in reversed(unaimed) if counts[form.query] > 1}
    repeats = {
        (page.position, form) for page, form in unaimed if firsts.get(form.query, page.position) != page.position
    }
    return [(page, form) for page, form in offers if (page.position, form) not in repeats]


def search_subjects(site: CrawledSite, lists: Sequence[Subject]) -> tuple[list[Subject], list[Gap]]:
    served = (page for page in site.pages.values() if not page.drawn)
    offers = [(page, form) for page in served for form in page.outline.forms if form.query]
    offers = _without_repeats(offers)
    pages_with = Counter(_search_key(form) for _, form in offers)
    list_ranks = {subject.page: rank for rank, subject in enumerate(lists)}

    def rank(offer: tuple[CrawledPage, Form]) -> tuple[bool, int, int]:
        page, form = offer
        is_everywhere = pages_with[_search_key(form)] > len(site.pages) / 3
        return not is_everywhere, 0 if is_everywhere else list_ranks.get(page.outline.url, len(lists)), page.depth

    subjects: dict[object, Subject] = {}
    gaps: dict[str, Gap] = {}
    for page, form in sorted(offers, key=rank):
        if form.risk != "read" or site.settings.excludes(form.action):
            continue
        if gap := _obstacle(form, site):
            gaps.setdefault(gap.subject, gap)
            continue
        endpoint = Endpoint(form.action, form.method, form.defaults)
        route = with_query(form.action, (*(pair for pair in form.defaults if routes(pair[0])), (form.query, "")))
        subject = Subject(f"search {route}", page.outline.url, endpoint, form, (), (page.position,))
        subjects.setdefault(_search_key(form), subject)
    widgets = _widget_subjects(site, list_ranks)
    remote = [
        each for each in widgets if subjects and site.pages[each.page].depth > _NEAR and each.page not in list_ranks
    ]
    reason = "A search that needs a browser is not tried so far from the start. To try it, start a run at its page."
    gaps |= {each.page: Gap("budget", each.page, reason) for each in remote}
    return [*subjects.values(), *(each for each in widgets if each not in remote)], list(gaps.values())


def _widget_subjects(site: CrawledSite, list_ranks: Mapping[str, int]) -> list[Subject]:
    """The searches that are no form which a server answers. One that stands on several pages is tried once."""
    subjects: dict[object, Subject] = {}
    for url, page in sorted(site.pages.items(), key=lambda pair: list_ranks.get(pair[0], len(list_ranks))):
        widgets = page.snapshot.widgets if page.snapshot else ()
        has_form = not page.drawn and any(form.query for form in page.outline.forms)
        if widget := search_widget([each for each in widgets if each.kind != "form" or not has_form]):
            subject = Subject(
                f"search {widget.name} on {url}", url, Endpoint(url), evidence=(page.position,), widget=widget
            )
            subjects.setdefault((widget.kind, widget.name), subject)
    return list(subjects.values())


def _obstacle(form: Form, site: CrawledSite) -> Gap | None:
    subject = f"the search form that submits to {form.action}"
    if form.action not in site.scope:
        command = command_allowing(origin_of(form.action), site.settings, post=form.method == "POST")
        return Gap("host", subject, f"That is another host. To allow it: {command}")
    if form.method == "POST" and not site.settings.post_search:
        return Gap(
            "post_search", subject, "It is sent by POST, which could write. If it only reads, add --post-search."
        )
    return None
