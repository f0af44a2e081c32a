"""OpenAI's Responses format. The provider is asked to store nothing, so reasoning travels with us, encrypted."""

from collections.abc import Iterator

import msgspec

from webmorph.events.base import Json, fingerprint
from webmorph.events.dialogue import Call, Message, Offer, Prompt, Usage
from webmorph.runtime.models.strict import strict_schema
from webmorph.runtime.models.turns import Ending, Part, Turn, or_nothing, parts_of, result_text
from webmorph.runtime.models.untrusted import Count, arguments_text, encodable

NAME = "OpenAI Responses"
_LONGEST_TURN = 16_000  # Tokens, with its reasoning.


def request(model_id: str, prompt: Prompt, strict: bool) -> Json:
    items: list[Json] = []
    for said in prompt.dialogue:
        items += _ours(said) if isinstance(said, Message) else map(_item, parts_of(said, NAME))
    body: Json = {
        "model": model_id,
        "instructions": prompt.instructions,
        "input": items,
        "max_output_tokens": _LONGEST_TURN,
        "store": False,
        # Caching is automatic. The key sends requests that start alike to the same cache.
        "prompt_cache_key": f"webmorph-{fingerprint(encodable(prompt.instructions))}",
    }
    if strict:  # A model that does not reason rejects this.
        body["include"] = ["reasoning.encrypted_content"]
    if prompt.offers:
        body["tools"] = [_tool(offer) | {"strict": strict} for offer in prompt.offers]
    return body


def _tool(offer: Offer) -> Json:
    parameters = strict_schema(offer.schema)
    return {"type": "function", "name": offer.name, "description": offer.description, "parameters": parameters}


def _ours(message: Message) -> Iterator[Json]:
    for result in message.results:
        yield {"type": "function_call_output", "call_id": result.call, "output": result_text(result)}
    if message.text.strip() or not message.results:
        yield {"role": "user", "content": or_nothing(message.text)}


def _item(part: Part) -> Json:
    match part.content:
        case str(text) if "id" in part.kept:
            content = [{"type": "output_text", "text": text, "annotations": []}]
            return {"type": "message", "role": "assistant", "status": "completed", "content": content} | part.kept
        case str(text):
            return {"role": "assistant", "content": text} | part.kept
        case Call(id=call_id, name=name, arguments=arguments):
            return {"type": "function_call", "call_id": call_id, "name": name, "arguments": arguments} | part.kept
    return part.kept


class _Content(msgspec.Struct):
    type: str
    text: str = ""
    refusal: str = ""


class _Item(msgspec.Struct):
    type: str
    id: str | None = None
    content: list[_Content] | None = None
    phase: str | None = None
    call_id: str | None = None
    name: str = ""
    arguments: object = None
    encrypted_content: str | None = None


class _Cached(msgspec.Struct):
    cached_tokens: Count | None = None


class _Usage(msgspec.Struct):
    input_tokens: Count = 0
    input_tokens_details: _Cached | None = None
    output_tokens: Count = 0


class _Body(msgspec.Struct):
    output: list[Json]
    status: str | None = None
    incomplete_details: Json | None = None
    usage: _Usage | None = None


def turn(body: object) -> Turn:
    response = msgspec.convert(body, _Body)
    if response.status == "failed":
        raise ValueError("its status is `failed`")
    items = msgspec.convert(response.output, list[_Item])
    used = response.usage or _Usage()
    cached = (used.input_tokens_details or _Cached()).cached_tokens or 0
    parts = list(_parts(items, response.output))
    return Turn(parts, _ending(response, items), Usage(used.input_tokens, cached, used.output_tokens))


def _parts(items: list[_Item], given: list[Json]) -> Iterator[Part]:
    has_reasoned = False
    for item, whole in zip(items, given, strict=True):
        # An item's id ties it to the reasoning before it: the provider accepts both or neither.
        kept: Json = {"id": item.id} if has_reasoned and item.id else {}
        match item.type:
            case "reasoning" if item.encrypted_content:
                has_reasoned = True
                yield Part(None, {key: value for key, value in whole.items() if value is not None})
            case "message":
                text = "".join(content.text or content.refusal for content in item.content or ())
                yield Part(text, kept | ({"phase": item.phase} if item.phase else {}))
            case "function_call":
                yield Part(Call(item.call_id or "", item.name, arguments_text(item.arguments)), kept)


def _ending(response: _Body, items: list[_Item]) -> Ending:
    is_filtered = (response.incomplete_details or {}).get("reason") == "content_filter"
    if is_filtered or any(content.type == "refusal" for item in items for content in item.content or ()):
        return "refused"
    return "complete" if response.status == "completed" else "cut_off"
