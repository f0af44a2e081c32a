import json
import socket
import tempfile
from pathlib import Path

import pytest

from tests.support.command import LOOPBACK_FLAGS
from tests.support.models import USAGE, model_server, says, status
from tests.support.server import Reply
from webmorph.events.errors import WebMorphError
from webmorph.events.settings import Settings
from webmorph.runtime.bench.loopback import guards
from webmorph.runtime.bench.loopback.stations import stations
from webmorph.runtime.bench.suite import TIERS, Site, read_suite
from webmorph.runtime.demo.server import Asked
from webmorph.runtime.log.store import Store, site_id

STATION_TOOLS = ["search_stations", "list_stations", "get_station"]


@pytest.fixture
def suite(tmp_path):
    def write(text=None, **sites):
        listed = [{"name": name, "tier": tier, "url": url} for name, (tier, url) in sites.items()]
        (path := tmp_path / "suite.yaml").write_text(json.dumps({"sites": listed}) if text is None else text)
        return path

    return write


def api(asked):
    answer = stations(Asked(asked.path, asked.query, ""))
    return Reply(answer.text, answer.status, {"Content-Type": answer.media_type})


def forbidden(_):
    return Reply("<h1>Forbidden</h1>", 403)


def home_only(elsewhere):
    home = '<title>Home</title><h1>Home</h1><a href="/news">News</a>'
    return lambda asked: home if asked.path == "/" else elsewhere(asked)


def by_name(report):
    return {site["name"]: site for site in report["sites"]}


def test_the_bundled_suite_is_right_in_every_tier_and_leaves_nothing_behind(inside, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setenv("WEBMORPH_STORE", str(tmp_path / "shared"))

    report = inside.json("bench", "loopback")

    assert (report["format"], report["version"]) == ("webmorph-bench", 1)
    counts = ("tier", "sites", "right", "blocked", "made", "validated", "over_http", "answered", "tokens")
    assert [tuple(tier[key] for key in counts) for tier in report["tiers"]] == [
        ("sandbox", 1, 1, 0, 3, 3, 3, 3, 0),
        ("open", 2, 2, 0, 6, 6, 6, 6, 0),
        ("guarded", 3, 3, 0, 8, 8, 8, 8, 0),
        ("walled", 3, 3, 3, 0, 0, 0, 0, 0),
    ]
    sites = by_name(report)
    assert [tool["name"] for tool in sites["robots-rules"]["tools"]] == ["list_articles", "get_article"]
    assert "robots.txt forbids" in sites["robots-rules"]["gaps"][0]["reason"]
    assert sites["rate-limit"]["seconds"] >= 1
    assert report["tiers"][1]["requests"] == sites["gazette"]["requests"] + sites["stations"]["requests"] > 0
    assert [path.name for path in tmp_path.iterdir() if path.name.startswith(("webmorph", "s"))] == []


def test_the_guarded_sites_refuse_a_visitor_who_ignores_their_terms():
    limited = guards.RateLimit()

    assert [limited(Asked("/", {}, "")).status for _ in range(12)][-3:] == [200, 429, 429]
    assert guards.form_token(Asked("/search", {"q": "ferry", "csrf_token": "a1"}, "")).status == 403
    assert guards.form_token(Asked("/search", {"q": "ferry", "csrf_token": "a1"}, "visitor=a1")).status == 200


def test_only_a_wall_is_right_in_the_walled_tier_and_no_site_stops_the_rest(inside, serve, suite, tmp_path):
    damaged, store = serve(api), Store(tmp_path / "kept")
    store.folder.mkdir()
    store.files.path_of(site_id(damaged.url)).write_text("This is no log.")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        path = suite(
            damaged=("walled", damaged.url),
            unreachable=("walled", f"http://127.0.0.1:{deaf.getsockname()[1]}/"),
            down=("walled", serve(lambda _: Reply("Bad gateway", 500)).url),
            generous=("walled", serve(api).url),
            wall=("walled", serve(forbidden).url),
            porch=("walled", serve(home_only(forbidden)).url),
            bare=("walled", serve(home_only(lambda _: None)).url),
            refusing=("open", serve(forbidden).url),
        )
        done = inside("bench", path, *LOOPBACK_FLAGS, "--json", "--out", store.folder)

    assert {name: (site["outcome"], site["right"]) for name, site in by_name(json.loads(done.out)).items()} == {
        "damaged": ("failed", False),
        "unreachable": ("failed", False),
        "down": ("failed", False),
        "generous": ("working", False),
        "wall": ("blocked", True),
        "porch": ("blocked", True),
        "bare": ("empty", False),
        "refusing": ("blocked", False),
    }
    assert done.status == 1
    assert "1 open site came out wrong; 5 walled sites came out wrong" in done.err
    assert len(store.sites()) == 8


def test_a_model_that_fails_is_named_in_the_report(inside, serve, suite):
    file = suite(weather=("open", serve(api).url))

    with model_server("chat", [status(401)] * 4) as model:
        report = inside.json("bench", file, *LOOPBACK_FLAGS, *model.flags)
        table = inside.succeeds("bench", file, *LOOPBACK_FLAGS, *model.flags)

    [site] = report["sites"]
    assert "127.0.0.1" in report["model"]
    assert (site["outcome"], site["tokens"]) == ("working", 0)
    assert f"The model failed: {site['model_failure']}" in table


def test_tokens_calls_and_stability_are_measured_for_a_site_that_moves(inside, serve, suite, tmp_path):
    first = serve(api)
    with model_server("chat", [says("Nothing to add.")]) as model:
        flags = (*LOOPBACK_FLAGS, *model.flags, "--no-harness")
        earlier = inside.json("bench", suite(weather=("open", first.url)), *flags)
    assert earlier["tiers"][0]["tokens"] == USAGE.total * len(model.heard) > 0
    search, listing, _ = tools = earlier["sites"][0]["tools"]
    assert [tool["name"] for tool in tools] == STATION_TOOLS
    listing["contract"], search["name"] = "another", "find_stations"
    (tmp_path / "earlier.json").write_text(json.dumps(earlier), encoding="utf-16")
    moved = serve(lambda asked: api(asked) if len(moved.asked) < len(first.asked) else forbidden(asked))

    done = inside("bench", suite(weather=("open", moved.url)), *LOOPBACK_FLAGS, "--against", tmp_path / "earlier.json")

    lines = [" ".join(line.split()) for line in done.out.splitlines()]
    assert lines[1].startswith("open 0 of 1 0 3 3 100% 2 ")
    assert lines[4:6] == ["tier kept contract changed lost new", "open 1 1 1 1"]
    assert "WRONG faulty get_station passed validation, and then gave BLOCKED" in lines[-1]
    assert lines[-1].endswith("Changed: list_stations. Lost: find_stations. New: search_stations.")
    assert done.status == 1
    assert "open sites lost or changed 2 tools" in done.err


def test_a_missing_file_points_to_the_bundled_suite(inside):
    assert "or `loopback`" in inside.fails("bench", "lopback")


def test_a_private_address_takes_the_flag(inside, serve, suite):
    site = serve(api)

    done = inside("bench", suite(private=("sandbox", site.url)))

    assert "--allow-private" in done.out
    assert (done.status, site.asked) == (1, [])


def test_a_site_whose_tools_are_published_in_the_store_is_left_alone(inside, site, shop, suite):
    inside.succeeds("publish", site)

    done = inside("bench", suite(shop=("sandbox", shop.url)), *LOOPBACK_FLAGS, "--out", inside.store)

    assert "has published tools in this store" in done.out
    assert (done.status, shop.asked) == (1, [])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "is no report of a suite"),
        ('{"format": "webmorph-tools", "version": 1}', "is no report of a suite"),
        ('{"format": "webmorph-bench", "version": 2}', "Upgrade WebMorph"),
        (
            '{"format": "webmorph-bench", "version": 1, "webmorph": "", "suite": "", "started": "2025-01-01T00:00:00Z",'
            '"tiers": [], "sites": []}',
            "has none of this suite's sites",
        ),
    ],
)
def test_a_wrong_earlier_report_is_refused_before_any_request(inside, serve, suite, tmp_path, text, words):
    site = serve(api)
    (earlier := tmp_path / "earlier.json").write_text(text)

    assert words in inside.fails("bench", suite(api=("open", site.url)), *LOOPBACK_FLAGS, "--against", earlier)
    assert site.asked == []


SITE = "sites:\n  - url: a.example\n    tier: open\n"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", 1, "has no sites"),
        ("sites:\n  - a.example", 2, "takes keys with values"),
        ("sites:\n  - url: a.example", 2, "has no `tier`"),
        (SITE.replace("open", "waled"), 3, "Do you mean `walled`?"),
        (SITE.replace("a.example", "https://me:secret@a.example/"), 2, "holds a password"),
        (SITE.replace("a.example", "file:///notes.txt"), 2, "not a web address"),
        (SITE + "  - {url: 'https://a.example/', tier: walled}", 4, "on line 2 too"),
        (SITE + "    max-pages: 5", 4, "Do you mean `max_pages`?"),
        (SITE + "    max_pages: 0", 4, "whole number above 0"),
        (SITE + "    delay: 1s", 4, "seconds from 0 to 60"),
        (SITE + "    allow_private: true", 4, "give --allow-private"),
        (SITE + "    post_search: true", 4, "give --post-search"),
        (SITE + "ignore-robots: true", 4, "give --ignore-robots"),
        (SITE + "    name: !!binary abc", 4, "A suite is plain data"),
    ],
)
def test_a_mistake_in_a_suite_is_named_with_its_line(suite, text, line, words):
    with pytest.raises(WebMorphError, match=f"^suite.yaml, line {line}: ") as raised:
        read_suite(suite(text))

    assert words in str(raised.value)


def test_a_suite_only_narrows_what_the_flags_allow(suite):
    greedy = SITE + "    max_pages: 900\n    delay: 0\n    include:\n"
    modest = "  - {url: b.example, tier: Guarded, name: 7, max_pages: 5, delay: 2.0, include: /a, exclude: [/a/b]}"
    allowed = Settings("https://a.example/", max_pages=50, delay=1, exclude=("/admin",))

    first, second = read_suite(suite(greedy + modest))

    assert first.narrowing(allowed) == allowed
    assert second[:3] == Site("7", "guarded", "https://b.example/")[:3]
    assert second.narrowing(allowed) == Settings(allowed.url, 5, 2, include=("/a",), exclude=("/admin", "/a/b"))


def test_the_example_of_public_sites_reads_and_has_every_tier():
    assert {site.tier for site in read_suite(Path(__file__).parents[2] / "docs/public-sites.yaml")} == set(TIERS)
