"""What the scanner finds in a page."""

import pytest

from tests.browser.test_scanner_support import scanning
from tests.support.server import serving
from webmorph.events.outline import Option


@pytest.fixture(scope="module")
def scanner():
    with scanning() as scanner:
        yield scanner


SEARCH = '<form role="search"><input name="q" aria-label="Words"><button>Search</button></form>'


def kinds(widgets):
    return [(widget.kind, widget.purpose) for widget in widgets]


def names(widgets):
    return [widget.name for widget in widgets]


def test_a_form_becomes_a_schema_with_its_search_box_first(scanner):
    form = scanner.only("""
        <form aria-label="Search books" aria-describedby="about"><p id="about">Finds books in stock.</p>
          <label>Genre
            <select name="g"><option value="">Any<option value="7">Crime<option disabled>Gone</select></label>
          <label for="q">Words</label><input id="q" name="q" required minlength="2" maxlength="80">
          <fieldset><legend>Binding</legend>
            <label><input type="radio" name="b" value="hard">Hardback</label>
            <label><input type="radio" name="b" value="soft">Paperback</label></fieldset>
          <div role="group" aria-label="Languages">
            <label><input type="checkbox" name="l" value="en">English</label>
            <label><input type="checkbox" name="l" value="fr">French</label></div>
          <label><input type="checkbox" name="s">In stock</label>
          <label>Pages <input type="number" name="p" min="1" max="900"></label>
          <label>Price <input type="number" name="c" step="0.01"></label>
          <label>Since <input type="date" name="d"></label>
          <label>Shelf <input name="h" pattern="[A-Z]+"></label>
          <input type="hidden" name="csrf" value="x"><input name="old" disabled>
          <button>Search</button></form>""")

    assert (form.kind, form.purpose, form.name, form.risk) == ("form", "search", "search_books", "read")
    assert form.description == "Finds books in stock."
    assert form.schema == {
        "type": "object",
        "properties": {
            "query": {"type": "string", "minLength": 2, "maxLength": 80, "description": "Words"},
            "genre": {"type": "string", "enum": ["7"], "description": "Genre"},
            "binding": {"type": "string", "enum": ["hard", "soft"], "description": "Binding"},
            "languages": {
                "type": "array",
                "items": {"type": "string", "enum": ["en", "fr"]},
                "description": "Languages",
            },
            "in_stock": {"type": "boolean", "description": "In stock"},
            "pages": {"type": "integer", "minimum": 1, "maximum": 900, "description": "Pages"},
            "price": {"type": "number", "description": "Price"},
            "since": {"type": "string", "pattern": r"^\d{4}-\d{2}-\d{2}$", "description": "Since"},
            "shelf": {"type": "string", "pattern": "^(?:[A-Z]+)$", "description": "Shelf"},
        },
        "required": ["query"],
    }
    assert [field.name for field in form.inputs] == list(form.schema["properties"])
    assert [field.type for field in form.inputs[:4]] == ["search", "select", "radio", "checkbox"]
    assert form.inputs[1].options == (Option("", "Any"), Option("7", "Crime"))
    assert 'aria-label="Search books"' in form.evidence


def test_widgets_come_in_document_order_and_alike_on_every_run(scanner):
    page = f"""
        <header><button aria-haspopup="dialog">Search the manual <kbd>⌘K</kbd></button></header>{SEARCH}
        <div><input placeholder="Find a shop"><button>Go</button></div>
        <select aria-label="Sort by"><option>Name<option>Price</select><button>Load more</button>"""

    widgets = scanner.scan(page)

    assert kinds(widgets) == [
        ("search_dialog", "search"),
        ("form", "search"),
        ("search_box", "search"),
        ("menu", "filter"),
        ("button", "more"),
    ]
    assert (widgets[0].inputs, widgets[2].button.fingerprint.name) == ((), "Go")
    assert scanner.scan() == scanner.scan(page) == widgets


def test_names_are_distinct_snake_case_ascii(scanner):
    widgets = scanner.scan("""
        <button>View café menu</button><button>Load 20 more</button>
        <form action="/a"><input type="search" name="q"><button>検索</button></form>
        <form action="/b"><input type="search" name="q"><button>検索</button></form>
        <button>View the complete and unabridged history of this record</button>""")

    assert names(widgets) == [
        "view_cafe_menu",
        "load_more",
        "search",
        "search_2",
        "view_the_complete_and_unabridged_history",
    ]


def test_what_says_too_little_of_itself_is_left_out(scanner):
    assert scanner.scan("<form><input></form><input><button>Thing</button><button></button><select></select>") == []


def test_forms_count_from_half_and_bare_buttons_from_seven_tenths(scanner):
    widgets = scanner.scan("""
        <form><label>Colour <input name="c"></label></form>
        <button aria-label="Twiddle">T</button><button>View claims</button>""")

    assert [(widget.kind, widget.confidence) for widget in widgets] == [("form", 0.5), ("button", 0.7)]


@pytest.mark.parametrize(
    "row",
    [
        '<div><button aria-label="{n} replies" title="Opens the thread">{n} replies</button></div>',
        "<div><button>Show {n} more replies</button></div>",
        "<li><button>View {name}</button></li>",
        '<div class="card"><button>Remove {name}</button></div>',
        '<li><form method="post"><input type="hidden" name="id" value="{n}"><button>Add to cart</button></form></li>',
        '<li><label><input type="checkbox">{name}</label></li>',
    ],
)
def test_a_control_on_every_row_is_noise(scanner, row):
    rows = "".join(row.format(n=n, name=chr(97 + n % 26) + chr(97 + n // 26) + "x") for n in range(240))

    assert names(scanner.scan(f"<ul>{rows}</ul><button>Load more</button>")) == ["load_more"]


def test_a_pager_above_and_below_a_list_counts_once(scanner):
    pager = '<nav class="pagination"><ul><li><button>1</button><li><button>Next</button></ul></nav>'

    assert kinds(scanner.scan(f"{pager}<ul><li>One<li>Two</ul>{pager}")) == [("button", "next")]


@pytest.mark.parametrize(
    ("html", "purpose"),
    [
        ("<button>Show 20 more results</button>", "more"),
        ("<a>Load more</a>", "more"),
        ('<div onclick="more()">Mehr laden</div>', "more"),
        ('<form><input type="hidden" name="page" value="2"><button>Load more</button></form>', "more"),
        ('<button aria-label="Go to next page"><svg width="9" height="9"></svg></button>', "next"),
        ('<button><img alt="Next page" width="9" height="9"></button>', "next"),
        ('<a href="#">Next »</a>', "next"),
        ('<div class="pager"><a href="javascript:void(0)">›</a></div>', "next"),
    ],
)
def test_buttons_that_page_a_list_read(scanner, html, purpose):
    widget = scanner.only(html)

    assert (widget.purpose, widget.risk) == (purpose, "read")


def test_what_is_not_rendered_or_is_a_link_is_skipped(scanner):
    assert not scanner.scan(f"""
        <div hidden>{SEARCH}</div><div style="visibility: hidden">{SEARCH}</div><dialog>{SEARCH}</dialog>
        <details>{SEARCH}</details><template>{SEARCH}</template><iframe hidden srcdoc='{SEARCH}'></iframe>
        <input type="search" style="position: absolute; left: -9999px">
        <button disabled>Next page</button><a href="?page=2">Next page</a><a href="#/2">Next page</a>""")


def test_a_checkbox_that_is_drawn_by_its_label_is_found(scanner):
    assert scanner.only('<label><input type="checkbox" hidden>In stock</label>').name == "in_stock"


def test_open_shadow_roots_and_frames_of_the_same_origin_are_walked(scanner):
    with serving(lambda _: '<input type="search" aria-label="Search elsewhere">') as other:
        page = f"""
            <div><template shadowrootmode="open"><b id="l">Search parts</b><input aria-labelledby="l"></template></div>
            <div><template shadowrootmode="closed"><input aria-label="Search secrets"></template></div>
            <iframe src="/frame"></iframe><iframe src="{other.url}"></iframe><button>Load more</button>"""
        with serving(lambda asked: SEARCH if asked.path == "/frame" else page) as site:
            scanner.page.goto(site.url)

    assert names(scanner.scan()) == ["search_parts", "search", "load_more"]


def test_controls_named_like_properties_break_nothing(scanner):
    properties = """method action elements id name length parentElement parentNode children childNodes localName
        nodeType matches getAttribute querySelector querySelectorAll shadowRoot contentDocument getRootNode host"""
    inputs = "".join(f'<input type="hidden" name="{name}"><img name="{name}">' for name in properties.split())

    form = scanner.only(
        f'<form name="modelContext">{inputs}<input name="q" data-is="box"><button>Search</button></form>'
    )

    assert (form.purpose, form.risk) == ("search", "read")
    assert form.inputs[0].target.locators[-1].by == "path"
    assert scanner.locate(form.inputs[0].target) == "box"
    scanner.page.goto("about:blank")


def test_one_bad_form_does_not_cost_the_page_its_others(scanner):
    scanner.show(f'<form><input name="x" aria-label="Find parts"><button>Find</button></form>{SEARCH}')
    scanner.page.evaluate("""() => {
        Object.setPrototypeOf(document.forms[0], Object.create(HTMLFormElement.prototype, {
            elements: {get() { throw new Error("broken"); }}}));
    }""")

    assert names(scanner.scan()) == ["search"]


def test_a_huge_page_gives_a_bounded_answer_that_keeps_both_its_ends(scanner):
    options = "".join(f"<option>{n}" for n in range(2000))
    words = [f"{chr(97 + n % 26)}{chr(97 + n // 26)}x" for n in range(200)]
    orders = "".join(f"<button>View {word}</button>" for word in words)
    rows = "<p><button>Like</button></p>" * 5000

    widgets = scanner.scan(f'{SEARCH}<select name="year">{options}</select>{orders}{rows}<button>Load more</button>')

    assert len(widgets) == 60
    assert len(widgets[1].inputs[0].options) == 300
    assert (widgets[0].purpose, widgets[-1].purpose) == ("search", "more")


def test_no_lone_surrogate_leaves_the_page(scanner):
    scanner.show(
        f'<input type="search" aria-label="{"x" * 119}😀"><select name="sort"><option>a<option>b<option></select>'
    )
    scanner.page.evaluate(r"""() => {
        const menu = document.querySelector("select");
        menu.id = menu.title = menu.options[0].label = menu.options[2].value = "\ud800";
    }""")

    box, menu = scanner.scan()

    assert box.description.endswith("x\ufffd")
    assert menu.inputs[0].options == (Option("a", "\ufffd"), Option("b", "b"))


def test_declared_tools_keep_their_own_words_and_read_only_if_they_say_so(scanner):
    page = """
        <form toolname="find_flights" tooldescription="Finds flights by city.">
          <input name="city" toolparamdescription="Where to fly."><button>Search</button></form>"""
    schema = {"type": "object", "properties": {"id": {"type": "integer"}}}
    with serving(lambda _: page) as site:
        scanner.page.goto(site.url)
    scanner.page.evaluate(
        """async inputSchema => {
            const tool = {description: "About a seat.", inputSchema, execute() {}};
            await document.modelContext.registerTool({...tool, name: "view_seat"});
            await document.modelContext.registerTool({...tool, name: "getSeat", annotations: {readOnlyHint: true}});
        }""",
        schema,
    )

    form, reading, unmarked = scanner.scan()

    assert (form.kind, form.name, form.description) == ("form", "find_flights", "Finds flights by city.")
    assert form.schema["properties"] == {"city": {"type": "string", "description": "Where to fly."}}
    assert (reading.kind, reading.name, reading.risk) == ("declared", "getSeat", "read")
    assert (reading.description, reading.schema) == ("About a seat.", schema)
    assert (unmarked.name, unmarked.risk) == ("view_seat", "write")
    scanner.page.goto("about:blank")
