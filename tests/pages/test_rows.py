"""Rows that keep values out of sight, or several in one text."""

import pytest

from tests.pages.markup import NAMES, SITE, each, items_of, page, records_of
from webmorph.actors.inspector.pages import main_lists
from webmorph.events.outline import Outline
from webmorph.projections.page.extract import extract_records
from webmorph.projections.page.outline import outline_of

LINE = """<p><span class="day">2024-03-0{n}</span>
    <span class="description"><b class="payee">Firm {n}{n}</b> {name}</span></p>"""
NOTE = "Bought on day {n}. " + "It came well wrapped, and a day early. " * 50 + "The end."
POSTINGS = "<ul hidden><li><span>{n}1.50 EUR</span></li></ul>"


def journal(fold, line=LINE):
    return f"<ol>{each(f'<li>{line}{fold}</li>')}</ol>"


def test_a_row_without_a_page_gives_all_that_it_unfolds():
    first = items_of(journal(f"<dl hidden><dt>note:<dd>{NOTE}</dl>{POSTINGS}"))[0]

    assert (first["title"], first["payee"]) == ("Copper kettle", "Firm 11")
    assert (first["note"], first["price"], first["currency"]) == (NOTE.format(n=1), 11.5, "EUR")


def test_a_folded_value_is_found_by_its_label_wherever_that_stands():
    records = records_of(journal("<dl hidden><dt>Shelf<dd>North {name}<dt>Buyer<dd>Friend of {name}</dl>"))
    later = page(journal("<dl hidden><dt>Buyer<dd>Ann</dl>"))

    first = extract_records(later, records).items[0]
    assert (first["shelf"], first["buyer"]) == (None, "Ann")


@pytest.mark.parametrize(
    ("fold", "is_given"),
    [
        (
            '<button aria-expanded="false">More</button><div hidden>A secret about the {name}, told at length.</div>',
            True,
        ),
        ("<div hidden>A secret about the {name}, told at length.</div>", False),
        ('<ul hidden class="dropdown-menu"><li>A secret about the {name}, told at length.</ul>', False),
        ("<table hidden><tr><td>A secret about the {name}, told at length.<td><input></table>", False),
    ],
)
def test_hidden_text_is_given_only_if_a_visitor_could_unfold_it(fold, is_given):
    assert ("secret" in str(items_of(journal(fold)))) == is_given


def test_a_row_with_a_page_keeps_its_fold_to_itself():
    linked = LINE.replace("{name}", '<a href="/things/{n}">{name}</a>')

    assert "price" not in items_of(journal(POSTINGS, linked))[0]


def test_a_long_line_of_named_values_is_no_paragraph():
    line = LINE.replace(
        "</p>", ' <span class="balance">{n}000.00 EUR</span> <span class="bank">Savings {n}{n}</span></p>'
    )

    assert [item["title"] for item in items_of(journal("", line))] == NAMES


def links(template):
    return f"<ul>{each(f'<li><a href=/things/{{n}}>{template}</a></li>')}</ul>"


def test_a_byline_in_every_title_is_the_author():
    records = records_of(links("{name} by Ann Lee"))
    later = page(links("Stand by Me by Bo Chen").replace("Stand by Me by Bo Chen", "Beowulf", 1))

    pairs = [(item["title"], item["author"]) for item in extract_records(later, records).items]
    assert pairs[:2] == [("Beowulf", None), ("Stand by Me", "Bo Chen")]


def test_a_mere_word_after_by_is_an_author_only_on_a_page_that_speaks_of_authors():
    assert items_of(links("{name} by region"))[0] == {"title": "Copper kettle by region", "url": f"{SITE}/things/1"}
    assert items_of(f"<select><option>Author</select>{links('{name} by okoro')}")[0]["author"] == "okoro"


@pytest.mark.parametrize(
    ("title", "version"),
    [
        ("{name}-2.{n}.0", "2.1.0"),
        ("{name} v1.{n}-rc1", "1.1-rc1"),
        ("{name} 3.{n}", None),
        ("{name}-1.{n}.2024", None),
    ],
)
def test_a_version_that_ends_every_title_is_a_field_too(title, version):
    first = items_of(links(title))[0]

    assert (first["title"], first.get("version")) == (title.format(name=NAMES[0], n=1), version)


def test_the_last_link_of_a_path_is_the_thing_at_any_depth():
    def hits(path):
        row = f'<tr><td><div>{path}<a href="/a{{n}}/b/{{n}}.txt">{{name}}</a></div>'
        row += "<td>{n}00 kB<td>2024-03-0{n} 12:00:00"
        return f"<table>{each(row)}</table>"

    records = records_of(hits('<a href="/a{n}/">Shelf</a>/'))
    deeper = page(hits('<a href="/a{n}/">Shelf</a>/<a href="/a{n}/b/">Box</a>/'))

    assert [item["title"] for item in extract_records(deeper, records).items] == NAMES


def test_the_way_up_from_a_folder_is_none_of_its_files():
    body = links("{name}").replace("<ul>", '<ul><li><a href="/">Parent Directory</a></li>')

    assert [item["title"] for item in items_of(body)] == NAMES


@pytest.mark.parametrize(("other_pages", "found"), [(20, 5), (2, 0)])
def test_a_list_that_fills_a_few_of_many_pages_is_no_furniture(other_pages, found):
    views = [outline_of(page(journal(""), url=f"{SITE}/view/{n}")) for n in range(5)]
    others = [Outline(f"{SITE}/other/{n}") for n in range(other_pages)]

    assert len(list(main_lists([*views, *others]))) == found


@pytest.mark.parametrize(("around", "lists"), [("", 1), (f"<p>{NOTE}</p>", 0)])
def test_linked_pictures_are_a_list_only_where_they_are_the_page(around, lists):
    covers = "".join(f'<a href="/things/{n}"><img src="/{n}.png" alt="Cover number {n}"></a>' for n in range(9))

    assert len(outline_of(page(f"{around}<div>{covers}</div>")).listings) == lists


def test_the_switches_of_a_list_do_not_say_what_its_rows_are():
    body = (
        journal("")
        .replace("<ol>", '<ol class="journal show-documents show-entry">')
        .replace("<li>", "<li class=entry>")
    )

    assert outline_of(page(body)).listings[0].markup_words == ("entry", "journal")


def test_a_count_is_not_named_for_the_first_rows_link():
    tags = each('<li><h3><a href="/?t={n}">{name}</a></h3><p><a href="/with/{name[0]}x">1{n}</a></p></li>')

    assert list(items_of(f"<ul>{tags}</ul>")[0]) == ["title", "url", "count"]


def test_a_permalink_that_is_spelt_out_is_no_field():
    body = each('<li><h2><a href="/p/{n}">{name}</a></h2><p class="perma"><a href="/p/{n}">/p/{n}</a></p></li>')

    assert list(items_of(f"<ul>{body}</ul>")[0]) == ["title", "url"]


def test_a_byline_gives_an_author_and_a_date():
    body = each('<li><a href="/p/{n}">{name}</a><div>By: <a href="/u/{n}">ann{n}</a> on March {n}, 2024</div></li>')

    first = items_of(f"<ul>{body}</ul>")[0]

    assert first == {"title": NAMES[0], "url": f"{SITE}/p/1", "author": "ann1", "date": "2024-03-01"}


@pytest.mark.parametrize("shown", ["0{n} Mar '24", "Mar {n}", "1 year, {n} months"])
def test_a_shortened_date_is_read_from_its_tooltip(shown):
    body = each(f'<li><a href="/p/{{n}}">{{name}}</a><p class="pull-right" title="{{n}} March 2024">{shown}</p></li>')

    assert items_of(f"<ul>{body}</ul>")[0]["date"] == "2024-03-01"


def test_a_state_with_a_count_in_brackets_stays_text():
    body = each('<li><a href="/p/{n}">{name}</a><p class="availability">In stock ({n} available)</p></li>')

    assert items_of(f"<ul>{body}</ul>")[0]["availability"] == "In stock (1 available)"
