import pytest

from tests.pages.markup import NAMES, SITE, page
from webmorph.events.errors import CallError
from webmorph.projections.page.extract import extract_detail
from webmorph.projections.page.markup.furniture import read
from webmorph.projections.page.markup.markdown import to_markdown
from webmorph.projections.page.things.detail import learn_detail


def thing(n, facts="<tr><th>Maker<td>Works {n}<tr><th>Height<td>{n}0 cm", text=None):
    name = NAMES[n - 1]
    text = text or f"<p>The {name} was made to last for many a long year.</p><p>It is mended by owner {n} alone.</p>"
    return page(
        f"""<div class="top"><h1>The shop</h1><a href="/">Home</a></div>
        <div class="thing"><h2>{name}</h2><span class="price">€{n}9.00</span><table>{facts.format(n=n)}</table>
        <div class="story">{text}<span class="tools"><a href="/print/{n}">Print this</a></span></div>
        <p>Every order ships within three days, and may be returned within thirty.</p></div>
        <div class="related"><a href="/things/9">Another thing altogether</a> <span class="price">€1.00</span></div>
        <footer>Last updated on {n} May 2024</footer>""",
        url=f"{SITE}/things/{n}",
    )


def learnt(missing=None):
    return learn_detail([thing(n) for n in (1, 2, 3)], [{"title": name} for name in NAMES[:3]], missing)


def code_of(unknown, detail):
    with pytest.raises(CallError) as raised:
        extract_detail(unknown, detail)
    return raised.value.failure.code


def test_comparing_three_pages_teaches_how_to_read_a_fourth():
    assert extract_detail(thing(4), learnt()) == {
        "title": "Tin lantern",
        "url": f"{SITE}/things/4",
        "price": 49,
        "currency": "EUR",
        "last_updated": "2024-05-04",
        "maker": "Works 4",
        "height_cm": 40,
        "content": "The Tin lantern was made to last for many a long year.\n\nIt is mended by owner 4 alone.",
    }


def test_labelled_values_follow_their_labels_when_rows_move_or_go():
    result = extract_detail(thing(4, facts="<tr><th>Colour<td>Red<tr><th>Height<td>7 cm"), learnt())

    assert (result["maker"], result["height_cm"]) == (None, 7)


def test_a_page_in_another_layout_is_an_error_and_not_a_result_full_of_nulls():
    assert code_of(page("<h1>The shop</h1><h2>Tin lantern</h2><p>All is new.</p>"), learnt()) == "SITE_CHANGED"


@pytest.mark.parametrize("message", ["We do not have that.", "Try the search."])
def test_a_missing_thing_is_not_found_whatever_status_the_site_gives(message):
    sorry = f'<div class="thing"><h2>Oh dear</h2><div class="story">{message}</div></div>'

    assert code_of(page(sorry, status=404), learnt()) == "NOT_FOUND"
    assert code_of(page(sorry), learnt(missing=page(sorry))) == "NOT_FOUND"


def test_an_id_that_names_the_page_does_not_keep_pages_from_aligning():
    def chapter(name):
        return page(f'<section id="{name.split()[0]}"><h1>{name}</h1><p>All that there is to know of the {name}.</p>')

    detail = learn_detail(list(map(chapter, NAMES[:3])), [{"title": name} for name in NAMES[:3]], None)

    assert extract_detail(chapter("Jug"), detail)["content"] == "All that there is to know of the Jug."


def test_pages_with_nothing_but_a_title_make_no_tool():
    pages = [page(f"<h1>{name}</h1><p>Coming soon to this very page.</p>") for name in NAMES[:3]]

    assert learn_detail(pages, [{"title": name} for name in NAMES[:3]], None) is None


@pytest.mark.parametrize(
    ("markup", "markdown"),
    [
        ("<h2>A <em>b</em></h2><p>c<br>d <b>e </b>f</p>", "## A *b*\n\nc\nd **e** f"),
        ("<ol><li>a<ul><li>b</ul><li>c</ol>", "1. a\n   - b\n2. c"),
        ("<pre>x  = 1\n```</pre><p><code>y</code></p>", "````\nx  = 1\n```\n````\n\n`y`"),
        ("<blockquote><p>a<p>b</blockquote>", "> a\n>\n> b"),
        ("<table><tr><th>a<th>b<tr><td>1|2<td>3</table>", "| a | b |\n| --- | --- |\n| 1\\|2 | 3 |"),
        ('<a href="/x">x</a> <img src="i.png" alt="i">', f"[x]({SITE}/x) ![i]({SITE}/i.png)"),
        ('<a href="/logout">out</a> <a href="javascript:go()">go</a>', "out go"),
        ("<p>a<span hidden>b</span><script>c</script><button>d</button>\x1b[0m</p>", "a[0m"),
    ],
)
def test_content_becomes_markdown(markup, markdown):
    document = read(page(markup))

    assert to_markdown([document.body], (), document) == markdown
