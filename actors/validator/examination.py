"""The checks that a tool must pass."""

import json
from collections.abc import Sequence

from webmorph.actors.common.baseline import Baseline, records_of
from webmorph.actors.common.baseline.echoes import shows
from webmorph.actors.common.samples import in_short, keys_of
from webmorph.actors.ports import Called, Caller
from webmorph.actors.validator.comparison import as_before
from webmorph.events.base import Event, Json
from webmorph.events.discovery import ToolValidated
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.skill import Call, ToolSampled
from webmorph.events.tool import Check, Tool, Trials, Verdict
from webmorph.projections.page.sets import overlap
from webmorph.projections.page.text.keywords import telling_words

# Not the prober's word: a tool must know an empty page that it was not built from.
_NONSENSE = "wkxqzjvbd"
# A lively site gains and loses some records between two calls.
_LEAST_OVERLAP = 0.5
_MOST_UNSEEN = 3
LOST = Verdict((Check("runs", "failed", "Its validation kept failing."),), 0)


def _is_empty(result: Json) -> bool:
    if "content" not in result:
        return not result["items"]
    values = [value for name, value in result.items() if name not in ("title", "url", "next_cursor")]
    return all(value in (None, "", []) for value in values)


def _show(arguments: Json) -> str:
    return json.dumps(arguments, ensure_ascii=False)


def _check(name: str, passed: bool, note: str) -> Check:
    return Check(name, "passed" if passed else "failed", note)


class Examination:
    def __init__(self, tool: Tool, trials: Trials, tools: Caller, baseline: Baseline | None = None) -> None:
        self._tool, self._trials, self._tools, self._baseline = tool, trials, tools, baseline
        self._called: dict[str, Called] = {}
        self._answers: dict[str, Json | CallError] = {}
        self._seconds = 0.0

    async def _call(self, arguments: Json, *, afresh: bool = False) -> Json | CallError:
        key = json.dumps(arguments, sort_keys=True)
        if afresh or key not in self._answers:
            try:
                called = self._called[key] = await self._tools.call(self._tool, arguments)
                self._answers[key], self._seconds = called.result, max(self._seconds, called.seconds)
            except CallError as error:
                self._answers[key] = error
        return self._answers[key]

    async def call(self, tool: Tool, arguments: Json) -> Called:
        """As a `Caller` of its own tool, which asks the site nothing twice."""
        if isinstance(answer := await self._call(arguments), CallError):
            raise answer
        return self._called[json.dumps(arguments, sort_keys=True)]

    def _first_pages(self) -> list[tuple[Json, Json]]:
        answered = ((json.loads(key), answer) for key, answer in self._answers.items() if isinstance(answer, dict))
        return [(arguments, answer) for arguments, answer in answered if "cursor" not in arguments]

    def calls(self) -> tuple[Call, ...]:
        """Of the calls that have succeeded, the first example first."""
        return in_short(self._first_pages())

    def errors(self) -> list[CallError]:
        return [answer for answer in self._answers.values() if isinstance(answer, CallError)]

    async def conclusions(self) -> list[Event]:
        version, verdict = self._tool.version, await self.verdict()
        judged = ToolValidated(version=version, verdict=verdict)
        return [ToolSampled(version=version, calls=self.calls()), judged] if verdict.passed else [judged]

    async def verdict(self) -> Verdict:
        results: list[Json] = []
        for arguments in (*self._tool.examples, self._trials.control):
            result = await self._call(arguments)
            if isinstance(result, CallError):
                name = "schema" if result.failure.code == ErrorCode.OUTPUT_INVALID else "runs"
                return Verdict((Check(name, "failed", f"The call {_show(arguments)} gave {result}"),), self._seconds)
            results.append(result)
        *examples, control = results
        empty = [
            arguments for arguments, result in zip(self._tool.examples, examples, strict=True) if _is_empty(result)
        ]
        inputs, inert = await self._inputs_matter(control)
        checks = [
            Check("runs", "passed", "Its examples succeed."),
            _check("not_empty", not empty, f"{_show(empty[0])} gave nothing." if empty else "Each gave something."),
            await self._is_stable(examples[0]),
            await self._generalises(results),
            self._discriminates(examples),
            await self._finds_nothing(),
            await self._turns_pages(control),
            *inputs,
            *([await as_before(self._tool, self._baseline, self._first_pages(), self)] if self._baseline else []),
            self._matches_schema(),
            _check("timely", self._seconds <= self._tool.timeout, f"Its limit is {self._tool.timeout:g} s a call."),
        ]
        return Verdict(tuple(checks), round(self._seconds, 3), tuple(inert))

    def _matches_schema(self) -> Check:
        for answer in self._answers.values():
            if isinstance(answer, CallError) and answer.failure.code == ErrorCode.OUTPUT_INVALID:
                return Check("schema", "failed", str(answer))
        return Check("schema", "passed", "Every result matches the output schema.")

    async def _is_stable(self, first: Json) -> Check:
        again = await self._call(self._tool.examples[0], afresh=True)
        if isinstance(again, CallError):
            return Check("stable", "failed", f"The same call again gave {again}")
        if "content" in first:
            same = first["title"] == again["title"]
            return _check("stable", same, f"The same call again gave {'the same' if same else 'another'} title.")
        shared = overlap(frozenset(keys_of(first)), frozenset(keys_of(again)))
        return _check("stable", shared >= _LEAST_OVERLAP, f"The same call again shared {shared:.0%} of its items.")

    async def _generalises(self, results: Sequence[Json]) -> Check:
        calls = list(self._trials.unseen)
        if self._trials.known_words:
            titles = [item["title"] for result in results for item in result["items"]]
            words = [word for word in telling_words(titles) if word not in self._trials.known_words]
            # From common to rare: a word that many titles share may be a label, which the site does not search.
            calls = [
                self._trials.control | {"query": word}
                for word in words[:: max(1, (len(words) - 1) // (_MOST_UNSEEN - 1))]
            ]
        if not calls:
            return Check("unseen_inputs", "inapplicable", "No other value is known for its inputs.")
        note = ""
        for arguments in calls[:_MOST_UNSEEN]:
            result = await self._call(arguments)
            # A filter may rightly match nothing today.
            if not isinstance(result, CallError) and not (self._trials.control and _is_empty(result)):
                return Check("unseen_inputs", "passed", f"It was not built from {_show(arguments)}, which works.")
            note = f"{_show(arguments)} gave {result if isinstance(result, CallError) else 'nothing.'}"
        return Check("unseen_inputs", "failed", note)

    def _discriminates(self, examples: Sequence[Json]) -> Check:
        if len(examples) < 2:
            return Check("different_answers", "inapplicable", "It has no required input.")
        answers = [answer for answer in self._answers.values() if not isinstance(answer, CallError)]
        differ = len({tuple(keys_of(answer)) for answer in (*examples, *answers) if not _is_empty(answer)}) > 1
        return _check(
            "different_answers", differ, f"Different inputs gave {'different answers' if differ else 'one answer'}."
        )

    async def _finds_nothing(self) -> Check:
        if not self._trials.known_words:
            return Check("no_hits", "inapplicable", "It is no search.")
        result = await self._call(self._trials.control | {"query": _NONSENSE})
        found = result if isinstance(result, CallError) else f"{len(result['items'])} items."
        return _check(
            "no_hits", not isinstance(result, CallError) and not result["items"], f"A nonsense word gave {found}"
        )

    async def _turns_pages(self, control: Json) -> Check:
        if not control["next_cursor"]:
            return Check("paging", "inapplicable", "Its answer had no next page.")
        second = await self._call(self._trials.control | {"cursor": control["next_cursor"]})
        if isinstance(second, CallError):
            return Check("paging", "failed", f"Its own cursor gave {second}")
        if _is_empty(second):
            return Check("paging", "inapplicable", "The site's next page is empty.")
        is_new = (
            second["content"] != control["content"]
            if "content" in control
            else bool({*keys_of(second)} - {*keys_of(control)})
        )
        return _check("paging", is_new, f"Its cursor gave {'more' if is_new else 'nothing new'}.")

    def _differs(self, name: str, result: Json, control: Json) -> bool:
        """In another language, the same things may have the same URLs."""
        return result != control if name == self._tool.program.language_input else keys_of(result) != keys_of(control)

    async def _inputs_matter(self, control: Json) -> tuple[list[Check], list[str]]:
        checks, inert = [], []
        for name, values in self._trials.variations.items():
            for value in values:
                result = await self._call(self._trials.control | {name: value})
                if not isinstance(result, CallError) and self._differs(name, result, control):
                    checks.append(Check(f"input_{name}", "passed", f"{_show({name: value})} changed the answer."))
                    break
                # It has been seen to work, and today all that the site has may meet it.
                if self._baseline and not isinstance(result, CallError) and shows(records_of(result), name, value):
                    checks.append(Check(f"input_{name}", "passed", f"Every item meets {_show({name: value})}."))
                    break
            else:
                checks.append(Check(f"input_{name}", "failed", "No value that was tried gave another answer."))
                inert.append(name)
        return checks, inert
