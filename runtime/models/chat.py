"""OpenAI's Chat Completions format, as other servers speak it: llama.cpp, Ollama, vLLM, Groq."""

from collections.abc import Iterator
from typing import Annotated

import msgspec

from webmorph.events.base import Json
from webmorph.events.dialogue import Call, Message, Offer, Prompt, Reply, Usage
from webmorph.runtime.models.strict import strict_schema
from webmorph.runtime.models.turns import Ending, Part, Turn, or_nothing, parts_of, result_text
from webmorph.runtime.models.untrusted import Count, arguments_text

NAME = "Chat Completions"
_LONGEST_TURN = 4096  # Tokens. Some servers count it against a small context, and a small model may never stop.
_ENDINGS: dict[str | None, Ending] = {"length": "cut_off", "error": "cut_off", "content_filter": "refused"}


def request(model_id: str, prompt: Prompt, strict: bool) -> Json:
    messages: list[Json] = [{"role": "system", "content": prompt.instructions}] if prompt.instructions.strip() else []
    for said in prompt.dialogue:
        messages += _ours(said) if isinstance(said, Message) else [_theirs(said)]
    body: Json = {"model": model_id, "messages": messages}
    if strict:  # More servers know this name than its successor, but a few reject it.
        body["max_tokens"] = _LONGEST_TURN
    if prompt.offers:
        body["tools"] = [_tool(offer, strict) for offer in prompt.offers]
    return body


def _tool(offer: Offer, strict: bool) -> Json:
    function: Json = {"name": offer.name, "description": offer.description, "parameters": strict_schema(offer.schema)}
    return {"type": "function", "function": function | ({"strict": True} if strict else {})}


def _ours(message: Message) -> Iterator[Json]:
    for result in message.results:
        yield {"role": "tool", "tool_call_id": result.call, "content": result_text(result)}
    if message.text.strip() or not message.results:
        yield {"role": "user", "content": or_nothing(message.text)}


def _theirs(reply: Reply) -> Json:
    message: Json = {"role": "assistant", "content": ""}
    for content, kept in parts_of(reply, NAME):
        match content:
            case str():
                message["content"] += content
            case Call():
                function = {"name": content.name, "arguments": content.arguments}
                call = {"id": content.id, "type": "function", "function": function}
                message.setdefault("tool_calls", []).append(call | kept)
            case None:
                message |= kept
    return message


class _Function(msgspec.Struct):
    name: str | None = None
    arguments: object = None


class _Call(msgspec.Struct):
    function: _Function
    id: object = None
    extra_content: Json | None = None  # Where some servers sign the reasoning behind a call.


class _Message(msgspec.Struct):
    content: str | list[Json] | None = None
    refusal: str | None = None
    reasoning_content: str | None = None  # Not in the standard. Servers that send it want it back.
    tool_calls: list[_Call] | None = None


class _Choice(msgspec.Struct):
    message: _Message
    finish_reason: str | None = None


class _Cached(msgspec.Struct):
    cached_tokens: Count | None = None


class _Usage(msgspec.Struct):
    prompt_tokens: Count = 0
    prompt_tokens_details: _Cached | None = None
    completion_tokens: Count = 0


class _Body(msgspec.Struct):
    choices: Annotated[list[_Choice], msgspec.Meta(min_length=1)]
    usage: _Usage | None = None


def turn(body: object) -> Turn:
    completion = msgspec.convert(body, _Body)
    choice, used = completion.choices[0], completion.usage or _Usage()
    cached = (used.prompt_tokens_details or _Cached()).cached_tokens or 0
    # Servers have many words for a turn that ended well, so only the bad endings are listed.
    ending = "refused" if choice.message.refusal else _ENDINGS.get(choice.finish_reason, "complete")
    return Turn(list(_parts(choice.message)), ending, Usage(used.prompt_tokens, cached, used.completion_tokens))


def _parts(message: _Message) -> Iterator[Part]:
    if message.reasoning_content:
        yield Part(None, {"reasoning_content": message.reasoning_content})
    if isinstance(message.content, list):
        yield Part("".join(str(piece.get("text", "")) for piece in message.content), {})
    else:
        yield Part(message.refusal or message.content or "", {})
    for call in message.tool_calls or ():
        call_id = call.id if isinstance(call.id, str) else ""
        kept = {"extra_content": call.extra_content} if call.extra_content else {}
        yield Part(Call(call_id, call.function.name or "", arguments_text(call.function.arguments)), kept)
