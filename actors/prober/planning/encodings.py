"""Which encoding each field of a form is sent in. What links carry is already bytes, and is sent as it is."""

from collections import Counter

from msgspec.structs import replace

from webmorph.actors.prober.site import CrawledSite
from webmorph.events.discovery import Subject
from webmorph.events.outline import Outline
from webmorph.events.urls import identity
from webmorph.projections.page.text.decoding import UTF_8


def with_encodings(subject: Subject, site: CrawledSite) -> Subject:
    own = site.pages[subject.page].outline
    path = identity(subject.form.action if subject.form else subject.page)[0]
    # Of two forms with the same field, the later counts.
    forms = [(page.outline, form) for page in site.pages.values() for form in page.outline.forms]
    forms += [(own, form) for form in (*own.forms, subject.form) if form]
    encodings = {
        control.name: form.encoding or _encoding_of(outline, site)
        for outline, form in forms
        if identity(form.action)[0] == path
        for control in form.controls
    }
    legacy = tuple(sorted(pair for pair in encodings.items() if pair[1] != UTF_8))
    return replace(subject, endpoint=replace(subject.endpoint, encodings=legacy))


def _encoding_of(outline: Outline, site: CrawledSite) -> str:
    """A page of plain ASCII cannot show that its declaration is wrong or missing, but the site's other pages can."""
    if not outline.is_ascii:
        return outline.encoding
    others = (page.outline for page in site.pages.values() if not page.drawn)
    shown = Counter(other.encoding for other in others if other.links and not other.is_ascii)
    return max(shown, key=shown.__getitem__, default=outline.encoding)
