import pytest

from tests.pages.markup import each, page
from webmorph.projections.page.things.alone import read_alone

LINES = [f"In week {n} the founders poured the bronze, and then waited for it to cool in the pit." for n in range(6)]
FIRST, SECOND = ("".join(f"<p>{line}</p>" for line in half) for half in (LINES[:3], LINES[3:]))
TEXT = "\n\n".join(LINES)
REMARK = "I have rung such a bell myself, and can say that nothing else sounds at all like it does."


def content_of(markup):
    return read_alone(page(markup))["content"]


@pytest.mark.parametrize(
    "clutter",
    [
        '<div class="share-bar">Tell your friends all about it.</div>',
        "<div>Advertisement</div>",
        '<figure><img src="a.png" alt="A bell"><figcaption>The bell, as it came out of the pit.</figcaption></figure>',
        '<p>Related: <a href="/other">How organs are built</a></p>',
        '<ul><li><a href="/a">How organs are built</a><li><a href="/b">How harps are strung</a></ul>',
        '<p>Follow the author on Twitter <a href="https://social.example/ann">here</a> for more of this.</p>',
    ],
)
def test_what_interrupts_a_text_is_left_out(clutter):
    assert content_of(f"<h1>Casting</h1><div>{FIRST}{clutter}{SECOND}</div>") == TEXT


def test_a_text_in_several_parts_is_read_whole():
    parts = "".join(f"<section><div><div>{part}</div></div></section>" for part in (FIRST, SECOND))

    assert content_of(f"<h1>Casting</h1><div>{parts}</div><div>{each('<a href=/{n}>{name}</a>')}</div>") == TEXT


def test_comments_under_an_article_are_not_its_text_however_long_they_are():
    comments = f'<div id="comments">{f"<p>{REMARK}</p>" * 12}</div>'

    assert content_of(f"<h1>Casting</h1><div>{FIRST}{SECOND}</div>{comments}") == TEXT


@pytest.mark.parametrize("post", ['<div class="comment">{}</div>', "<article><div>{}</div></article>"])
def test_the_replies_of_a_thread_are_its_text(post):
    assert content_of(f"<h1>Casting</h1><div>{post.format(FIRST)}{post.format(SECOND)}</div>") == TEXT


def test_a_misleading_name_does_not_hide_the_text():
    assert content_of(f'<h1>Casting</h1><aside class="social">{FIRST}{SECOND}</aside>') == TEXT


def test_a_section_about_adverts_is_no_advert():
    section = f'<section id="advertising"><h2>Advertising</h2>{REMARK}</section>'

    assert REMARK in content_of(f"<h1>Casting</h1><div>{FIRST}{SECOND}{section}</div>")


def test_a_page_of_links_has_no_content():
    assert content_of(f"<h1>Things</h1>{each('<p><a href=/{n}>{name}</a></p>')}") is None


def test_fields_are_typed_and_are_the_things_own():
    result = read_alone(
        page(
            f"""<h1>The foundry</h1><h2>Casting a bell</h2>
            <p><a rel="author" href="/ann">Ann</a> <time datetime="2024-05-04">Saturday</time></p>
            <dl><dt>Weight<dd>12 kg</dl><div>{FIRST}<p>Note: it rained.</p></div>
            <div class="comments"><time datetime="2024-06-01">Later</time><p>Mood: glad</p></div>""",
            head='<meta property="og:title" content="Casting a bell">',
        )
    )

    assert result["fields"] == {"title": "Casting a bell", "date": "2024-05-04", "author": "Ann", "weight_kg": 12}
