"""Finding a control again, and refusing one that has changed."""

import msgspec
import pytest

from tests.browser.test_scanner_support import scanning
from webmorph.events.browser import Fingerprint, Locator, Target


@pytest.fixture(scope="module")
def scanner():
    with scanning() as scanner:
        yield scanner


def form(fields='<input name="q">', button='<button id="go" data-is="button">Search</button>'):
    return f"<form>{fields}{button}</form>"


def test_locators_come_most_stable_first_and_each_finds_the_control(scanner):
    box = '<input data-testid="box" id="words" name="q" aria-label="Words" data-is="box">'

    target = scanner.only(form(box)).inputs[0].target

    assert [locator.by for locator in target.locators] == ["test_id", "id", "name", "role", "path"]
    assert target.fingerprint == Fingerprint("input", "textbox", "Words", ("q",))
    for locator in target.locators:
        assert scanner.locate(msgspec.structs.replace(target, locators=(locator,))) == "box"


@pytest.mark.parametrize("made", [":r3:", "«r1a»", "_r_5_", "mui-1234", "select-2-input", "widget42", "a8f3c9d2"])
def test_generated_ids_are_in_no_locator(scanner, made):
    target = scanner.only(f'<p id="{made}"><button id="{made}" class="{made}">Load more</button></p>').button

    assert [locator.by for locator in target.locators] == ["role", "path"]
    assert made not in target.locators[-1].value


def test_a_later_locator_serves_when_earlier_ones_find_none_or_several(scanner):
    target = scanner.only('<button data-testid="more" id="more">Load more</button>').button

    scanner.show('<button id="more">A</button><button id="more">B</button><p><button data-is="it">Load more</button>')

    assert scanner.locate(target) == "it"


@pytest.mark.parametrize(
    ("page", "detail"),
    [
        (form(button='<button id="go">Delete</button><button>Search</button>'), 'now labelled "Delete"'),
        (form(button='<input id="go" type="submit" value="Search">'), "now <input>"),
        (form('<input name="q"><input name="amount">'), "now has [amount, q]"),
    ],
)
def test_a_changed_control_is_refused_with_what_changed(scanner, page, detail):
    target = scanner.only(form()).button

    scanner.show(page)
    refusal = scanner.locate(target)

    assert refusal["error"] == "changed"
    assert detail in refusal["detail"]


def test_a_hidden_token_does_not_change_a_form(scanner):
    target = scanner.only(form()).button

    scanner.show(form('<input type="hidden" name="state"><input name="q" value="typed">'))

    assert scanner.locate(target) == "button"


def test_a_control_that_is_gone_or_hidden_is_missing(scanner):
    target = scanner.only(form()).button

    for page in ("<p>Moved</p>", f"<div hidden>{form()}</div>"):
        scanner.show(page)
        assert scanner.locate(target)["error"] == "missing"


def test_a_path_that_is_not_css_finds_nothing(scanner):
    assert scanner.locate(Target((Locator("path", "a >>> ]["),), Fingerprint("a", "link", "")))["error"] == "missing"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Load 20 more", "Load 7 more"),
        ("Show 12 more stories", "Show 1 more story"),
        ("Show more (1,200)", "Show more"),
    ],
)
def test_a_count_in_a_label_does_not_make_another_control(scanner, before, after):
    target = scanner.only(f"<button>{before}</button>").button

    scanner.show(f'<p><button data-is="more">{after}</button></p>')

    assert scanner.locate(target) == "more"


def test_a_number_that_names_a_thing_does_make_another_control(scanner):
    target = scanner.only('<button id="drop">Delete invoice 12</button>').button

    scanner.show('<button id="drop">Delete invoice 13</button>')

    assert scanner.locate(target)["error"] == "changed"


@pytest.mark.parametrize("kind", ["radio", "checkbox"])
def test_a_group_is_found_by_its_first_member(scanner, kind):
    boxes = (f'<label><input type="{kind}" name="genre" value="{x}" data-is="{x}">{x}</label>' for x in "ab")

    target = scanner.only("".join(boxes)).inputs[0].target

    assert target.locators[0] == Locator("name", "genre")
    assert scanner.locate(target) == "a"


def test_the_first_of_two_pagers_is_still_found_on_the_next_page(scanner):
    def page(previous):
        pagers = (f'<nav>{previous}<button class="next" data-is="{n}">Next page</button></nav>' for n in "12")
        return "<ul><li>Row</ul>".join(pagers)

    target = scanner.only(page("")).button

    scanner.show(page("<button>Previous page</button>"))

    assert scanner.locate(target) == "1"


@pytest.mark.parametrize(
    "holder", ['<div><template shadowrootmode="open">{}</template></div>', "<iframe srcdoc='{}'></iframe>"]
)
def test_every_locator_reaches_into_shadow_roots_and_frames(scanner, holder):
    boxes = (f'<input id="{x}" aria-label="Search {x}" data-is="{x}">' for x in ("maps", "books"))

    target = scanner.scan("".join(map(holder.format, boxes)))[1].inputs[0].target

    assert [locator.by for locator in target.locators] == ["id", "role", "path"]
    for locator in target.locators:
        assert scanner.locate(msgspec.structs.replace(target, locators=(locator,))) == "books"
