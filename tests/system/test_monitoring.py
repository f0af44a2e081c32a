"""Health, metrics and JSON logs."""

import json
import re
import signal
import subprocess
import sys
from argparse import Namespace
from datetime import datetime, timedelta

import httpx
import pytest
import structlog
import trio
from mcp import Client
from prometheus_client.parser import text_string_to_metric_families

from tests.system.aids import PATIENCE, TOOLS, ending, held, lines_of
from tests.system.served import BEARER, TOKEN, answer, connected, decide, error, streamable
from webmorph.runtime.cli import serving
from webmorph.runtime.cli.loop import run_async
from webmorph.runtime.monitoring.calls import CallMetrics
from webmorph.runtime.monitoring.routes import new_registry, serve_monitor
from webmorph.runtime.operator.operations import publish
from webmorph.runtime.serving.door import open_door

NOISY = r"""
import logging, os, subprocess, sys, warnings
from webmorph.runtime.cli import main, serving
from webmorph.runtime.cli.loop import run_async

async def work():
    logging.getLogger("library").error("lost %s", "it", exc_info=KeyError("why"))
    warnings.warn("old")
    print("printed\x1b[2J", file=sys.stderr)
    subprocess.run(["sh", "-c", "echo child >&2"])
    os.write(2, b"raw \xff")
    raise ValueError("fault")

serving.serve = lambda options: run_async(options, work)
status = main(["serve", "--all", "--log-format", "json"])
sys.exit(99 if "prometheus_client" in sys.modules else status)
"""


def samples_in(text):
    families = text_string_to_metric_families(text)
    return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}


async def test_a_server_tells_its_health_counts_its_calls_and_logs_only_json(webmorph, site):
    decide(webmorph.store, site, publish)
    words = ("serve", site, "--catalog", "--transport", "http", "--port", 0, "--log-format", "json")
    with ending(webmorph.start(*words, env=webmorph.env | {"WEBMORPH_TOKEN": TOKEN})) as server:
        notice = json.loads(server.stderr.readline())
        origin = re.search(r"http://[\d.:]+", notice["event"])[0]
        async with Client(streamable(f"{origin}/mcp")) as client:
            await answer(client, "call_tool", name="search_books", arguments='{"query": "harbour"}')
            await error(client, "call_tool", name="search_books")
            await error(client, "harbour")
        async with httpx.AsyncClient(base_url=origin, trust_env=False) as web:
            assert (await web.get("/health")).json() == {"status": "ok", "store": "reachable"}
            assert (await web.get("/metrics")).status_code == 401
            metrics = (await web.get("/metrics", headers=BEARER)).text
        server.send_signal(signal.SIGTERM)
        logged = server.communicate(timeout=PATIENCE)[1]

    samples = samples_in(metrics)
    assert {key[1:]: value for key, value in samples.items() if key[0] == "webmorph_calls_total" and value} == {
        ("OK", "site"): 1,
        ("INPUT_INVALID", "site"): 1,
        ("NOT_FOUND", "catalog"): 1,
    }
    assert samples["webmorph_call_duration_seconds_count", "site"] == 2
    assert (samples["webmorph_served_sites",], samples["webmorph_served_tools",]) == (1, len(TOOLS))
    assert ("python_gc_collections_total", "0") in samples
    assert [(line["event"], line["site"], line["tool"], line["code"]) for line in lines_of(logged)] == [
        ("call", site, "search_books", "OK"),
        ("call", site, "search_books", "INPUT_INVALID"),
        ("call", None, None, "NOT_FOUND"),
    ]
    assert "harbour" not in logged + metrics
    assert (notice["level"], datetime.fromisoformat(notice["time"]).utcoffset()) == ("info", timedelta(0))


async def test_the_counts_follow_the_store_and_a_cancelled_call_is_counted(add, shop, tmp_path):
    registry = new_registry()

    async def until(name, value, **labels):
        with trio.fail_after(PATIENCE):
            while registry.get_sample_value(name, labels) != value:  # noqa: ASYNC110 - nothing signals it
                await trio.sleep(0.01)

    async with connected(tmp_path, None, meter=CallMetrics(registry)) as client, trio.open_nursery() as calls:
        add("ash.example")
        with held(shop, at=1) as (reached, _):
            calls.start_soon(answer, client, "ash_list_books")
            assert await trio.to_thread.run_sync(reached.wait, PATIENCE)
            calls.cancel_scope.cancel()
            with trio.CancelScope(shield=True):
                await until("webmorph_calls_total", 1, kind="site", code="CANCELLED")
                await until("webmorph_served_tools", len(TOOLS))


async def test_a_process_whose_store_is_away_is_alive_and_only_health_needs_no_token():
    is_reachable = True
    with open_door("127.0.0.1", 0, TOKEN) as door:
        async with trio.open_nursery() as nursery, httpx.AsyncClient(base_url=door.origin, trust_env=False) as web:
            nursery.start_soon(serve_monitor, door, new_registry(), lambda: is_reachable)
            assert "webmorph_store_reachable 1.0" in (await web.get("/metrics", headers=BEARER)).text
            is_reachable = False

            answered = await web.get("/health")
            assert (answered.status_code, answered.json()["store"]) == (200, "unreachable")
            assert "webmorph_store_reachable 0.0" in (await web.get("/metrics", headers=BEARER)).text
            assert (await web.get("/health", headers={"Host": "other.example"})).status_code == 421
            assert (await web.get("/health", headers={"Origin": "http://other.example"})).status_code == 403
            assert {(await web.get(path)).status_code for path in ("/metrics", "/health/x", "/")} == {401}
            nursery.cancel_scope.cancel()


def test_whatever_is_written_to_stderr_becomes_json():
    done = subprocess.run([sys.executable, "-P", "-c", NOISY], capture_output=True, text=True, timeout=PATIENCE)

    lines = {re.sub(r"^.*Warning: ", "", line["event"]).split()[0]: line for line in lines_of(done.stderr)}
    assert done.returncode == 1
    assert set(lines) == {"lost", "old", "printed\x1b[2J", "child", "raw", "internal"}
    assert (lines["lost"]["logger"], lines["lost"]["exception"]) == ("library", "KeyError: 'why'")
    assert (lines["internal"]["level"], "in work" in lines["internal"]["exception"]) == ("error", True)
    assert done.stderr.isascii()


def test_the_error_that_ends_a_command_is_json(inside):
    [line] = lines_of(inside.fails("serve", "absent.example", "--log-format", "json"))

    assert line["level"] == "error"
    assert line["event"].startswith("There is no site")


@pytest.mark.parametrize("informs", [True, False])
def test_a_command_can_ask_for_information_in_text(inside, monkeypatch, informs):
    async def work():
        structlog.get_logger().info("took a run")

    monkeypatch.setattr(
        serving, "serve", lambda options: run_async(Namespace(**vars(options) | {"informs": informs}), work)
    )

    assert ("took a run" in inside("serve", "--all").err) == informs
