"""Walking a description whose every part may be missing, of the wrong type, or a `$ref` to somewhere else."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from webmorph.events.http import Page
from webmorph.events.urls import absolute, origin_of
from webmorph.events.wire import steps_of
from webmorph.projections.page.api.parsing import DescriptionError, parse
from webmorph.projections.page.text.decoding import encodable, text_of

_LONGEST_CHAIN = 10
_LONGEST_TEXT = 2000
_MOST_STEPS = 1_000_000  # References let a small file stand for a vast one.


class Library:
    """A description and the files that it refers to. It notes those that were asked for and are not at hand."""

    def __init__(self, url: str, content: Any, files: Mapping[str, Page] | None = None) -> None:
        self._files = files or {}
        self._contents = {url: content}
        self._steps = 0
        self.wanted: list[str] = []
        self.root = Part(self, content, url)

    def part(self, value: Any, url: str) -> "Part":
        """The value, or what it refers to. A reference that leads nowhere gives a part with nothing but its name."""
        name = ""
        for _ in range(_LONGEST_CHAIN):
            self._steps += 1
            if self._steps > _MOST_STEPS:
                raise DescriptionError("Its references are too many to follow.")
            if not (isinstance(value, dict) and isinstance(value.get("$ref"), str)):
                return Part(self, value, url, name)
            address, _, pointer = _usable(value["$ref"]).partition("#")
            url = (absolute(address, url) or "") if address else url
            steps = steps_of(unquote(pointer))
            name = steps[-1] if steps else address.rpartition("/")[2].partition(".")[0]
            value = _descend(self._content_of(url), steps)
        return Part(self, None, url, name)

    def _content_of(self, url: str) -> Any:
        if url not in self._contents:
            self._contents[url] = None
            if url in self._files:
                with suppress(DescriptionError):
                    self._contents[url] = parse(text_of(self._files[url]))
            elif url and origin_of(url) == origin_of(self.root.url):
                self.wanted.append(url)
        return self._contents[url]


@dataclass(frozen=True, slots=True)
class Part:
    """A value in a description. Asking for what it lacks gives an empty answer, and never an error."""

    library: Library
    value: Any
    url: str  # Of the file that it is in.
    name: str = ""  # That by which it was referred to.

    def __bool__(self) -> bool:
        return bool(self.value)

    def __contains__(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def __getitem__(self, key: str) -> "Part":
        return self.library.part(self.value[key] if key in self else None, self.url)

    def entries(self) -> Iterator[tuple[str, "Part"]]:
        for key, value in self.value.items() if isinstance(self.value, dict) else ():
            yield _usable(key), self.library.part(value, self.url)

    def elements(self) -> Iterator["Part"]:
        """A lone value counts as a list of one."""
        values = self.value if isinstance(self.value, list) else [self.value]
        return (self.library.part(value, self.url) for value in values if value is not None)

    @property
    def text(self) -> str:
        """A scalar as it would be written in a URL."""
        if isinstance(self.value, str):
            return _usable(self.value)
        return json.dumps(self.value) if isinstance(self.value, int | float) else ""

    @property
    def texts(self) -> list[str]:
        return [text for element in self.elements() if (text := element.text)]


def _descend(value: Any, steps: list[str]) -> Any:
    for step in steps:
        if isinstance(value, list) and step.isdecimal() and len(step) < 10 and int(step) < len(value):
            value = value[int(step)]
        else:
            value = value.get(step) if isinstance(value, dict) else None
    return value


def _usable(text: str) -> str:
    """For the log, and for an input, which may hold no NUL."""
    return encodable(text[:_LONGEST_TEXT]).replace("\0", "")
