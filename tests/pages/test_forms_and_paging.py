import pytest

from tests.pages.markup import SITE, page
from webmorph.events.outline import Control, Option
from webmorph.projections.page.outline import outline_of


def form(markup):
    return outline_of(page(markup)).forms[0]


def test_each_control_has_its_label_type_options_and_default():
    found = form(
        """<form action="find?stale=1"><label for="w">Words:</label><input id="w" name="q" required>
        <select name="c" aria-label="Colour"><option value="">Any<option value="7" selected>Red</select>
        <fieldset><legend>Size</legend><label><input type="radio" name="z" value="s"> Small</label>
        <label><input type="radio" name="z" value="l" checked> Large</label></fieldset>
        <input name="off" disabled><input type="hidden" name="in" value="shop"><button name="go" value="1">Go</button>
        </form>"""
    )

    assert (found.action, found.method, found.query) == (f"{SITE}/find", "GET", "q")
    assert found.controls[:3] == (
        Control("q", "text", "Words", "", required=True),
        Control("c", "select", "Colour", "7", (Option("", "Any"), Option("7", "Red"))),
        Control("z", "radio", "Size", "l", (Option("s", "Small"), Option("l", "Large"))),
    )
    assert found.defaults == (("c", "7"), ("z", "l"), ("in", "shop"), ("go", "1"))


def test_a_form_opened_between_table_rows_keeps_its_controls():
    assert form('<table><form action="/s"><tr><td><input name="q"></td></tr></form></table>').query == "q"


@pytest.mark.parametrize(
    ("markup", "kind", "risk"),
    [
        ('<form><input type="search" name="x"></form>', "search", "read"),
        ('<form method="post"><input name="x"><button>Search payments</button></form>', "search", "read"),
        ('<form><select name="year"><option>2024</select><button>Show</button></form>', "filter", "read"),
        ('<form method="post"><select name="year"><option>2024</select></form>', "filter", "write"),
        ('<form><input name="q"><input type="password" name="p"></form>', "login", "write"),
        ('<form><input name="q"><button>Delete matches</button></form>', "other", "write"),
        ('<form><input name="address" placeholder="Your e-mail"></form>', "other", "write"),
        ('<form><input name="q"><input type="hidden" name="action" value="subscribe"></form>', "other", "write"),
        ('<form action="/search"><textarea name="q"></textarea></form>', "other", "write"),
    ],
)
def test_a_form_reads_only_if_its_purpose_says_so(markup, kind, risk):
    assert (form(markup).kind, form(markup).risk) == (kind, risk)


@pytest.mark.parametrize(
    ("markup", "target"),
    [
        ('<a rel="next" href="?after=k9">More things</a>', "/things?after=k9"),
        ('<a href="?page=9">Last</a><a href="?page=2">Next ›</a>', "/things?page=2"),
        ('<a href="/things/page/2/">Older entries</a>', "/things/page/2/"),
        ('<a href="?seite=2">Weiter</a>', "/things?seite=2"),
        ('<a href="?p=2" aria-label="Next page"><i></i></a>', "/things?p=2"),
        ('<p><b>1</b> <a href="?x=20">2</a> <a href="?x=40">3</a></p>', "/things?x=20"),
        ('<a href="?start=90">»</a><a href="?start=10">›</a>', "/things?start=10"),
        ('<a rel="next" href="/things/oak-stool">Oak stool</a>', None),
        ('<a href="?month=5">Next month</a>', None),
        ('<a class="disabled" href="?page=2">Next</a>', None),
        ('<a href="/things">Next</a>', None),
        ('<a href="https://elsewhere.example/things?page=2">Next</a>', None),
    ],
)
def test_the_next_page_is_told_from_other_things_called_next(markup, target):
    assert outline_of(page(markup)).next == (target and SITE + target)


@pytest.mark.parametrize(
    ("here", "markup", "target"),
    [
        ("/things", '<a href="/things/page/2/">← Vanhemmat</a>', "/things/page/2/"),
        ("/things?paged=4", '<a class="next" href="?paged=3">→</a><a href="?paged=5">← 過去</a>', "/things?paged=5"),
        ("/things/page/9", '<p class="nav-next"><a href="/things/page/8">Uudemmat →</a></p>', None),
        ("/things?o=10", '<p dir="rtl"><a href="?o=0">→</a> <a href="?o=20">←</a></p>', "/things?o=20"),
        ("/things", '<a href="?o=20">الصفحة التالية</a>', "/things?o=20"),
        ("/things", '<p>۱ <a href="?o=20">۲</a> <a href="?o=40">۳</a></p>', "/things?o=20"),
        ("/things", '<p>[1] <a href="/list-b">[2]</a> <a href="/list-c">[3]</a></p>', "/list-b"),
        ("/things", '<p>1 <a href="?page=1">2</a> <a href="?page=2">3</a></p>', "/things?page=1"),
        ("/things", '<p>1 <a href="?page=2">2</a> <a href="?page=11">다음</a></p>', "/things?page=2"),
        ("/things", '<a href="?x=2"><img src="/i/arrow_next.gif"></a>', "/things?x=2"),
        ("/forum/", '<a href="index2.html">Επόμενη</a>', "/forum/index2.html"),
        ("/list_7_2.html", '<a href="list_7_3.html">下一页</a>', "/list_7_3.html"),
        ("/", '<a href="/all?older-than=k9&max-results=7">Older</a>', "/all?older-than=k9&max-results=7"),
        ("/things", '<link rel="next" href="?p=2"><a href="?by=age&p=2">Next</a>', "/things?by=age&p=2"),
        ("/things", '<a class="next" href="?p=9">Last</a>', None),
        ("/home/stools/", '<p>1 | <a href="/wood/stools-p2/">2</a></p>', "/wood/stools-p2/"),
        ("/home/stools/", '<p>1 | <a href="/wood/lamps-2/">2</a></p>', None),
        ("/things", '<a href="?page=jokes">More</a>', None),
        ("/?p=7", '<a href="?p=8">Oak stool</a>', None),
        ("/boots", '<p>38 <a href="/boots-m">39</a> <a href="/boots-l">40</a></p>', None),
        ("/", '<p>1 <a href="/2024/05/02">2</a> <a href="/2024/05/03">3</a></p>', None),
    ],
)
def test_a_pager_is_read_in_any_language_and_direction(here, markup, target):
    assert outline_of(page(markup, url=SITE + here)).next == (target and SITE + target)


def test_links_honour_the_base_and_lose_their_visitor_marks():
    outline = outline_of(page('<a href="a?id=1&utm_source=x&PHPSESSID=abc#top">A</a>', head='<base href="/shop/">'))

    assert [link.url for link in outline.links] == [f"{SITE}/shop/a?id=1"]


@pytest.mark.parametrize(
    ("here", "there", "heading", "turns"),
    [
        ("/issues/1088", "/issues/1087", "Crash", False),
        ("/issues/7", "/issues/8", "Bug #7", False),
        ("/news/2", "/news/3", "News, page 2", True),
        ("/news", "/news/2", "News", True),
    ],
)
def test_the_next_thing_is_not_the_next_page(here, there, heading, turns):
    outline = outline_of(page(f'<h1>{heading}</h1><a href="{there}">Next »</a>', url=SITE + here))

    assert outline.next == (SITE + there if turns else None)
