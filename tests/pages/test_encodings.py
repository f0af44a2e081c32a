import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webmorph.events.escaping import escape, unescape
from webmorph.events.http import Page, Request, Response
from webmorph.events.urls import identity, query_of, with_query
from webmorph.events.wire import submission
from webmorph.projections.page.outline import outline_of
from webmorph.projections.page.secrets import redact
from webmorph.projections.page.text.decoding import text_of

FRENCH = "Crème brûlée à l’érable, déjà prête pour 5 €"
RUSSIAN = "Медный чайник и дубовый табурет для вашей кухни"
JAPANESE = "銅のやかんと樫の木の椅子を表示しています"
CHINESE = "铜水壶和橡木凳子都是我们商店的新产品"


def served(text, encoding, header="", meta="", mark=b""):
    markup = f'<html><head><meta charset="{meta}"></head><body>{text}' if meta else f"<html><body>{text}"
    headers = (("content-type", f"text/html; charset={header}" if header else "text/html"),)
    return Page(Response("https://shop.example/", 200, headers, "", 0), mark + markup.encode(encoding))


@pytest.mark.parametrize(
    ("text", "encoding", "declared"),
    [
        (RUSSIAN, "koi8-r", {"header": "koi8-r"}),
        (JAPANESE, "euc-jp", {"meta": "EUC-JP"}),
        (JAPANESE, "iso2022-jp", {"header": "ISO-2022-JP"}),
        (FRENCH, "cp1252", {"header": "iso-8859-1"}),
        (FRENCH, "utf-8", {"header": "iso-8859-1", "mark": codecs.BOM_UTF8}),
        (RUSSIAN, "utf-16-be", {"header": "utf-8", "mark": codecs.BOM_UTF16_BE}),
        (FRENCH, "utf-16-le", {}),
        (RUSSIAN, "cp1251", {}),
        (JAPANESE, "cp932", {}),
        (CHINESE, "gbk", {}),
        (FRENCH, "utf-8", {"header": "iso-8859-1", "meta": "iso-8859-1"}),
        (FRENCH, "utf-8", {"header": "utf-16"}),
        (FRENCH, "cp1252", {"header": "utf-8", "meta": "utf-8"}),
        (RUSSIAN, "cp1251", {"header": "utf-8", "meta": "windows-1251"}),
        (RUSSIAN, "cp1251", {"header": "iso-8859-1"}),
        (JAPANESE, "cp932", {"header": "iso-8859-1", "meta": "shift_jis"}),
        (RUSSIAN, "cp1251", {"header": "windows-1251", "meta": "iso-8859-1"}),
        (FRENCH, "utf-8", {"header": "iso-2022-kr", "meta": "x-user-defined"}),
    ],
)
def test_text_is_read_however_its_encoding_is_declared(text, encoding, declared):
    read = text_of(served(text, encoding, **declared))
    assert read.startswith("<html>")
    assert read.endswith(text)


def test_a_stray_byte_does_not_spoil_a_page_of_utf_8():
    page = served(RUSSIAN, "utf-8", "utf-8")
    assert RUSSIAN in text_of(page._replace(body=page.body + b"\xd0"))


@pytest.mark.parametrize(("encoding", "query"), [("cp1251", "%F7%E0%E9"), ("utf-16", "%D1%87%D0%B0%D0%B9")])
def test_a_link_has_its_query_in_the_encoding_of_its_page(encoding, query):
    page = served('<a href="/я?q=чай">чай</a>', encoding, encoding)
    assert outline_of(page).links[0].url == f"https://shop.example/%D1%8F?q={query}"


def test_a_form_may_ask_for_an_encoding_of_its_own():
    page = served('<form accept-charset="unknown, Shift_JIS utf-8"><input name=q></form>', "utf-8")
    assert outline_of(page).forms[0].encoding == "cp932"


def test_only_the_fields_of_a_form_are_sent_in_its_encoding():
    request = submission(Request("https://shop.example/"), (("q", "é ж"), ("tag", "é")), (("q", "cp1252"),))
    assert request.url == "https://shop.example/?q=%E9+%26%231078%3B&tag=%C3%A9"


def test_parameters_in_a_legacy_encoding_stay_apart_and_are_sent_back_unchanged():
    one, other = "https://shop.example/?c=%F7%E0%E9", "https://shop.example/?c=%F1%EE%EA"
    assert identity(one) != identity(other)
    assert with_query(other, query_of(one)) == one


@given(st.binary(max_size=8))
def test_any_bytes_survive_in_a_url(data):
    written = "".join(f"%{byte:02X}" for byte in b"\xff" + data)
    assert unescape(escape(unescape(written))) == unescape(written)
    assert unescape(written).encode()  # The log can hold it.


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be"])
def test_secrets_are_found_in_utf_16(encoding):
    page = served(f'{RUSSIAN}<input type="hidden" name="csrf_token" value="a81f03bc9d2e4477">', encoding)
    body, fields = redact(page.body)
    assert fields == {"csrf_token": "a81f03bc9d2e4477"}
    assert text_of(page._replace(body=body)).endswith(
        f'{RUSSIAN}<input type="hidden" name="csrf_token" value="REDACTED">'
    )
