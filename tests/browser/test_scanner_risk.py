"""Discovery operates whatever the scanner says reads, so nothing may be said to read that does not."""

import pytest

from tests.browser.test_scanner_support import scanning


@pytest.fixture(scope="module")
def scanner():
    with scanning() as scanner:
        yield scanner


@pytest.mark.parametrize(
    ("label", "risk"),
    [
        ("Search payments", "read"),
        ("View claim record", "read"),
        ("Find an employee by name or email", "read"),
        ("Find by name and order number", "read"),
        ("Apply filters", "read"),
        ("Look up postcode", "read"),
        ("Authorise payment", "sensitive"),
        ("Check out", "sensitive"),
        ("View and pay", "sensitive"),
        ("Show password", "sensitive"),
        ("Yes, delete it", "destructive"),
        ("Close my account", "destructive"),
        ("Search to delete", "destructive"),
        ("Save search", "write"),
        ("Find or create", "write"),
        ("Find and frobnicate", "write"),
        ("Showcase this", "write"),
        ("Load funds", "write"),
        ("Frobnicate", "write"),
    ],
)
def test_risk_follows_the_leading_verb_and_whole_words(scanner, label, risk):
    widgets = scanner.scan(f"""
        <button aria-label="{label}" title="For staff">*</button>
        <form><label>Reference <input name="r"></label><button>{label}</button></form>""")

    assert [widget.risk for widget in widgets] == [risk, risk]


@pytest.mark.parametrize(
    "html",
    [
        '<input type="search">',
        '<input placeholder="Start typing to search">',
        '<input placeholder="Search by title or comment">',
        '<input placeholder="Filter packages">',
        '<input aria-label="Search" autocomplete="new-password">',
        '<header><input role="combobox" placeholder="City or postcode"></header>',
        '<div><input placeholder="Title"><button>Search</button></div>',
        '<div class="search-wrap"><input placeholder="What do you need?"></div>',
        '<form><input name="q"></form>',
        '<form><input name="q"><button>Start search</button></form>',
        '<form><input name="q"><button>Submit your search query</button></form>',
        '<form method="post"><input type="search" name="words"><input type="submit"></form>',
        '<form action="/book/search"><input name="t" aria-label="Book title"><button>Keresés</button></form>',
        '<form><input name="q"><select name="c"><option>All<option>Toys</select><button>Go</button></form>',
        '<form><input type="email" aria-label="Email"><button>Find employee</button></form>',
        '<form><select name="sort"><option>Name<option>Price</select><button>Apply</button></form>',
        '<select name="orderBy"><option>Name<option>Price</select>',
        "<select><option>All brands<option>Acme</select>",
        "<label>Order <select><option>Newest<option>Oldest</select></label>",
        "<label>Category <select><option>Toys<option>Games</select></label>",
        '<select aria-label="Filter by account"><option>One<option>Two</select>',
        '<aside class="filters"><label><input type="checkbox">Vegan</label></aside>',
        """<fieldset><legend>Genre</legend><label><input type="radio" name="g" value="a">Crime</label>
           <label><input type="radio" name="g" value="b">Verse</label></fieldset>""",
    ],
)
def test_searches_filters_and_sorts_read(scanner, html):
    assert scanner.only(html).risk == "read"


@pytest.mark.parametrize(
    "html",
    [
        '<form action="/items/delete"><input name="q"><button>Go</button></form>',
        '<form><input name="q"><input type="hidden" name="do" value="subscribe"></form>',
        '<form><input name="q"><button hidden>Delete all</button><button>Search</button></form>',
        '<form><input name="q"><button formaction="/purge">Go</button></form>',
        '<form><input type="search" name="who"><button>Nominate</button></form>',
        '<form><input type="search" name="town"><input aria-label="Your name"><button>Submit</button></form>',
        '<form method="post"><input type="email" aria-label="Email"><button>Find my account</button></form>',
        '<form role="search"><input name="q"><input type="file"><button>Search</button></form>',
        '<form><input aria-label="Voucher" name="v"><button>Apply</button></form>',
        '<form><input aria-label="Name" name="n"><button>Next</button></form>',
        '<input type="search" placeholder="Search people to invite">',
        '<input role="combobox" aria-label="Assignee">',
        '<select aria-label="Role"><option>Reader<option>Admin</select>',
        '<select aria-label="Bulk"><option>All<option>Delete selected</select>',
        '<div><select aria-label="Category"><option>Toys<option>Games</select><button>Save</button></div>',
        '<section><h2>Settings</h2><select aria-label="Sort by"><option>Name<option>Age</select></section>',
        '<label><input type="checkbox">Show my address</label>',
        '<label><input type="checkbox">Email notifications</label>',
        '<form class="saved-search" method="post"><input aria-label="Name"><button>OK</button></form>',
        '<input type="search" aria-label="Name this search">',
        '<label><input type="checkbox">Hide from search engines</label>',
        '<label><input type="checkbox">Include gift wrap</label>',
        '<label><input type="checkbox">Show email</label>',
        '<select aria-label="Who can comment"><option>Any user<option>Friends</select>',
        '<div><ul><li><input type="radio"><li><input type="radio"></ul><button>Next</button><button>Save</button>',
        '<button aria-label="View">Delete</button>',
        '<a data-method="delete" href="#">Show more</a><button>Save</button>',
        '<div><input aria-label="Street"><button aria-label="Next" title="Step 2">Next</button></div>',
    ],
)
def test_what_may_change_something_does_not_read(scanner, html):
    risks = {widget.risk for widget in scanner.scan(html)}

    assert risks
    assert "read" not in risks


@pytest.mark.parametrize(
    "secret", ['type="password"', 'name="user_pwd"', 'aria-label="Card number"', 'autocomplete="one-time-code"']
)
def test_a_password_like_field_is_never_an_input(scanner, secret):
    form = scanner.only(f'<form><input name="q"><input {secret}><button>Search</button></form><input {secret}>')

    assert ([field.name for field in form.inputs], form.risk) == (["query"], "sensitive")
    assert list(form.schema["properties"]) == ["query"]


@pytest.mark.parametrize(
    "banner",
    [
        '<div id="cookie-banner">{}</div>',
        '<div role="dialog"><p>We use cookies.</p>{}</div>',
        '<div style="position: fixed; bottom: 0"><p>We value your privacy.</p><div>{}</div></div>',
        "<section><p>This site sets cookies.</p><div>{}</div></section>",
    ],
)
def test_nothing_in_a_consent_banner_reads_and_the_page_behind_it_still_does(scanner, banner):
    controls = '<button>Got it</button><button>Show more</button><label><input type="checkbox">Only essential</label>'

    search, *answers = scanner.scan(f'<main aria-hidden="true"><input type="search"></main>{banner.format(controls)}')

    assert search.risk == "read"
    assert [(answer.purpose, answer.risk) for answer in answers] == [("consent", "write")] * 3


def test_a_page_about_cookies_is_no_consent_banner(scanner):
    widgets = scanner.scan("""
        <body class="has-consent"><div class="cookies"><h1>Cookie recipes</h1>
        <form role="search"><input name="q"><button>OK</button></form><button>Load more</button></div>""")

    assert [widget.purpose for widget in widgets] == ["search", "more"]


@pytest.mark.parametrize(
    ("panel", "button", "is_search"), [("search", "Clear", True), ("save-search", "", False), ("search", "Save", False)]
)
def test_the_box_for_a_name_searches_in_a_search_panel_that_does_nothing_else(scanner, panel, button, is_search):
    boxes = "".join(f"<p><label>{name} <input></label></p>" for name in ("Size", "Date", "Name"))
    widgets = scanner.scan(f'<div id="{panel}"><div>{boxes}<p>Or</p><input><button>{button}</button></div></div>')

    assert [widget.description for widget in widgets if widget.purpose == "search"] == ["Name"] * is_search
