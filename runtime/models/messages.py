"""Anthropic's Messages format."""

import msgspec

from webmorph.events.base import Json
from webmorph.events.dialogue import Call, Message, Offer, Prompt, Reply, Usage
from webmorph.runtime.models.strict import strict_schema
from webmorph.runtime.models.turns import Ending, Part, Turn, or_nothing, parts_of
from webmorph.runtime.models.untrusted import Count, arguments_text, parsed

NAME = "Anthropic Messages"
_LONGEST_TURN = 16_000  # Tokens, with its thinking.
_CACHED: Json = {"cache_control": {"type": "ephemeral"}}
_ENDINGS: dict[str | None, Ending] = {"tool_use": "complete", "end_turn": "complete", "refusal": "refused"}


def request(model_id: str, prompt: Prompt, strict: bool) -> Json:
    messages = [_ours(said) if isinstance(said, Message) else _theirs(said) for said in prompt.dialogue]
    # The last mark writes the cache. The one before finds the last turn's, however many blocks lie between.
    for message in messages[-1:-4:-2]:
        message["content"][-1] |= _CACHED
    body: Json = {"model": model_id, "max_tokens": _LONGEST_TURN, "messages": messages}
    if prompt.instructions.strip():
        body["system"] = [_text(prompt.instructions) | _CACHED]
    if prompt.offers:
        body["tools"] = [_tool(offer) | ({"strict": True} if strict else {}) for offer in prompt.offers]
    return body


def _tool(offer: Offer) -> Json:
    return {"name": offer.name, "description": offer.description, "input_schema": strict_schema(offer.schema)}


def _text(text: str) -> Json:
    return {"type": "text", "text": or_nothing(text)}


def _ours(message: Message) -> Json:
    blocks: list[Json] = [
        {"type": "tool_result", "tool_use_id": call.call, "content": or_nothing(call.text), "is_error": call.is_error}
        for call in message.results
    ]
    if message.text.strip() or not blocks:
        blocks.append(_text(message.text))
    return {"role": "user", "content": blocks}


def _theirs(reply: Reply) -> Json:
    return {"role": "assistant", "content": [_block(part) for part in parts_of(reply, NAME)]}


def _block(part: Part) -> Json:
    match part.content:
        case str(text):
            return _text(text)
        case Call() as call:
            return {"type": "tool_use", "id": call.id, "name": call.name, "input": parsed(call.arguments)}
    return part.kept


class _Block(msgspec.Struct):
    type: str
    text: str = ""
    id: str | None = None
    name: str = ""
    input: object = None


class _Usage(msgspec.Struct):
    input_tokens: Count = 0  # Only those that were neither read from the cache nor written to it.
    cache_creation_input_tokens: Count | None = None
    cache_read_input_tokens: Count | None = None
    output_tokens: Count = 0


class _Body(msgspec.Struct):
    content: list[Json]
    stop_reason: str | None = None
    usage: _Usage | None = None


def turn(body: object) -> Turn:
    message = msgspec.convert(body, _Body)
    used = message.usage or _Usage()
    cached = used.cache_read_input_tokens or 0
    usage = Usage(used.input_tokens + (used.cache_creation_input_tokens or 0) + cached, cached, used.output_tokens)
    parts = [part for block in message.content if (part := _part(block))]
    return Turn(parts, _ENDINGS.get(message.stop_reason, "cut_off"), usage)


def _part(given: Json) -> Part | None:
    block = msgspec.convert(given, _Block)
    match block.type:
        case "text":
            return Part(block.text, {})
        case "tool_use":
            return Part(Call(block.id or "", block.name, arguments_text(block.input)), {})
        case "thinking" | "redacted_thinking":
            return Part(None, given)
    return None
