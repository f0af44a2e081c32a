"""Paging by a form."""

import pytest

from tests.pages.markup import SITE, each, page, records_of
from webmorph.projections.page.extract import extract_records

ROW = '<li><a href="/things/{n}">{name}</a></li>'
STATE = '<input type="hidden" name="__EVENTTARGET"><input type="hidden" name="__EVENTARGUMENT">'
NEXT = '<button name="go" value="2">Next</button>'


def call(label, target, argument=""):
    return f"""<a href="javascript:__doPostBack('{target}','{argument}')">{label}</a> """


def postback(pager, row=ROW, form='method="post"'):
    body = f"<form {form}><ul>{each(row)}</ul><div>{pager}</div></form>"
    return extract_records(page(body), records_of(body)).postback


@pytest.mark.parametrize(
    ("pager", "sent"),
    [
        (call(1, "g", "Page$1") + "<span>2</span>" + call(3, "g", "Page$3") + call(4, "g", "Page$4"), ["g", "Page$3"]),
        (call(9, "g", "Page$9") + "<span>10</span>" + call("...", "g", "Page$11"), ["g", "Page$11"]),
        (call("Back", "p$prev") + call("Weiter", "p$ctl02"), ["p$ctl02", ""]),
        ("<span>1</span>" + call(2, "p$ctl01") + call(3, "p$ctl02"), ["p$ctl01", ""]),
        ('<input type="submit" name="a" value="Back"><input type="submit" name="b" value="&gt;">', ["", "", ">"]),
        ('<input type="image" name="imgNext" src="/n.gif">', ["", "", "1", "1"]),
        (f'<input type="password" name="pw"><input type="checkbox" name="all">{NEXT}', ["", "", "2"]),
        ('<button type="next" name="go" value="2">Next</button>', ["", "", "2"]),
    ],
)
def test_the_control_for_the_next_page_is_pressed_and_no_other(pager, sent):
    request = postback(STATE + pager)

    assert (request.method, [value for _, value in request.form]) == ("POST", sent)


def test_a_pager_that_is_sent_by_get_needs_no_post():
    assert postback(f'<input type="hidden" name="q" value="a b">{NEXT}', form="").url == f"{SITE}/things?q=a+b&go=2"


@pytest.mark.parametrize(
    ("pager", "row"),
    [
        (STATE + call(1, "g", "Page$1") + "<span>2</span>", ROW),
        (NEXT.replace("<button", "<button disabled"), ROW),
        (STATE + call("Next", "g", "Delete$2"), ROW),
        (f'<input type="hidden" name="action" value="delete">{NEXT}', ROW),
        (f'<textarea name="remarks"></textarea>{NEXT}', ROW),
        (NEXT, ROW.replace("</li>", '<input type="radio" name="r{n}"></li>')),
        (NEXT, ROW.replace("</li>", '<input type="textbox" name="wanted{n}"></li>')),
        (NEXT.replace("Next", "Next step"), ROW),
    ],
)
def test_a_last_page_and_a_form_that_may_write_have_no_postback(pager, row):
    assert postback(pager, row) is None
