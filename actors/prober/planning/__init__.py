"""Choosing which lists and search forms are worth the site's time."""

from webmorph.actors.prober.planning.encodings import with_encodings
from webmorph.actors.prober.planning.lists import list_subjects
from webmorph.actors.prober.planning.searches import search_subjects
from webmorph.actors.prober.site import CrawledSite
from webmorph.events.base import Event
from webmorph.events.discovery import GapFound, ProbesPlanned
from webmorph.events.model import Gap

_MOST_LISTS = 10
_MOST_SEARCHES = 4


def plan(site: CrawledSite) -> list[Event]:
    lists = list(list_subjects(site))
    searches, gaps = search_subjects(site, lists[:_MOST_LISTS])
    for subjects, most, kind in ((lists, _MOST_LISTS, "lists"), (searches, _MOST_SEARCHES, "search forms")):
        if left := [subject.page for subject in subjects[most:]]:
            reason = f"Only the {most} most promising {kind} are tried. To try one of these, start a run at its page."
            gaps.append(Gap("budget", ", ".join(left[:5]), reason))
    chosen = (*lists[:_MOST_LISTS], *searches[:_MOST_SEARCHES])
    planned = ProbesPlanned(subjects=tuple(with_encodings(subject, site) for subject in chosen))
    return [planned, *(GapFound(gap=gap) for gap in gaps)]
