"""From bytes to text: as a browser decodes, unless the bytes themselves refute what the site declares."""

import codecs
import re

from w3lib.encoding import (
    html_body_declared_encoding,
    html_encoding,
    http_content_type_encoding,
    read_bom,
    resolve_encoding,
    to_unicode,
)

from webmorph.events.http import Page

UTF_8 = "utf-8"
_SERVERS_DEFAULT = "cp1252"  # What "ISO-8859-1" means on the web.
_DECLARATION = re.compile(rb"charset|encoding", re.I)
_OTHER_SCRIPT = re.compile(rb"[\x80-\xff]{4,}")  # Western text has its accented letters one or two at a time.
_ASCII = bytes(range(128))
_SNIFFED_BYTES = 200


def text_of(page: Page) -> str:
    return decoded(page.body, encoding_of(page))


def decoded(body: bytes, encoding: str) -> str:
    return to_unicode(body, encoding).removeprefix("\ufeff")


def encoding_of(page: Page) -> str:
    """The name of Python's codec."""
    body = page.body
    if marked := wide_encoding(body) or read_bom(body)[0]:
        return codecs.lookup(marked).name
    claims = (http_content_type_encoding(page.response.header("content-type")), html_body_declared_encoding(body))
    declared = [codecs.lookup(claim).name for claim in claims if claim and _is_narrow(claim)]
    if body.isascii():
        return next(iter(declared), UTF_8)
    if _is_utf_8(body):
        return UTF_8
    legacy = [name for name in dict.fromkeys(declared) if name != UTF_8]
    is_doubtful = len(legacy) != 1 or (legacy == [_SERVERS_DEFAULT] and _is_other_script(body))
    if not is_doubtful:
        return legacy[0]
    guess = codecs.lookup(html_encoding(None, _DECLARATION.sub(b"", body), url=page.response.url)).name
    if guess in legacy or len(legacy) < 2:
        return guess
    return legacy[1] if legacy[0] == _SERVERS_DEFAULT else legacy[0]


def wide_encoding(body: bytes) -> str | None:
    """UTF-16, by its mark or by the zero in every other byte of the markup that it starts with."""
    start = body[:_SNIFFED_BYTES]
    for name, mark, zeros, others in (
        ("utf-16-le", codecs.BOM_UTF16_LE, start[1::2], start[::2]),
        ("utf-16-be", codecs.BOM_UTF16_BE, start[::2], start[1::2]),
    ):
        if start.startswith(mark) or (zeros[:2] == b"\0\0" and zeros.count(0) > others.count(0) + len(zeros) / 4):
            return name
    return None


def url_encoding(encoding: str) -> str:
    """What a page in this encoding writes its links and forms in. No browser sends UTF-16."""
    return encoding if _is_narrow(encoding) else UTF_8


def accepted_encoding(labels: str) -> str:
    """The first that is known in an `accept-charset`, or nothing."""
    known = next(filter(None, map(resolve_encoding, labels.replace(",", " ").split())), None)
    return codecs.lookup(url_encoding(known)).name if known else ""


def _is_narrow(name: str) -> bool:
    """Whether Python has the codec, and it writes ASCII as ASCII."""
    try:
        return "<a>".encode(name) == b"<a>"
    except (LookupError, UnicodeError):
        return False


def _is_utf_8(body: bytes) -> bool:
    """Legacy text is valid UTF-8 only here and there, and UTF-8 may have a stray byte or a character cut in half."""
    text = body.decode(errors="replace")
    broken = text.count("\ufffd") - body.count("\ufffd".encode())
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return broken <= beyond_ascii / 4


def _is_other_script(body: bytes) -> bool:
    in_runs = sum(map(len, _OTHER_SCRIPT.findall(body)))
    return in_runs > len(body.translate(None, _ASCII)) / 3


def is_encodable(text: str) -> bool:
    """JSON can hold half a surrogate pair, which the log cannot."""
    return not re.search("[\ud800-\udfff]", text)


def encodable(text: str) -> str:
    """With a question mark for whatever keeps it from being `is_encodable`."""
    return text.encode(errors="replace").decode()
