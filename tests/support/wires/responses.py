"""OpenAI's Responses API."""

from itertools import takewhile

from openai.types.responses import Response
from openai.types.responses.response_create_params import ResponseCreateParamsNonStreaming

from tests.support import wires
from webmorph.runtime.models.turns import FAILED

PATH = "/v1/responses"
ANSWER = Response


def hear(body):
    wires.check_type(body, ResponseCreateParamsNonStreaming)
    tools, items = body.get("tools", []), body["input"]
    wires.check_tools([(tool["name"], tool["parameters"]) for tool in tools])
    assert body["store"] is False, "the provider is asked to store the dialogue"
    turn = wires.check_dialogue(list(_steps(items)))
    last = [*takewhile(lambda item: "output" in item or item.get("role") == "user", reversed(items))][::-1]
    outputs = [item["output"] for item in last if "output" in item]
    return wires.Heard(
        instructions=body["instructions"],
        tools=[tool["name"] for tool in tools],
        text="".join(item.get("content", "") for item in last),
        results=[(output.removeprefix(FAILED), output.startswith(FAILED)) for output in outputs],
        turn=turn,
        body=body,
    )


def _steps(items):
    for item, following in zip(items, [*items[1:], {}], strict=True):
        match item:
            case {"type": "function_call"}:
                assert wires.IDENTIFIER.fullmatch(item["name"]), f"{item['name']!r} is no name for a tool"
                yield "call", item["call_id"]
            case {"type": "function_call_output"}:
                yield "result", item["call_id"]
            case {"type": "reasoning"}:
                assert item.get("encrypted_content") == f"sealed: {item['id']}", "reasoning was changed"
                assert "id" in following, "reasoning comes without the item that followed it"
            case _:
                assert item["content"], "a message is empty"
                yield item["role"], None


def answer(said, heard):
    reasoning = {"type": "reasoning", "id": f"rs_{heard.turn}", "summary": []}
    if "reasoning.encrypted_content" in heard.body.get("include", []):
        reasoning["encrypted_content"] = f"sealed: {reasoning['id']}"
    output = [reasoning]
    if said.text:
        words = {"type": "output_text", "text": said.text, "annotations": []}
        content = [{"type": "refusal", "refusal": said.text} if said.ending == "refused" else words]
        message = {"type": "message", "id": f"msg_{heard.turn}", "role": "assistant", "status": "completed"}
        output.append(message | {"content": content, "phase": "commentary" if said.calls else "final_answer"})
    for index, (name, arguments) in enumerate(said.calls):
        ids = {"id": f"fc_{heard.turn}_{index}", "call_id": f"call_{heard.turn}_{index}"}
        output.append({"type": "function_call", "name": name, "arguments": arguments} | ids)
    is_cut_off = said.ending == "cut_off"
    return {
        "id": f"resp_{heard.turn}",
        "object": "response",
        "created_at": 0.0,
        "model": heard.body["model"],
        "status": "incomplete" if is_cut_off else "completed",
        "incomplete_details": {"reason": "max_output_tokens"} if is_cut_off else None,
        "output": output,
        "parallel_tool_calls": True,
        "tool_choice": "auto",
        "tools": [],
        "usage": {
            "input_tokens": wires.INPUT_TOKENS,
            "input_tokens_details": {"cached_tokens": wires.CACHED_TOKENS, "cache_write_tokens": 0},
            "output_tokens": wires.OUTPUT_TOKENS,
            "output_tokens_details": {"reasoning_tokens": 5},
            "total_tokens": wires.INPUT_TOKENS + wires.OUTPUT_TOKENS,
        },
    }
