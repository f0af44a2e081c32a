"""What the scanner takes for a link, though it is none."""

import pytest

from tests.browser.test_scanner_support import scanning
from webmorph.runtime.browser.scripts import bundle

DISHES = ("Soup", "Stew", "Pie", "Tart", "Flan")


@pytest.fixture(scope="module")
def routes_in():
    with scanning() as scanner:

        def routes_in(html):
            scanner.show(html)
            widgets = scanner.page.evaluate(f"() => {bundle('routes.js')}.routes()")
            return [widget["description"] for widget in widgets]

        yield routes_in


def rows(markup):
    return f"<ul>{''.join(markup.format(dish) for dish in DISHES)}</ul>"


@pytest.mark.parametrize(
    "row",
    [
        '<li onclick="show(1)">{}',
        '<li role="link">{}',
        '<li tabindex="0">{}',
        '<li style="cursor: pointer"><b>{}</b>',
        "<li>{} <button>View</button>",
    ],
)
def test_the_first_middle_and_last_clickable_rows_are_reported(routes_in, row):
    assert [text.split()[0] for text in routes_in(rows(row))] == ["Soup", "Pie", "Flan"]


@pytest.mark.parametrize(
    "row",
    [
        "<li>{}",
        '<li onclick="show(1)"><a href="/dish">{}</a>',
        '<li onclick="deleteDish(1)">{}',
        '<li onclick="show(1)">Buy {}',
        '<li onclick="show(1)" aria-pressed="false">{}',
        '<li onclick="show(1)"><input type="checkbox">{}',
        "<li>{} <button>Cook</button>",
        '<li>{} <span onclick="go(1)">Vote</span>',
        '<li>{} <span class="icon-trash" onclick="go(1)">x</span>',
        '<li>{} <span role="button">Cook</span>',
        '<li>{} <span onclick="go(1)">Cook</span>',
    ],
)
def test_rows_that_are_links_or_may_act_are_not(routes_in, row):
    assert routes_in(rows(row)) == []


def test_a_menu_gives_its_harmless_entries_unless_it_is_made_of_links(routes_in):
    labels = ("Recipes", "Chefs", "Log out", "Subscribe", "Search", "Download list", "2")
    entries = "".join(f"<button>{label}</button>" for label in labels)
    links = "".join(f'<a href="/{dish}">{dish}</a>' for dish in DISHES)

    assert routes_in(f"<nav>{entries}</nav>") == ["Recipes", "Chefs"]
    assert routes_in(f"<nav>{links}<button>Dark</button><button>Light</button></nav>") == []
    assert routes_in("<nav><button>Search</button><button>Help</button></nav>") == []
    assert routes_in(f'<div id="cookie-banner"><nav>{entries}</nav></div>') == []
