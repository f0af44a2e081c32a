"""What every format must carry. The server fails a test for any request that a provider would reject."""

import json

import msgspec
import pytest

from tests.models.talking import answer_to, ask, converse
from tests.support.models import KEYS, USAGE, WIRES, calls, cut_off, model_server, refusal, says
from webmorph.events.dialogue import Call, Message, Prompt, Reply, Result
from webmorph.runtime.models import open_model

pytestmark = pytest.mark.parametrize("wire", WIRES)


async def test_calls_go_out_and_their_results_come_back(wire):
    script = [calls(("read_page", {"url": "/bücher"}), ("finish", {}), text="Let me look."), says("A bookshop.")]
    with model_server(wire, script) as server:
        first = await ask(server)
        read, finish = first.calls
        results = (Result(read.id, "Twelve books."), Result(finish.id, "Not yet.", is_error=True))
        second = await ask(server, first, Message("Sum up.", results))

    assert (first.text, first.ending, first.usage) == ("Let me look.", "complete", USAGE)
    assert (read.name, json.loads(read.arguments), finish.arguments) == ("read_page", {"url": "/bücher"}, "{}")
    assert (second.text, second.calls) == ("A bookshop.", ())
    opening, closing = server.heard
    assert (opening.instructions, opening.tools, opening.text) == ("Study the site.", ["read_page", "finish"], "Begin.")
    assert (closing.turn, closing.text) == (1, "Sum up.")
    assert closing.results == [("Twelve books.", False), ("Not yet.", True)]
    assert KEYS[wire] in str(opening.headers)
    assert opening.headers["Accept-Encoding"] == "identity"
    assert json.dumps(opening.body).count('"strict": true') == 2


@pytest.mark.parametrize(("turn", "ending"), [(cut_off(), "cut_off"), (refusal(), "refused")], ids=["cut", "refused"])
async def test_an_unfinished_turn_is_paid_for_and_calls_nothing(wire, turn, ending):
    with model_server(wire, [turn, says("Better.")]) as server:
        first, second = await converse(server, 2)

    assert (first.ending, first.calls, first.usage) == (ending, (), USAGE)
    assert second.text == "Better."


async def test_a_flood_of_calls_counts_as_cut_off(wire):
    with model_server(wire, [calls(*[("finish", {})] * 65)]) as server:
        reply = await ask(server)

    assert (reply.ending, reply.calls) == ("cut_off", ())


async def test_the_dialogue_goes_on_after_nonsense(wire):
    nonsense = [("read_page", '{"url": '), ("read_page", "[1]"), ("no such tool!", {}), ("", {})]
    with model_server(wire, [says(""), says(" \n"), calls(*nonsense), says("Sorry.")]) as server:
        empty, blank, wrong, last = await converse(server, 4)

    assert [(reply.text, reply.calls) for reply in (empty, blank)] == [("", ())] * 2
    assert [call.name for call in wrong.calls] == [name for name, _ in nonsense]
    assert '{"url": ' in wrong.calls[0].arguments.replace("\\", "")
    assert (last.text, len(server.heard[3].results)) == ("Sorry.", 4)


@pytest.mark.parametrize("value", ['"\\ud800"', "1e999", "[" * 31 + "]" * 31, "[" * 63 + "]" * 63, "[" * 9999], ids=len)
async def test_arguments_that_strain_a_parser_do_not_spoil_the_next_request(wire, value):
    earlier = Reply(calls=(Call("a", "read_page", f'{{"url": {value}}}'),))
    with model_server(wire, [says("Fine.")]) as server:
        reply = await ask(server, earlier, answer_to(earlier))

    assert reply.text == "Fine."
    assert "ud800" not in str(server.heard[0].body)


async def test_our_own_empty_words_make_a_valid_request(wire):
    earlier = Reply(calls=(Call("a", "finish", "{}"),))
    dialogue = (Message(), earlier, Message(results=(Result("a", "", is_error=True),)))
    with model_server(wire, [says("Fine.")]) as server:
        async with open_model(server.choice) as model:
            await model.reply(Prompt("", (), dialogue))

    assert (server.heard[0].tools, server.heard[0].results) == ([], [("(nothing)", True)])


async def test_half_a_surrogate_pair_reaches_neither_the_log_nor_the_server(wire):
    with model_server(wire, [says("a\ud800b")]) as server:
        reply = await ask(server, Reply("Yes?"), Message("c\udc00d"))

    assert (reply.text, server.heard[0].text) == ("a\ufffdb", "c\ufffdd")


async def test_a_dialogue_from_the_log_goes_on_with_any_provider(wire):
    dialogue = []
    for earlier in (*WIRES, wire):
        with model_server(earlier, [calls(("finish", {}), text="Finishing.")]) as server:
            logged = msgspec.json.encode(await ask(server, *dialogue))
        reply = msgspec.json.decode(logged, type=Reply)
        dialogue += [reply, answer_to(reply)]

    assert server.heard[0].turn == 3
    assert json.dumps(server.heard[0].body).count("Finishing.") == 3
