"""What the other actors found."""

from dataclasses import dataclass, field

from webmorph.events.base import Entry
from webmorph.events.discovery import DetailFound, ItemsOpened, PageInspected, ProbesPlanned, SourceProbed, Subject
from webmorph.events.outline import Outline


@dataclass
class Evidence:
    outlines: dict[str, Outline] = field(default_factory=dict)  # By the URL that was asked for.
    subjects: dict[str, Subject] = field(default_factory=dict)  # Most promising first.
    probed: dict[str, SourceProbed] = field(default_factory=dict)
    kinds: dict[str, ItemsOpened] = field(default_factory=dict)
    details: dict[str, DetailFound] = field(default_factory=dict)
    positions: dict[str, int] = field(default_factory=dict)  # Of each subject's study and each kind's detail.

    def apply(self, entry: Entry) -> None:
        match entry.event:
            case PageInspected(visit=visit, outline=outline):
                self.outlines[visit.url] = outline
            case ProbesPlanned(subjects=subjects):
                self.subjects = {subject.id: subject for subject in subjects}
            case SourceProbed(subject=subject) as probed:
                self.probed[subject], self.positions[subject] = probed, entry.position
            case ItemsOpened(kind=kind) as opened:
                self.kinds[kind] = opened
            case DetailFound(kind=kind) as found:
                self.details[kind], self.positions[kind] = found, entry.position
