"""A demonstration under study: its steps, and the page after each when a browser repeated them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from msgspec import structs

from webmorph.actors.ports import Ports, Scene
from webmorph.actors.prober.experiments.lab import Lab
from webmorph.actors.prober.site import CrawledSite
from webmorph.events.browser import Action, Commit, Fill, Follow, Navigate, OnlyRead, Select
from webmorph.events.discovery import Subject
from webmorph.events.model import Endpoint
from webmorph.events.outline import Listing
from webmorph.events.teaching import Demonstration, Move
from webmorph.events.urls import identity
from webmorph.projections.page.outline import outline_of


class UntaughtError(Exception):
    """Its text tells the person why there is no tool."""


@dataclass(frozen=True)
class Lesson:
    shown: Demonstration
    site: CrawledSite
    lab: Lab  # Every other lab of the study writes in its notebook.
    moves: Sequence[Move]
    scenes: Sequence[Scene] = ()  # Before the first move, and then after each.

    @classmethod
    def of(cls, shown: Demonstration, site: CrawledSite, ports: Ports) -> Self:
        return cls(shown, site, Lab(Subject(shown.name, shown.start, Endpoint(shown.start)), ports), shown.moves)

    async def repeated(self) -> Self:
        """With its scenes. The browser stops at a step that writes."""
        lab = self.lab.at(Endpoint(self.shown.start, drawn=True))
        actions = list(guarded(self.moves, [self._direct(at) for at in range(len(self.moves))]))
        scenes = await lab.watch("the steps as they were shown", (), *actions)
        if not scenes:
            raise UntaughtError(f"The steps could not be repeated in a fresh page. {lab.error}")
        after = (scene for scene, action in zip(scenes[1:], actions, strict=True) if action != OnlyRead())
        return replace(self, scenes=[scenes[0], *after])

    def _direct(self, at: int) -> Action:
        """A link that no input led to is the same every time, though it may be in a menu that is folded away."""
        move = self.moves[at]
        return Navigate(move.link) if move.link and not any(each.input for each in self.moves[:at]) else move.action

    def part(self, start: int = 0, end: int | None = None) -> Self:
        """Some of its moves, as if they were all."""
        end = len(self.moves) if end is None else end
        return replace(self, moves=self.moves[start:end], scenes=self.scenes[start : end + 1])

    @property
    def inputs(self) -> list[Move]:
        return [move for move in self.moves if move.input]

    def url_after(self, count: int) -> str:
        return self.scenes[count].page.response.url

    @property
    def arrival(self) -> str:
        return self.url_after(len(self.moves))

    def shortened(self) -> Self:
        """Less the links that only led to where the job begins."""
        begins = next((at for at, move in enumerate(self.moves) if move.input), len(self.moves))
        links = (at + 1 for at in range(begins) if self.moves[at].link and self.url_after(at) != self.url_after(at + 1))
        return self.part(max(links, default=0))

    def in_browser(self) -> Endpoint:
        """Its steps, with each input under its own name as its key."""
        own = self.shortened()
        actions = guarded(own.moves, [own._opened(at) for at in range(len(own.moves))])
        return Endpoint(own.url_after(0), drawn=True, actions=tuple(actions))

    def _opened(self, at: int) -> Action:
        """Other inputs bring other hits, so a hit that was opened stands for the first."""
        move = self.moves[at]
        if move.input and isinstance(move.action, Fill | Select):
            return structs.replace(move.action, input=move.input, value="")
        return Follow(move.first) if move.first and self.opens_hit(at) else move.action

    def opens_hit(self, at: int) -> bool:
        """A filter's link is in a row too, but leads to the same page."""
        move = self.moves[at]
        is_away = not move.link or identity(move.link)[0] != identity(move.page)[0] or "#" in move.link
        return bool(move.first) and is_away and any(each.input for each in self.moves[:at])

    async def listing_with(self, at: int) -> Listing | None:
        """The list that held the link of a move."""
        outline = await self.lab.ports.read(outline_of, self.scenes[at].page)
        link = self.moves[at].link
        return next((each for each in outline.listings if link and link in (i.url for i in each.items)), None)


def guarded(moves: Sequence[Move], actions: Sequence[Action]) -> Iterator[Action]:
    """From the first control that the scanner cannot vouch for, the page may not POST."""
    doubtful = next((at for at, move in enumerate(moves) if move.risk != "read"), None)
    for at, action in enumerate(actions):
        yield from [OnlyRead()] if at == doubtful and not isinstance(action, Commit | Follow) else ()
        yield action


def value_of(move: Move) -> str:
    return move.action.value if isinstance(move.action, Fill | Select) else ""
