"""Noticing that a site ignores an input. It then answers as well as ever, with the wrong things.

An answer that shows its input needs no more proof. Any other is compared with a foil: the same call with nonsense for
its words, without its optional input, or with another value for its required one.
"""

import json
import math
from difflib import SequenceMatcher
from typing import NamedTuple

import trio

from webmorph.actors.common.baseline import records_of
from webmorph.actors.common.baseline.echoes import shows
from webmorph.actors.common.samples import keys_of
from webmorph.actors.validator.checkup import Checkup
from webmorph.actors.validator.examples import is_search
from webmorph.events.base import Json
from webmorph.events.errors import CallError
from webmorph.events.upkeep import Case
from webmorph.projections.page.refusals.nothing import NONSENSE

_ALIKE = 0.6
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
            if not shows(records, name, asked[name]) and (finding := await self._ignored(name, asked, answer)):
                return finding
        return ""

    async def _ignored(self, name: str, asked: Json, answer: Json) -> str:
        if name == "query" and is_search(self._case):
            found = await self._checkup.ask(asked | {name: NONSENSE})
            is_ignored = not isinstance(found, CallError) and found.result["items"]
            return (
                f"Even nonsense now finds something, so the site ignores `{name}` or adds to its hits."
                if is_ignored
                else ""
            )
        if (foil := self._foil_for(name, asked)) is None:
            return ""
        keys, question = keys_of(answer), json.dumps(foil, sort_keys=True)
        kept = self._kept.pop(question, _Foil([], -math.inf))
        if trio.current_time() - kept.time > _FRESH_SECONDS or _are_alike(keys, kept.keys):
            other = await self._checkup.ask(foil)
            kept = _Foil([] if isinstance(other, CallError) else keys_of(other.untrimmed), trio.current_time())
        self._kept = dict([*self._kept.items(), (question, kept)][-_MOST_KEPT:])
        # A value may rightly change nothing, so only known ones can convict.
        return await self._checkup.heeding(name, asked[name]) if _are_alike(keys, kept.keys) else ""

    def _foil_for(self, name: str, asked: Json) -> Json | None:
        if name not in self._case.tool.input_schema["required"]:
            return {other: value for other, value in asked.items() if other != name}
        known = (call.arguments for call in self._case.calls if call.keys)
        return next((arguments for arguments in known if arguments.get(name) != asked[name]), None)


def _are_alike(one: list[str], other: list[str]) -> bool:
    """In order too, since an input may only sort. The longer may be a longer page of the same list."""
    length = min(len(one), len(other))
    return bool(length) and SequenceMatcher(None, one[: 2 * length], other[: 2 * length]).ratio() > _ALIKE
