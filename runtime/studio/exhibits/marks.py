"""What is marked on a page, whether its places are elements or parts of data."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, KeysView, Sequence
from dataclasses import dataclass, field
from html import escape

from webmorph.events.base import Json

HUES = 6
_IDENTITY = ("title", "url")


@dataclass
class _Mark:
    classes: list[str] = field(default_factory=list)
    fields: list[str] = field(default_factory=list)
    anchor: str = ""


@dataclass(frozen=True)
class Legend:
    hue: int
    anchor: str  # Of the field's first place.


class Marks:
    def __init__(self, names: Sequence[str], items: Sequence[Json]) -> None:
        """`names` are the extractor's fields, and `items` those of the result."""
        self._hues = {name: index % HUES for index, name in enumerate([*names, "content"])}
        self._unplaced = dict(enumerate(items))
        self._marks: dict[Hashable, _Mark] = defaultdict(_Mark)
        self.items: list[int] = []
        self.fields: dict[str, Legend] = {}
        self.start = ""  # The anchor at which the frame opens.

    @property
    def places(self) -> KeysView[Hashable]:
        return self._marks.keys()

    def record(self, places: Sequence[Hashable], values: Json) -> None:
        """One that the result lacks, as beyond its `limit`, is `spare`."""
        fitting = (at for at, item in self._unplaced.items() if all(item.get(k) == values.get(k) for k in _IDENTITY))
        index = next(fitting, None)
        for place in places:
            self.style(place, "record spare" if index is None else "record")
        if index is not None:
            del self._unplaced[index]
            self.items.append(index)
            self._marks[places[0]].anchor = f"item-{index}"
            self.start = self.start or f"item-{index}"

    def field(self, name: str, places: Iterable[Hashable]) -> None:
        """Fields that are read from one place have the hue of the first."""
        for place in places:
            mark = self._marks[place]
            mark.fields.append(name)
            if name not in self.fields:
                mark.anchor = mark.anchor or f"field-{len(self.fields)}"
                self.fields[name] = Legend(self._hues[mark.fields[0]], mark.anchor)

    def start_at(self, places: Iterable[Hashable]) -> None:
        """The frame opens at the first of these that has an anchor."""
        self.start = next((mark.anchor for place in places if (mark := self._marks.get(place)) and mark.anchor), "")

    def style(self, place: Hashable, name: str) -> None:
        self._marks[place].classes.append(name)

    def attributes(self, place: Hashable, *classes: str) -> str:
        mark = self._marks.get(place, _Mark())
        hue = [f"field hue-{self._hues[name]}" for name in mark.fields[:1]]
        found = {
            "class": " ".join(filter(None, [*classes, *mark.classes, *hue])),
            "id": mark.anchor,
            "data-fields": ", ".join(mark.fields),
        }
        return "".join(f' {name}="{escape(value)}"' for name, value in found.items() if value)
