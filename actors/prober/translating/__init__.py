"""Repeating the proven lists, searches and item pages in another of the site's languages.

Each is learnt afresh, since labels, notations and the words for "no hits" all differ. Only inputs are taken over.
"""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from webmorph.actors.actor import Job
from webmorph.actors.ports import Ports
from webmorph.actors.prober.experiments.lab import Lab
from webmorph.actors.prober.items.kinds import kinds_of
from webmorph.actors.prober.site import CrawledSite
from webmorph.actors.prober.translating.sources import probe_again
from webmorph.events.base import Event, Positions
from webmorph.events.discovery import EditionProbed, SourceProbed, Subject
from webmorph.events.errors import CallError
from webmorph.events.http import Page, Request
from webmorph.events.model import Endpoint, Lookup, Reading
from webmorph.events.outline import Outline
from webmorph.events.urls import with_query
from webmorph.events.wire import overlaid
from webmorph.projections.page.addresses.templates import generalise, url_of_nothing
from webmorph.projections.page.languages.detection import primary
from webmorph.projections.page.lists.records import item_of
from webmorph.projections.page.media import is_html
from webmorph.projections.page.outline import outline_of
from webmorph.projections.page.refusals.nothing import NONSENSE
from webmorph.projections.page.text.decoding import UTF_8
from webmorph.projections.page.text.keywords import telling_words
from webmorph.projections.page.things.detail import learn_detail

_MOST_OTHER_LANGUAGES = 3
_MOST_WORDS = 3
_SAMPLES = 3

_Studies = Sequence[tuple[Subject, SourceProbed]]


def translation_jobs(studies: _Studies, site: CrawledSite, causes: Positions) -> list[Job]:
    served = [
        (subject, probed)
        for subject, probed in studies
        if probed.source.records.syntax in ("html", "embedded") and not probed.source.endpoint.drawn
        if not (subject.widget or probed.source.fallback)
    ]
    languages = site.editions.others[:_MOST_OTHER_LANGUAGES] if served else []
    return [Job(f"translate to {tag}", _Translator(tag, served, site).study, causes) for tag in languages]


class _Translator:
    def __init__(self, language: str, studies: _Studies, site: CrawledSite) -> None:
        self._language, self._studies, self._site = language, studies, site

    async def study(self, ports: Ports) -> Sequence[Event]:
        found: dict[str, SourceProbed] = {}
        # Lists come first, for their titles give the words to search for.
        for subject, probed in sorted(self._studies, key=lambda study: study[0].is_search):
            titles = [item.title for each in found.values() for item in each.items]
            if translated := await self._source(subject, probed, titles, ports):
                found[subject.id] = translated
        lookups = {}
        for kind in kinds_of(self._studies):
            members = [found[probed.subject] for probed in kind.probed if probed.subject in found]
            if members and (lookup := await self._lookup(members, ports)):
                lookups[kind.id] = lookup
        return [
            EditionProbed(
                language=self._language,
                home=self._site.editions.home,
                sources={subject: probed.source for subject, probed in found.items()},
                lookups=lookups,
                observations=tuple(each for probed in found.values() for each in probed.observations),
            )
        ]

    async def _source(
        self, subject: Subject, probed: SourceProbed, titles: Sequence[str], ports: Ports
    ) -> SourceProbed | None:
        edition = self._site.editions.edition_for(subject.page, self._language)
        for url in self._site.editions.counterparts(subject.page, self._language):
            outline = await self._outline_at(url, ports)
            if outline and (endpoint := self._endpoint(subject, probed, outline)):
                texts = titles or [link.text for link in outline.links if link.place != "furniture"]
                known = probed.source.query.examples[:2] if probed.source.query else ()
                words = [*telling_words(texts)[:_MOST_WORDS], *known]
                lab = Lab(replace(subject, endpoint=endpoint), ports)
                if found := await probe_again(lab, probed.source, outline, words, edition.query):
                    return found
        return None

    async def _outline_at(self, url: str, ports: Ports) -> Outline | None:
        """None unless the page is in the language. A site may fall back to its own, or filter by language."""
        page = await self._page_at(url, ports)
        outline = await ports.read(outline_of, page) if page else None
        return outline if outline and primary(outline.language) == primary(self._language) else None

    def _endpoint(self, subject: Subject, probed: SourceProbed, outline: Outline) -> Endpoint | None:
        edition = self._site.editions.edition_for(subject.page, self._language)
        endpoint = probed.source.endpoint
        own = replace(endpoint, encodings=tuple((key, outline.encoding) for key, _ in endpoint.encodings))
        if subject.form is None:
            url = edition.counterpart(endpoint.url) if probed.source.selector else outline.url
            return replace(own, url=with_query(url, edition.query))
        forms = (form for form in outline.forms if form.risk == "read" and form.method == endpoint.method)
        form = next((form for form in forms if form.query == subject.form.query), None)
        if form is None:
            return None
        action = form.action if form.action != endpoint.url or edition.query else edition.counterpart(form.action)
        encoding = form.encoding or outline.encoding
        return replace(
            endpoint,
            url=action,
            constants=overlaid(form.defaults, edition.query),
            token_page=endpoint.token_page and outline.url,
            encodings=tuple((control.name, encoding) for control in form.controls if encoding != UTF_8),
        )

    async def _lookup(self, members: Sequence[SourceProbed], ports: Ports) -> Lookup | None:
        """None if the items have no URLs of their own in this language."""
        urls = {item.url for probed in members for item in probed.items if self._is_translated(item.url)}
        listed = {row["url"]: row for probed in members for row in probed.rows if row.get("url") in urls}
        opened = [(row, await self._page_at(url, ports)) for url, row in list(listed.items())[:_SAMPLES]]
        rows, pages = [row for row, page in opened if page], [page for _, page in opened if page]
        if len(pages) < 2:
            return None
        accepts = await ports.read(generalise, urls)
        nowhere = url_of_nothing(accepts, rows[0]["url"], NONSENSE)
        detail = await ports.read(learn_detail, pages, rows, await self._page_at(nowhere, ports) if nowhere else None)
        return Lookup(accepts, Reading(detail), tuple(map(item_of, rows)), ()) if detail else None

    def _is_translated(self, url: str) -> bool:
        return bool(url) and url in self._site.scope and self._site.editions.language_of(url) == self._language

    async def _page_at(self, url: str, ports: Ports) -> Page | None:
        with suppress(CallError):
            if url in self._site.scope and not self._site.settings.excludes(url):
                page = await ports.web.fetch(Request(url))
                return page if page.response.ok and is_html(page) else None
        return None
