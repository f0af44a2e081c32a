"""Noticing that a site ignores an input. It then answers as well as ever, with the wrong things.

An answer that shows its input needs no more proof. Any other is compared with a foil: the same call with nonsense for
its words, without its optional input, or with another value for its required one.
"""

import json
import math
from difflib import SequenceMatcher
from typing import Any, NamedTuple
from urllib.parse import unquote

import trio

from webmorph.actors.baseline import records_of
from webmorph.actors.samples import keys_of
from webmorph.actors.validator.checkup import Checkup
from webmorph.actors.validator.examples import is_search
from webmorph.events.base import Json
from webmorph.events.errors import CallError
from webmorph.events.upkeep import Case
from webmorph.events.urls import query_of
from webmorph.projections.page.refusals.nothing import NONSENSE
from webmorph.projections.page.text.words import plain

_SHOWN_SHARE = 0.8
_FRESH_SECONDS = 600.0  # A lively list keeps most of its first page for so long.
_MOST_KEPT = 64


class _Foil(NamedTuple):
    keys: list[str]
    time: float


class Foils:
    def __init__(self, case: Case, checkup: Checkup) -> None:
        self._case, self._checkup = case, checkup
        self._kept: dict[str, _Foil] = {}

    async def ignored(self, asked: Json, answer: Json) -> str:
        """Says which input the site now ignores, if any."""
        records = records_of(answer)
        for name in (name for name in asked if name != self._case.tool.program.language_input):
            if not _shows(records, name, asked[name]) and (finding := await self._ignored(name, asked, answer)):
                return finding
        return ""

    async def _ignored(self, name: str, asked: Json, answer: Json) -> str:
        if name == "query" and is_search(self._case):
            found = await self._checkup.ask(asked | {name: NONSENSE})
            return f"The site now ignores `{name}`." if isinstance(found, dict) and found["items"] else ""
        if (foil := self._foil_for(name, asked)) is None:
            return ""
        keys, question = keys_of(answer), json.dumps(foil, sort_keys=True)
        kept = self._kept.pop(question, _Foil([], -math.inf))
        if trio.current_time() - kept.time > _FRESH_SECONDS or _are_alike(keys, kept.keys):
            other = await self._checkup.ask(foil)
            kept = _Foil([] if isinstance(other, CallError) else keys_of(other), trio.current_time())
        self._kept = dict([*self._kept.items(), (question, kept)][-_MOST_KEPT:])
        # A value may rightly change nothing, so only known ones can convict.
        return await self._checkup.heeding(name) if _are_alike(keys, kept.keys) else ""

    def _foil_for(self, name: str, asked: Json) -> Json | None:
        if name not in self._case.tool.input_schema["required"]:
            return {other: value for other, value in asked.items() if other != name}
        known = (call.arguments for call in self._case.calls if call.keys)
        return next((arguments for arguments in known if arguments.get(name) != asked[name]), None)


def _are_alike(one: list[str], other: list[str]) -> bool:
    """In order too, since an input may only sort. The longer may be a longer page of the same list."""
    length = min(len(one), len(other))
    return bool(length) and SequenceMatcher(None, one[: 2 * length], other[: 2 * length]).ratio() > 0.6


def _shows(records: list[Json], name: str, value: Any) -> bool:
    if name == "url":
        # A path that a site no longer knows is not found. A parameter that it no longer knows is passed over.
        return not query_of(value) or plain(records[0]["title"]) in plain(unquote(value))
    if isinstance(value, bool):
        return False
    wanted = [plain(str(each)).split() for each in (value if isinstance(value, list) else [value])]
    if any(len("".join(words)) < 3 for words in wanted):  # Any text may hold so little by chance.
        return all(record.get(name) == value for record in records)
    texts = (plain(" ".join(str(each) for each in record.values() if each is not None)) for record in records)
    shown = sum(any(all(word in text for word in words) for words in wanted) for text in texts)
    return shown >= _SHOWN_SHARE * len(records)
