"""What is exported, and what is left out."""

import json
import re
from typing import Literal, get_args, get_origin

import msgspec
import pytest
from msgspec.structs import replace

from tests.support.server import bookshop, redirect
from tests.webmcp import lore, mirrored
from tests.webmcp.depot import route, tool, tools_on
from tests.webmcp.twins import chromium, in_page
from webmorph.events.extractor import Detail, Field, Records, Tokens
from webmorph.events.program import Browse, CallerUrl, Extract, Http, Route, UrlRule
from webmorph.events.upkeep import ToolFaltered
from webmorph.projections.health import FAILURES_TO_DEGRADE
from webmorph.projections.registry import Registry
from webmorph.runtime.log import fold
from webmorph.runtime.log.batch import Batch
from webmorph.runtime.log.store import Store
from webmorph.runtime.webmcp import coverage
from webmorph.runtime.webmcp.coverage import CHOICES, FIELDS, obstacle_to
from webmorph.runtime.webmcp.export import definitions_of

SHOP = "https://shop.example"
TITLE = Field("title", "h1")
ROWS = Records("li", (TITLE,))


def reason_for(*routes, languages=("en",)):
    return obstacle_to(tool("list", routes, {}), SHOP, languages)


def test_the_pages_patterns_and_limits_are_those_of_python():
    is_current = lore.FILE.read_text(encoding="utf-8") == lore.lore()

    assert is_current, "Run `python -m tests.webmcp.lore`. If the logic changed too, mirror it in runtime/webmcp/page."


def test_the_python_interpreter_has_not_changed_since_the_page_mirrored_it():
    if complaint := mirrored.complaint(json.loads(mirrored.FILE.read_bytes()), mirrored.digests()):
        pytest.fail(complaint, pytrace=False)


@pytest.fixture
def complaint_of(tmp_path):
    """Of a small interpreter, once its one other module has that source."""

    def digests(root, module, source):
        entry = f"from webmorph.{module} import refusal_in\nclass Interpreter: check = refusal_in"
        (root / "runtime/interpreter").mkdir(parents=True)
        (root / "runtime/interpreter/__init__.py").write_text(entry)
        (root / f"{module}.py").write_text(source)
        return mirrored.digests(root)

    recorded = digests(tmp_path / "old", "walls", "def refusal_in(page): return [f'No {page}.', 1000]")
    return lambda source, module="walls": mirrored.complaint(recorded, digests(tmp_path / "new", module, source))


def test_a_branch_that_python_gains_is_named_with_the_script_that_must_follow(complaint_of):
    complaint = complaint_of("def refusal_in(page): return is_teapot()\ndef is_teapot(): ...\ndef spare(): ...")

    assert re.findall(r"(?m)^  (\w+: .*)", complaint) == [
        "new: walls.is_teapot (see runtime/webmcp/page/reading/walls.js)",
        "changed: walls.refusal_in (see runtime/webmcp/page/reading/walls.js)",
    ]


def test_comments_types_layout_and_a_move_to_another_module_are_no_change(complaint_of):
    source = """
# Explained.
def refusal_in(
    page: str,
) -> list:
    "Described."
    return [
        ("No " f"{page}."),  # Remarked on.
        1_000,
    ]
"""

    assert complaint_of(source, module="refusals") == ""


def test_the_page_takes_just_the_fields_and_choices_that_are_let_through():
    source = (lore.FOLDER / "definitions.js").read_text(encoding="utf-8")
    records = dict(re.findall(r"(?ms)^const (\w+) = record\(\{(.*?)\}\);$", source))

    for kind, names in FIELDS.items():
        record = records[kind.__name__[0].lower() + kind.__name__[1:]]
        # A long record has a line for each key, and a short one stands on one line.
        keys = set(re.findall(r"(?m)^  (\w+)" if "\n" in record else r"(\w+):", record))
        assert keys == names | ({"type"} if kind.__struct_config__.tag else set()), kind
        for name in names & CHOICES.keys():
            [choices] = re.findall(rf"\b{name}: (?:optional\()?oneOf\((.*?)\)", record)
            assert set(json.loads(f"[{choices}]")) == CHOICES[name]


def test_every_field_that_chooses_has_its_choices_listed():
    fields = [field for kind, names in FIELDS.items() for field in msgspec.structs.fields(kind) if field.name in names]
    choosing = [field for field in fields if get_origin(field.type) is Literal]

    assert {field.name for field in choosing} == set(CHOICES)
    assert all(CHOICES[field.name] <= set(get_args(field.type)) for field in choosing)


def test_a_field_that_the_page_does_not_know_keeps_a_tool_out_only_if_it_is_used(monkeypatch):
    monkeypatch.setitem(coverage.FIELDS, Field, FIELDS[Field] - {"prefix"})

    assert reason_for(route(SHOP, ROWS)) is None
    assert "`prefix`" in reason_for(route(SHOP, Records("li", (replace(TITLE, prefix="By "),))))


@pytest.mark.parametrize(
    ("left_out", "why"),
    [
        (Route((Browse("page", SHOP), Extract("result", "page", ROWS))), "browser"),
        (Route((Http("page", SHOP, credential="key"), Extract("result", "page", ROWS))), "key"),
        (Route((Extract("form", "page", Tokens(("csrf",))), *route(SHOP, ROWS).steps)), "session"),
        (Route((Http("first", SHOP), *route(SHOP, ROWS).steps)), "session"),
        (route(SHOP, ROWS, resuming="resubmit"), "session"),
        (route(SHOP, ROWS, resuming="walk"), "no address"),
        (route(SHOP, replace(ROWS, syntax="feed")), "feed"),
        (route(SHOP, replace(ROWS, fields=(replace(TITLE, type="colour"),))), "`colour`"),
        (route("https://api.shop.example/", ROWS), "https://api.shop.example"),
        (route(CallerUrl("url", UrlRule((SHOP,)), "https://api.shop.example/{}"), ROWS), "another origin"),
        (route(SHOP, Detail((replace(TITLE, embedded=True),), "main", "main")), "embeds"),
    ],
)
def test_one_route_that_a_page_cannot_run_leaves_its_tool_out(left_out, why):
    assert why in reason_for(left_out, route(SHOP, ROWS))


def test_an_action_and_a_schema_that_the_page_cannot_check_are_left_out():
    search = tools_on(SHOP)["search"]
    tools = [replace(search, effect="write"), replace(search, input_schema=search.input_schema | {"anyOf": []})]

    reasons = [each.reason for each in definitions_of(SHOP, tools).left_out]

    assert reasons == ["it changes the site", "it uses `anyOf`, which a page cannot run"]


def test_a_table_is_left_out_where_the_page_cannot_spell_its_headings():
    table = route(SHOP, replace(ROWS, columns=("name",)))

    assert reason_for(table, languages=["", "ru", "vi"]) is None
    assert "headings" in reason_for(table, languages=["en", "ja"])


def test_a_detail_is_kept_without_its_embedded_fields_unless_they_are_what_proves_it():
    fields = (TITLE, Field("price", "b"), Field("image", "/image", embedded=True))
    kept, lost = (
        tool(name, (route(SHOP, Detail(fields, "main", "main", expected=expected)),), {})
        for name, expected in (("kept", ("price", "image")), ("lost", ("image",)))
    )

    definitions = definitions_of(SHOP, [kept, lost])

    [only] = definitions.tools
    assert [each.name for each in definitions.left_out] == ["kept.image", "lost"]
    assert "image" not in only.output_schema["properties"]
    assert only.description.endswith("Here it gives no image.")


def test_a_description_sends_no_agent_to_a_tool_that_is_left_out():
    advice = " Pass an item's `url` to get to read it in full."
    tools = tools_on(SHOP)
    search = replace(tools["search"], description=f"Searches.{advice}")

    assert definitions_of(SHOP, [search, tools["get"]]).tools[0].description == f"Searches.{advice}"
    assert definitions_of(SHOP, [search, replace(tools["get"], effect="write")]).tools[0].description == "Searches."


def degrade(name, store, url):
    with store.open(store.find(url)) as log:
        version = fold(Registry(), log.read()).find(name).current.tool.version
        log.append(Batch([ToolFaltered(version=version, cause="It broke.")] * FAILURES_TO_DEGRADE, "server"))


def test_a_discovered_site_gets_a_script_for_the_origin_that_its_visitors_are_sent_to(inside, serve, tmp_path):
    site = serve(bookshop)
    typed = serve(lambda asked: redirect(site.origin + asked.target, 301))
    allowed = ("--allow-private", "--allow-host", site.origin)
    inside.succeeds("run", typed.url, *allowed, "--no-model", "--delay", 0, "--max-pages", 8)
    degrade("get_book", Store(inside.store), typed.url)

    done = inside("export", typed.url, "--format", "webmcp", "--to", tmp_path / "static")

    definitions = json.loads((tmp_path / "static/webmorph-webmcp.json").read_text())
    assert (definitions["format"], definitions["version"], definitions["url"]) == ("webmorph-webmcp", 1, site.url)
    assert {each["name"] for each in definitions["tools"]} == {"search_books", "list_books", "get_book"}
    assert "leaves out read_page: " in done.err
    assert re.findall(r"\w+ is degraded.*repair", done.err) == ["get_book is degraded. It broke. Run `webmorph repair"]
    with chromium() as browser:
        page = browser.new_page()
        page.goto(site.url)
        page.add_script_tag(path=tmp_path / "static/webmorph-webmcp.js")
        [hit] = in_page(page, "search_books", {"query": "harbour", "limit": 1})["items"]
        assert in_page(page, "list_books", {})["items"]
        assert in_page(page, "get_book", {"url": hit["url"]})["price"] == hit["price"] > 0
