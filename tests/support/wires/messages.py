"""Anthropic's Messages API."""

import json
from contextlib import suppress

from anthropic.types import Message
from anthropic.types.message_create_params import MessageCreateParamsNonStreaming

from tests.support import wires

PATH = "/v1/messages"
ANSWER = Message


def hear(body):
    wires.check_type(body, MessageCreateParamsNonStreaming)
    tools, messages = body.get("tools", []), body["messages"]
    wires.check_tools([(tool["name"], tool["input_schema"]) for tool in tools])
    wires.check_alternation([message["role"] for message in messages])
    blocks = [*body.get("system", []), *(block for message in messages for block in message["content"])]
    assert sum("cache_control" in part for part in [*tools, *blocks]) <= 4, "more than four cache marks"
    assert all(block["text"].strip() for block in blocks if block["type"] == "text"), "a text block is blank"
    turn = wires.check_dialogue([step for message in messages for step in _steps(message)])
    last = messages[-1]["content"]
    return wires.Heard(
        instructions="".join(block["text"] for block in body.get("system", [])),
        tools=[tool["name"] for tool in tools],
        text="".join(block["text"] for block in last if block["type"] == "text"),
        results=[(block["content"], block["is_error"]) for block in last if block["type"] == "tool_result"],
        turn=turn,
        body=body,
    )


def _steps(message):
    assert message["content"], "a message is empty"
    assert "thinking" not in message["content"][-1]["type"], "a message ends with thinking"
    for block in message["content"]:
        match block:
            case {"type": "tool_use"}:
                assert wires.IDENTIFIER.fullmatch(block["name"]), f"{block['name']!r} is no name for a tool"
                yield "call", block["id"]
            case {"type": "tool_result"}:
                assert block["content"] or not block["is_error"], "an error is empty"
                yield "result", block["tool_use_id"]
            case {"type": "thinking"}:
                assert block["signature"] == f"signed: {block['thinking']}", "thinking was changed"
            case _:
                yield message["role"], None


def answer(said, heard):
    thought = f"Thought {heard.turn}."
    content = [{"type": "thinking", "thinking": thought, "signature": f"signed: {thought}"}]
    content += [{"type": "text", "text": said.text}] if said.text else []
    content += [
        {"type": "tool_use", "id": f"toolu_{heard.turn}_{index}", "name": name, "input": _input(arguments)}
        for index, (name, arguments) in enumerate(said.calls)
    ]
    stops = {"complete": "tool_use" if said.calls else "end_turn", "cut_off": "max_tokens", "refused": "refusal"}
    usage = {
        "input_tokens": 10,
        "cache_creation_input_tokens": wires.INPUT_TOKENS - wires.CACHED_TOKENS - 10,
        "cache_read_input_tokens": wires.CACHED_TOKENS,
        "output_tokens": wires.OUTPUT_TOKENS,
    }
    envelope = {"id": f"msg_{heard.turn}", "type": "message", "role": "assistant", "model": heard.body["model"]}
    return envelope | {"content": content, "stop_reason": stops[said.ending], "usage": usage}


def _input(arguments):
    """This format can carry only an object, so any other text comes as one that no tool takes."""
    with suppress(ValueError):
        if isinstance(value := json.loads(arguments), dict):
            return value
    return {"INVALID_JSON": arguments}
