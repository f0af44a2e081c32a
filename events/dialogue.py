"""What is said to a language model and what it says back, whoever provides it."""

from typing import Literal, TypeAlias

from webmorph.events.base import Json, Value

# An `agent` is the operator's own, which drives the harness over MCP.
Provider: TypeAlias = Literal["anthropic", "openai", "agent"]


class ModelChoice(Value, frozen=True):
    provider: Provider
    id: str
    base_url: str = ""  # Set for an endpoint that speaks OpenAI's Chat Completions.


class Offer(Value, frozen=True):
    """A tool that the model may call."""

    name: str
    description: str
    schema: Json  # An object without `$ref` or unions. Properties that are not required have a `default`.


class Call(Value, frozen=True):
    id: str
    name: str
    arguments: str  # JSON, if the model got it right.


class Usage(Value, frozen=True):
    input: int = 0  # With those that were cached.
    cached: int = 0
    output: int = 0

    @property
    def total(self) -> int:
        return self.input + self.output

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(self.input + other.input, self.cached + other.cached, self.output + other.output)


class Reply(Value, frozen=True):
    """One turn of the model. Only a `complete` one has calls: half a call is not run."""

    text: str = ""
    calls: tuple[Call, ...] = ()
    ending: Literal["complete", "cut_off", "refused"] = "complete"
    usage: Usage = Usage()
    reasoning: tuple[Json, ...] = ()  # Opaque parts that its provider must get back unchanged.


class Result(Value, frozen=True):
    call: str  # Its id.
    text: str
    is_error: bool = False


class Message(Value, frozen=True):
    """Our turn: a result for each of the calls before it, and then any words of our own."""

    text: str = ""
    results: tuple[Result, ...] = ()


class Prompt(Value, frozen=True):
    """From one turn to the next only `dialogue` changes, and only by growing, so all before its end can be cached."""

    instructions: str
    offers: tuple[Offer, ...]
    dialogue: tuple[Message | Reply, ...]  # They alternate, from a message to a message.
