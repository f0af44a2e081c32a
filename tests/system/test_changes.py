"""What differs between two editions of a tool, and which differences a caller would feel."""

import pytest
from msgspec.structs import replace

from webmorph.events.extractor import Field, Records
from webmorph.events.program import CallerUrl, Extract, Http, Program, Route, UrlRule
from webmorph.events.tool import Tool
from webmorph.projections.changes import Change, tool_changes
from webmorph.runtime.cli.changes import say_changes

TEXT = {"type": "string"}
TITLE, PRICE = Field("title", "h2"), Field("price", ".price")


def thing(required=(), **properties):
    return {"type": "object", "properties": properties, "required": list(required)}


def tool(inputs=None, item=None, fields=(TITLE,), url="https://shop.example/books"):
    output = thing(items={"type": "array", "items": item or thing()})
    route = Route((Http("page", url), Extract("result", "page", Records("li", fields))))
    return Tool(
        "list_books", "Lists books.", "http", "read", inputs or thing(), output, Program((route,)), 30, (), (), 0
    )


def found(before, after):
    return [(each.part, each.kind, each.place, each.breaks) for each in tool_changes(before, after)]


def test_rank_and_evidence_are_no_change():
    assert tool_changes(tool(), replace(tool(), rank=3, evidence=(7,))) == []


@pytest.mark.parametrize(
    ("wide", "narrow", "place"),
    [
        ({"enum": ["a", "b"]}, {"enum": ["a"]}, "x.enum"),
        (TEXT, TEXT | {"enum": ["a"]}, "x.enum"),
        ({"type": ["string", "null"]}, TEXT, "x.type"),
        ({"type": "number"}, {"type": "integer"}, "x.type"),
        ({"maxLength": 9}, {"maxLength": 5}, "x.maxLength"),
        ({"minimum": 0}, {"minimum": 1}, "x.minimum"),
        ({"items": {"enum": ["a", "b"]}}, {"items": {"enum": ["b"]}}, "x[].enum"),
    ],
)
def test_an_input_breaks_by_allowing_less_and_an_output_by_allowing_more(wide, narrow, place):
    def breaks(side, before, after):
        (change,) = tool_changes(tool(**{side: thing(x=before)}), tool(**{side: thing(x=after)}))
        assert change.place.removeprefix("items[].") == place
        return change.breaks

    assert [breaks("inputs", wide, narrow), breaks("inputs", narrow, wide)] == [True, False]
    assert [breaks("item", wide, narrow), breaks("item", narrow, wide)] == [False, True]


def test_an_input_breaks_by_going_or_by_becoming_required():
    before = tool(thing(["freed"], gone=TEXT, bound=TEXT, freed=TEXT))
    after = tool(thing(["bound", "needed"], bound=TEXT, freed=TEXT, offered=TEXT, needed=TEXT))

    assert found(before, after) == [
        ("input", "removed", "gone", True),
        ("input", "changed", "bound.required", True),
        ("input", "changed", "freed.required", False),
        ("input", "added", "offered", False),
        ("input", "added", "needed", True),
    ]


def test_a_field_breaks_by_going_or_by_no_longer_being_promised():
    before, after = tool(item=thing(["title"], title=TEXT, gone=TEXT)), tool(item=thing(title=TEXT, new=TEXT))

    assert found(before, after) == [
        ("output", "changed", "items[].title.required", True),
        ("output", "removed", "items[].gone", True),
        ("output", "added", "items[].new", False),
    ]


def test_a_program_is_compared_by_the_names_of_its_steps_and_fields():
    after = tool(fields=(PRICE, replace(TITLE, selector="h3")), url="https://shop.example/shelf")

    assert tool_changes(tool(), after) == [
        Change("program", "steps[page].url", "https://shop.example/books", "https://shop.example/shelf"),
        Change("program", "steps[result].extractor.fields[title].selector", "h2", "h3"),
        Change("program", "steps[result].extractor.fields[price]", None, {"name": "price", "selector": ".price"}),
    ]


def test_a_program_breaks_only_by_refusing_urls_that_it_took():
    one, two = (tool(url=CallerUrl("url", UrlRule(templates))) for templates in [("/a/{}",), ("/a/{}", "/b/{}")])

    assert [change.breaks for change in (*tool_changes(one, two), *tool_changes(two, one))] == [False, True]


def test_wording_comes_last_and_never_breaks_but_a_new_name_or_need_does():
    before = tool(thing(x=TEXT | {"description": "Old."}))
    after = replace(tool(thing(x=TEXT | {"description": "New."})), name="list_novels", preconditions=("A key.",))

    assert found(before, replace(after, timeout=9)) == [
        ("tool", "changed", "name", True),
        ("tool", "changed", "preconditions", True),
        ("tool", "changed", "timeout", False),
        ("wording", "changed", "input.x.description", False),
    ]


def test_the_terminal_shows_where_long_values_part_and_keeps_them_text(capsys):
    many, same = [f"value {number}" for number in range(30)], "word " * 60
    say_changes(
        [
            Change("input", "genre.enum", many, [*many[1:], "new"], breaks=True),
            Change("wording", "description", f"{same}old", f"{same}\x9bnew"),
            Change("program", "selector", "h2", "h3"),
        ]
    )

    assert capsys.readouterr().out.splitlines() == [
        '~ input genre.enum: lost ["value 0"]; gained ["new"]  (breaks callers)',
        "~ wording description",
        f'    was …{"word " * 6}old"',
        f'    now …{"word " * 6}\\u009bnew"',
        '~ program selector: "h2" -> "h3"',
    ]
