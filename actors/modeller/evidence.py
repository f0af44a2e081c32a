"""What the other actors found."""

from dataclasses import dataclass, field

from webmorph.events.api import Operation
from webmorph.events.base import Entry
from webmorph.events.discovery import (
    DetailFound,
    EditionProbed,
    ItemsOpened,
    OperationsChosen,
    PageInspected,
    ProbesPlanned,
    SourceProbed,
    Subject,
    ThingProbed,
)
from webmorph.events.outline import Outline


@dataclass
class Evidence:
    outlines: dict[str, Outline] = field(default_factory=dict)  # By the URL that was asked for.
    subjects: dict[str, Subject] = field(default_factory=dict)  # Most promising first.
    probed: dict[str, SourceProbed] = field(default_factory=dict)
    kinds: dict[str, ItemsOpened] = field(default_factory=dict)
    details: dict[str, DetailFound] = field(default_factory=dict)
    positions: dict[str, int] = field(default_factory=dict)  # Of each subject's study and each kind's detail.
    things: dict[str, ThingProbed] = field(default_factory=dict)  # By subject.
    things_at: dict[str, int] = field(default_factory=dict)
    others: list[Operation] = field(default_factory=list)  # Those that were not chosen.
    editions: dict[str, EditionProbed] = field(default_factory=dict)  # By language.

    def forget(self, name: str) -> None:
        """What an earlier try under this name found."""
        for subject in [key for key, each in self.subjects.items() if each.name == name]:
            for known in (self.subjects, self.probed, self.things):
                known.pop(subject, None)

    def apply(self, entry: Entry) -> None:
        match entry.event:
            case PageInspected(visit=visit, outline=outline):
                self.outlines[visit.url] = outline
            case ProbesPlanned(subjects=subjects):
                self.subjects = {subject.id: subject for subject in subjects}
            case OperationsChosen(subjects=subjects, others=others):
                self.subjects |= {subject.id: subject for subject in subjects}
                self.others += others
            case ThingProbed(subject=subject) as thing:
                self.things[subject], self.things_at[subject] = thing, entry.position
            case SourceProbed(subject=subject) as probed:
                self.probed[subject], self.positions[subject] = probed, entry.position
            case EditionProbed(language=language) as edition:
                self.editions[language] = edition
            case ItemsOpened(kind=kind) as opened:
                self.kinds[kind] = opened
            case DetailFound(kind=kind) as found:
                self.details[kind], self.positions[kind] = found, entry.position
