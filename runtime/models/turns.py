"""What the wire formats share: a model's turn as parts in order, and its way into a `Reply` and back."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import Literal, NamedTuple, Protocol, TypeAlias

import msgspec

from webmorph.events.base import Json
from webmorph.events.dialogue import Call, Prompt, Reply, Result, Usage
from webmorph.runtime.models.untrusted import parsed

Ending: TypeAlias = Literal["complete", "cut_off", "refused"]

NOTHING = "(nothing)"  # Providers reject an empty message.
FAILED = "The call failed: "  # For formats that cannot mark a result as an error.
_MOST_CALLS = 64  # More in one turn is a model that repeats itself until it is stopped.
_IDENTIFIER = re.compile(r"[A-Za-z0-9_-]{1,64}")


class Part(NamedTuple):
    content: str | Call | None  # None for reasoning.
    kept: Json  # What its provider must see again.


class Turn(NamedTuple):
    parts: Sequence[Part]
    ending: Ending
    usage: Usage


class Wire(Protocol):
    """A format. Each is a module of this package, and does no I/O."""

    NAME: str

    def request(self, model_id: str, prompt: Prompt, strict: bool) -> Json: ...

    def turn(self, body: object) -> Turn:
        """Raises `ValueError` or `msgspec.ValidationError` if the body is not of this format."""


def reply_of(turn: Turn, wire: str, prompt: Prompt) -> Reply:
    parts = [part for part in turn.parts if not isinstance(part.content, str) or part.content.strip()]
    text = "\n".join(part.content for part in parts if isinstance(part.content, str))
    calls = [part.content for part in parts if isinstance(part.content, Call)]
    ending = "cut_off" if turn.ending == "complete" and len(calls) > _MOST_CALLS else turn.ending
    if ending != "complete":
        return Reply(text, ending=ending, usage=turn.usage)
    taken = {call.id for earlier in prompt.dialogue if isinstance(earlier, Reply) for call in earlier.calls}
    outline = tuple(_slot(part, wire) for part in parts) if any(part.kept for part in parts) else ()
    return Reply(text, tuple(_uniquely_named(calls, taken)), usage=turn.usage, reasoning=outline)


def _uniquely_named(calls: Sequence[Call], taken: Collection[str]) -> Iterator[Call]:
    used = set(taken)
    spare = (name for number in count(1) if (name := f"call_{number}") not in used)
    for call in calls:
        name = call.id if _IDENTIFIER.fullmatch(call.id) and call.id not in used else next(spare)
        used.add(name)
        yield Call(name, call.name, call.arguments)


def _slot(part: Part, wire: str) -> Json:
    """Reasoning must go back in its place among the text and the calls, so each of those leaves a slot."""
    slot: Json = {"wire": wire, "kept": part.kept}
    if isinstance(part.content, str):
        return slot | {"characters": len(part.content)}
    return slot | {"call": True} if part.content else slot


def parts_of(reply: Reply, wire: str) -> list[Part]:
    """An earlier turn as a provider accepts it: never empty, with well-formed calls, and not ending in reasoning."""
    text, calls = reply.text, [_well_formed(call) for call in reply.calls]
    parts: list[Part] = []
    for slot in reply.reasoning:
        if slot.get("wire") != wire:  # The run was resumed with another provider.
            continue
        if "characters" in slot:
            words, text = text[: slot["characters"]], text[slot["characters"] + 1 :]
            parts += [Part(words, slot["kept"])] if words.strip() else []
        elif "call" in slot:
            parts += [Part(calls.pop(0), slot["kept"])] if calls else []
        else:
            parts.append(Part(None, slot["kept"]))
    parts += [Part(text, {})] if text.strip() else []
    parts += [Part(call, {}) for call in calls]
    while parts and parts[-1].content is None:
        parts.pop()
    return parts or [Part(NOTHING, {})]


def _well_formed(call: Call) -> Call:
    """Servers parse the calls in a dialogue, and reject it for a bad one. The call's result says what was wrong."""
    name = call.name if _IDENTIFIER.fullmatch(call.name) else "unknown"
    with suppress(ValueError, msgspec.DecodeError):
        if parsed(call.arguments) == msgspec.json.decode(call.arguments, type=dict):  # Nothing had to be mended.
            return Call(call.id, name, call.arguments)
    return Call(call.id, name, "{}")


def result_text(result: Result) -> str:
    return (FAILED if result.is_error else "") + or_nothing(result.text)


def or_nothing(text: str) -> str:
    return text if text.strip() else NOTHING
