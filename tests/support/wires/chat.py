"""OpenAI's Chat Completions API, with the rules that other servers add to it."""

import json
from itertools import groupby, takewhile

from openai.types.chat import ChatCompletion
from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming

from tests.support import wires
from webmorph.runtime.models.turns import FAILED

PATH = "/v1/chat/completions"
ANSWER = ChatCompletion


def hear(body):
    wires.check_type(body, CompletionCreateParamsNonStreaming)
    functions, messages = [tool["function"] for tool in body.get("tools", [])], body["messages"]
    wires.check_tools([(function["name"], function["parameters"]) for function in functions])
    instructions = messages[0]["content"] if messages[0]["role"] == "system" else ""
    dialogue = messages[bool(instructions) :]
    sides = ["user" if message["role"] == "tool" else message["role"] for message in dialogue]
    wires.check_alternation([role for side, run in groupby(sides) for role in ([side] if side == "user" else run)])
    turn = wires.check_dialogue([step for message in dialogue for step in _steps(message)])
    last = [*takewhile(lambda message: message["role"] != "assistant", reversed(dialogue))][::-1]
    outputs = [message["content"] for message in last if message["role"] == "tool"]
    return wires.Heard(
        instructions=instructions,
        tools=[function["name"] for function in functions],
        text="".join(message["content"] for message in last if message["role"] == "user"),
        results=[(output.removeprefix(FAILED), output.startswith(FAILED)) for output in outputs],
        turn=turn,
        body=body,
    )


def _steps(message):
    assert message["content"] or message.get("tool_calls"), "a message is empty"
    yield ("result", message["tool_call_id"]) if message["role"] == "tool" else (message["role"], None)
    for call in message.get("tool_calls", []):
        assert wires.IDENTIFIER.fullmatch(call["function"]["name"]), "a call names no tool"
        assert isinstance(json.loads(call["function"]["arguments"]), dict), "a call's arguments are no object"
        yield "call", call["id"]


def answer(said, heard):
    message = {"role": "assistant", "content": None}
    message["refusal" if said.ending == "refused" else "content"] = said.text or None
    if said.calls:
        message["tool_calls"] = [
            {"id": f"call_{heard.turn}_{index}", "type": "function", "function": {"name": name, "arguments": arguments}}
            for index, (name, arguments) in enumerate(said.calls)
        ]
    finish = "length" if said.ending == "cut_off" else "tool_calls" if said.calls else "stop"
    return {
        "id": f"chatcmpl-{heard.turn}",
        "object": "chat.completion",
        "created": 0,
        "model": heard.body["model"],
        "choices": [{"index": 0, "message": message, "finish_reason": finish}],
        "usage": {
            "prompt_tokens": wires.INPUT_TOKENS,
            "prompt_tokens_details": {"cached_tokens": wires.CACHED_TOKENS},
            "completion_tokens": wires.OUTPUT_TOKENS,
            "total_tokens": wires.INPUT_TOKENS + wires.OUTPUT_TOKENS,
        },
    }
