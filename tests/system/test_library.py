"""`import webmorph`, as scripts and programs use it."""

import asyncio
import gc
import json
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import trio
from anthropic.types import ToolParam
from openai.types.chat import ChatCompletionFunctionToolParam
from openai.types.responses import FunctionToolParam

import webmorph as library
from tests.support.server import Reply
from tests.support.wires import Heard, Said, check_type, messages
from tests.system.aids import PATIENCE, TOOLS, held

EXAMPLES = re.findall(r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs" / "python.md").read_text(), re.S)
ORCHARD = ("search_books", {"query": "orchard"})
LOOPBACK = {"allow_private": True, "delay": 0}


def our_threads():
    return [thread for thread in threading.enumerate() if thread.name == "webmorph"]


@pytest.fixture
def opened(inside, site):
    inside.json("publish", site)
    with library.Site(site) as published:
        yield published


def test_the_documented_examples_run_as_one_plain_script_that_leaves_nothing_behind(webmorph, shop, serve, tmp_path):
    def model(asked):
        body = json.loads(asked.body)
        last = body["messages"][-1]["content"]
        first = Said("", (("search_books", '{"query": "orchard"}'), ("get_book", "{}")))
        said = first if isinstance(last, str) else Said(" ".join(result["content"][:45] for result in last))
        answer = messages.answer(said, Heard("", [], "", [], len(body["messages"]), body))
        return Reply(json.dumps(answer), headers={"Content-Type": "application/json"})

    script = "\n".join(EXAMPLES).replace('discover("shop.example"', f"discover({shop.url!r}, **{LOOPBACK}")
    script += "import glob; print(*(open(path).read() for path in glob.glob('/proc/self/task/*/children')))"
    (tmp_path / "script.py").write_text(script.replace("shop.example", shop.url))
    env = webmorph.env | {"ANTHROPIC_BASE_URL": serve(model).origin, "ANTHROPIC_API_KEY": "test"}

    done = subprocess.run(
        [sys.executable, tmp_path / "script.py"], env=env, capture_output=True, text=True, timeout=120
    )

    assert (done.returncode, done.stderr) == (0, "")
    *lines, children = done.stdout.splitlines()
    assert {line.split()[0] for line in lines[:4]} == TOOLS
    book, error, harbours, islands, reply = lines[4:]
    assert re.fullmatch(r"The \w+ Orchard [\d.]+", book)
    assert error.startswith("True `sort` cannot be")
    assert ("Harbour" in harbours, "Island" in islands) == (True, True)
    assert re.search("Orchard.* INPUT_INVALID", reply)
    assert children.split()
    assert [child for child in children.split() if Path("/proc", child).exists()] == []


def test_importing_the_package_loads_nothing_else():
    script = "import sys; known = set(sys.modules); import webmorph; print(*set(sys.modules) - known)"

    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["webmorph"]
    assert all(hasattr(library, name) for name in library.__all__)
    assert not hasattr(library, "Store")


def test_definitions_have_the_types_of_the_sdks_and_follow_the_operator(inside, opened):
    inside.json("unpublish", opened.id, "list_books", "read_page")
    search, detail = opened.tools()

    for tool in (search, detail):
        check_type(tool.to_anthropic(), ToolParam)
        check_type(tool.to_openai(), FunctionToolParam)
        check_type(tool.to_openai_chat(), ChatCompletionFunctionToolParam)
    assert search.to_openai()["parameters"] == search.to_anthropic()["input_schema"] == search.input_schema
    assert (search.name, detail.name, library.sites()) == ("search_books", "get_book", [opened.id])


@pytest.mark.parametrize(
    ("attempt", "code"),
    [
        (lambda _: library.Site("nowhere.example"), "NOT_FOUND"),
        (lambda site: site.call("buy_book"), "NOT_FOUND"),
        (lambda site: site.call("search_books", '{"query": "x"}'), "INPUT_INVALID"),
        (lambda site: site.call("search_books", {"query": object()}), "INPUT_INVALID"),
        (lambda site: library.discover(site.id, allow_private="no"), "INPUT_INVALID"),
        (lambda site: library.discover(site.id, exclude="/admin"), "INPUT_INVALID"),
        (lambda _: library.discover("mailto:x"), "INPUT_INVALID"),
    ],
)
def test_errors_carry_a_code(opened, attempt, code):
    with pytest.raises(library.Error, match=f"^{code}: ") as raised:
        attempt(opened)

    assert raised.value.code == code


def test_a_run_that_fails_raises_its_own_code(inside, shop):
    with pytest.raises(library.Error, match=r"OUT_OF_SCOPE.*allow-private"):
        library.discover(shop.url)


async def in_asyncio_cancelled(work, reached):
    task = asyncio.ensure_future(work())
    await asyncio.to_thread(reached.wait, PATIENCE)
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task


async def in_trio_cancelled(work, reached):
    async with trio.open_nursery() as nursery:
        nursery.start_soon(work)
        await trio.to_thread.run_sync(reached.wait, PATIENCE)
        nursery.cancel_scope.cancel()


def interrupted(work, reached):
    def press():
        reached.wait(PATIENCE)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell has background jobs ignore it.
    threading.Thread(target=press).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            work()
    finally:
        signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize(
    "stop",
    [
        lambda _, awork, reached: asyncio.run(in_asyncio_cancelled(awork, reached)),
        lambda _, awork, reached: trio.run(in_trio_cancelled, awork, reached),
        lambda work, _, reached: interrupted(work, reached),
    ],
    ids=["asyncio", "trio", "ctrl-c"],
)
def test_a_discovery_that_is_stopped_has_let_go_of_the_site(inside, shop, stop):
    with held(shop, at=1) as (reached, _):
        stop(lambda: library.discover(shop.url, **LOOPBACK), lambda: library.adiscover(shop.url, **LOOPBACK), reached)

        assert [run["status"] for run in inside.json("runs", shop.url)] == ["interrupted"]


def test_one_site_serves_both_loops_and_outlives_cancelled_calls(opened, shop):
    async def as_in_a_notebook():
        return opened.call(*ORCHARD)

    with held(shop, at=1) as (reached, _):
        trio.run(in_trio_cancelled, lambda: opened.acall(*ORCHARD), reached)
    expected = opened.call(*ORCHARD)

    assert expected["items"]
    assert asyncio.run(as_in_a_notebook()) == trio.run(opened.acall, *ORCHARD) == expected


def test_closing_a_site_fails_the_call_in_flight(opened, shop):
    async def closed_meanwhile(reached):
        call = asyncio.ensure_future(opened.acall(*ORCHARD))
        await asyncio.to_thread(reached.wait, PATIENCE)
        await opened.aclose()
        await call

    with held(shop, at=1) as (reached, _), pytest.raises(library.Error, match="closed during the call"):
        asyncio.run(closed_meanwhile(reached))


def test_a_site_that_is_collected_ends_its_thread(inside, site):
    known = our_threads()
    unpublished = library.Site(site)
    with pytest.raises(library.Error, match="None is published"):
        unpublished.call(*ORCHARD)
    (thread,) = set(our_threads()) - set(known)

    del unpublished
    gc.collect()

    thread.join(PATIENCE)
    assert not thread.is_alive()
