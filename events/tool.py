"""A tool, and the proof that it works."""

from functools import cached_property
from typing import Any, Literal

from msgspec.structs import replace

from webmorph.events.base import Json, Positions, Value, fingerprint
from webmorph.events.errors import ErrorCode
from webmorph.events.program import Program

MAX_NAME_LENGTH = 40
BROWSER_SUFFIX = "_browser"
MAX_PLAIN_NAME_LENGTH = MAX_NAME_LENGTH - len(BROWSER_SUFFIX)  # So that its browser route has a name too.
PAGE_READER = "read_page"  # Every site has it, so it shows nothing of how well a site was understood.
# The inputs that say how much of an answer to give. They are ours, and never sent to the site.
OWN_INPUTS = frozenset({"cursor", "limit", "fields", "find"})
_WORDING = frozenset({"description", "examples"})


class Version(Value, frozen=True):
    """Names one exact tool. Verdicts and publications hold for this and no other."""

    tool: str
    contract: str
    program: str


class Tool(Value, frozen=True, dict=True):
    name: str
    description: str
    transport: Literal["http", "browser"]
    effect: Literal["read", "write", "sensitive", "destructive"]  # Any but the first makes it an action.
    input_schema: Json
    output_schema: Json
    program: Program
    timeout: float  # Seconds that the site may take.
    errors: tuple[ErrorCode, ...]
    examples: tuple[Json, ...]
    rank: int
    preconditions: tuple[str, ...] = ()
    evidence: Positions = ()

    @cached_property
    def version(self) -> Version:
        contract = (self.effect, _without_wording(self.input_schema), _without_wording(self.output_schema))
        return Version(self.name, fingerprint(contract), fingerprint(self.program))

    @property
    def reads_one(self) -> bool:
        """Whether it gives one thing with its `content`, and not a list."""
        return "content" in self.output_schema.get("properties", {})

    @property
    def record_fields(self) -> Json:
        """The schema of each field of its thing, or of its list's items."""
        record = self.output_schema if self.reads_one else self.output_schema["properties"]["items"]["items"]
        return dict(record.get("properties", {}))

    def with_examples(self, examples: tuple[Json, ...]) -> "Tool":
        """The same version, whose required inputs show these calls' values."""
        properties = dict(self.input_schema["properties"])
        for name in self.input_schema["required"]:
            values = [example[name] for example in examples]
            shown = [value for place, value in enumerate(values) if value not in values[:place]]
            properties[name] = properties[name] | {"examples": shown}
        return replace(self, examples=examples, input_schema=self.input_schema | {"properties": properties})


def _without_wording(schema: Json) -> Json:
    bare: dict[str, Any] = {key: value for key, value in schema.items() if key not in _WORDING}
    if "properties" in bare:
        bare["properties"] = {name: _without_wording(part) for name, part in bare["properties"].items()}
    if "items" in bare:
        bare["items"] = _without_wording(bare["items"])
    return bare


class Trials(Value, frozen=True):
    """Calls that the generator suggests for testing a tool beyond its examples."""

    control: Json  # The broadest call, against which each optional input must make a difference.
    variations: dict[str, tuple[Any, ...]]  # Values to try for each optional input.
    unseen: tuple[Json, ...] = ()  # Calls that the tool was not built from.
    known_words: tuple[str, ...] = ()  # Search words that it was built from.


class Check(Value, frozen=True):
    name: str
    outcome: Literal["passed", "failed", "inapplicable"]
    note: str


class Verdict(Value, frozen=True):
    checks: tuple[Check, ...]
    seconds: float  # The slowest call.
    inert_inputs: tuple[str, ...] = ()

    @property
    def failures(self) -> list[Check]:
        return [check for check in self.checks if check.outcome == "failed"]

    @property
    def passed(self) -> bool:
        return not self.failures
