"""What is peculiar to each format, and that the scripted server would notice a wrong request."""

import json

import pytest

from tests.models.talking import READ, answer_to, ask, converse, prompt
from tests.support.models import calls, malformed, model_server, says
from tests.support.wires import chat as chat_server
from tests.support.wires import messages as messages_server
from tests.support.wires import responses as responses_server
from webmorph.events.dialogue import Call, Reply
from webmorph.events.errors import CallError
from webmorph.runtime.models import chat, messages, responses
from webmorph.runtime.models.strict import strict_schema
from webmorph.runtime.models.turns import reply_of


def test_a_strict_schema_requires_everything_and_says_its_limits_in_words():
    kind = {"type": "string", "description": 'Give "text" for the default.', "enum": ["text", "price"]}
    field = {"type": "object", "properties": {"name": {"type": "string"}, "kind": kind}, "required": ["name", "kind"]}

    assert strict_schema(READ.schema) == {
        "type": "object",
        "properties": {
            "url": {"type": "string", "description": "Its address. At most 200 characters."},
            "fields": {
                "type": "array",
                "description": "At most 5 items. Give [] for the default.",
                "items": field | {"additionalProperties": False},
            },
        },
        "required": ["url", "fields"],
        "additionalProperties": False,
    }


def test_an_object_with_free_keys_is_not_silently_emptied():
    with pytest.raises(ValueError, match="no free keys"):
        strict_schema({"type": "object", "additionalProperties": {"type": "string"}})


async def test_thinking_goes_back_unchanged_and_in_its_place():
    content = [
        {"type": "thinking", "thinking": "One.", "signature": "signed: One."},
        {"type": "text", "text": "First\nthis."},
        {"type": "tool_use", "id": "toolu_a", "name": "finish", "input": {}},
        {"type": "redacted_thinking", "data": "c2VhbGVk"},
        {"type": "text", "text": "Then that."},
        {"type": "tool_use", "id": "toolu_b", "name": "read_page", "input": {"url": "/"}},
    ]
    with model_server("anthropic", [malformed({"content": content, "stop_reason": "tool_use"}), says("Ok.")]) as server:
        first, _ = await converse(server, 2)

    assert first.text == "First\nthis.\nThen that."
    assert server.heard[1].body["messages"][1]["content"] == content


@pytest.mark.parametrize("reason", [None, "schema_enforcement_failed", "model_context_window_exceeded"])
async def test_calls_run_only_when_anthropic_stopped_for_them(reason):
    content = [{"type": "tool_use", "id": "toolu_a", "name": "finish", "input": {}}]
    with model_server("anthropic", [malformed({"content": content, "stop_reason": reason})]) as server:
        reply = await ask(server)

    assert (reply.ending, reply.calls) == ("cut_off", ())


async def test_anthropic_is_asked_to_cache_the_instructions_and_the_dialogue_so_far():
    with model_server("anthropic", [calls(("finish", {}))]) as server:
        await converse(server, 4)

    body = server.heard[-1].body
    assert "cache_control" in body["system"][-1]
    assert [index for index, said in enumerate(body["messages"]) if "cache_control" in said["content"][-1]] == [4, 6]


async def test_openai_gets_its_reasoning_back_after_a_prefix_that_it_can_cache():
    with model_server("responses", [calls(("finish", {}), text="Finishing.")]) as server:
        await converse(server, 3)

    _, second, third = (heard.body for heard in server.heard)
    reasoning, message, call = second["input"][1:4]
    assert (reasoning["encrypted_content"], message["phase"], call["id"]) == ("sealed: rs_0", "commentary", "fc_0_0")
    assert third | {"input": third["input"][: len(second["input"])]} == second
    assert third["prompt_cache_key"]


def completion(message, **more):
    return malformed({"choices": [{"message": message, "finish_reason": "stop"}]} | more)


async def test_a_loose_server_s_calls_get_ids_and_arguments():
    loose = [
        {"function": {"name": "read_page", "arguments": {"url": "/"}}},
        {"id": "call_1", "function": {"name": "finish", "arguments": ""}},
        {"id": "same", "function": {"name": "finish"}},
        {"id": "same", "function": {"name": "finish"}},
        {"id": 7, "function": {"name": "finish"}},
        {"id": "functions.finish:0", "function": {"name": "finish"}},
    ]
    with model_server("chat", [completion({"tool_calls": loose})]) as server:
        first, second = await converse(server, 2)

    assert len({call.id for call in first.calls + second.calls}) == 12
    assert [json.loads(call.arguments) for call in first.calls] == [{"url": "/"}, {}, {}, {}, {}, {}]


def test_a_server_s_own_reasoning_fields_go_back_to_it():
    call = {"id": "a", "type": "function", "function": {"name": "finish", "arguments": "{}"}}
    message = {"role": "assistant", "content": "So.", "reasoning_content": "Hm."}
    message["tool_calls"] = [call | {"extra_content": {"signature": "c2lnbmVk"}}]

    reply = reply_of(chat.turn({"choices": [{"message": message}]}), chat.NAME, prompt())

    assert chat.request("any", prompt(reply, answer_to(reply)), strict=True)["messages"][2] == message


async def test_tokens_that_a_server_does_not_count_are_estimated():
    with model_server("chat", [completion({"content": "word " * 400})]) as server:
        usage = (await ask(server)).usage

    assert 100 < usage.input < 1000
    assert 400 < usage.output < 1000


async def test_a_negative_count_cannot_refill_the_budget():
    turn = completion({"content": "Hello."}, usage={"prompt_tokens": -5000})
    with model_server("chat", [turn]) as server, pytest.raises(CallError, match="prompt_tokens"):
        await ask(server)


@pytest.mark.parametrize(
    ("wire", "server"), [(messages, messages_server), (responses, responses_server), (chat, chat_server)]
)
@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ('"model"', '"surprise": 1, "model"', "unknown keys"),
        ('"role": "user"', '"role": "user", "surprise": 1', r"request\.(messages|input)\["),
        ('"strict": true', '"strict": "yes"', r"request\.tools\["),
        ('"additionalProperties": false', '"additionalProperties": true', "further properties"),
        ('"required": ["url", "fields"]', '"required": ["url"]', "optional properties"),
        ('"asked"', '"other"', "answers no open call"),
    ],
)
def test_the_scripted_server_notices_a_wrong_request(wire, server, right, wrong, fault):
    reply = Reply(calls=(Call("asked", "finish", "{}"),))
    request = json.dumps(wire.request("any", prompt(reply, answer_to(reply)), strict=True))
    server.hear(json.loads(request))

    with pytest.raises(AssertionError, match=fault):
        server.hear(json.loads(request.replace(right, wrong, 1)))
