"""Finding sensitive values, and replacing them before anything is stored."""

import re
from collections.abc import Iterable

from webmorph.projections.page.secrets.data import redact_json
from webmorph.projections.page.secrets.descriptions import redact_yaml_description
from webmorph.projections.page.secrets.echoes import without_echoes
from webmorph.projections.page.secrets.names import is_opaque
from webmorph.projections.page.secrets.text import redact_markup
from webmorph.projections.page.text.decoding import decoded, wide_encoding

_JSON_SCRIPT = re.compile(rb"(<script\s[^<>]{0,300}json[^<>]{0,300}>)([^<]++)(?=</script)", re.I)
_DISTINCTIVE = re.compile(r".{16,}|(?=.*\d).{8,}")  # A word or a small number would be found all over the page.


def redact_text(text: str, known: Iterable[str] = ()) -> str:
    return redact(text.encode(errors="replace"), known)[0].decode()


def redact(body: bytes, known: Iterable[str] = ()) -> tuple[bytes, dict[str, str]]:
    """The body without its secrets, and by name those of its form fields, which a search may have to send back.

    `known` are secrets from elsewhere, such as cookies, which the body may repeat under any name. JSON and an OpenAPI
    description keep their syntax, and a body without secrets keeps every byte.
    """
    if wide := wide_encoding(body):  # The patterns are of ASCII bytes, and would find nothing in it.
        narrow = decoded(body, wide).replace("\0", "").encode()
        clean, found = redact(narrow, known)
        return body if clean == narrow else f"\ufeff{clean.decode(errors='replace')}".encode(wide), found
    fields: dict[str, str] = {}
    clean = redact_json(body, fields) or redact_yaml_description(body) or _redact_page(body, fields)
    return without_echoes(clean, [*filter(_DISTINCTIVE.fullmatch, known), *filter(is_opaque, fields.values())]), fields


def _redact_page(body: bytes, fields: dict[str, str]) -> bytes:
    def in_script(script: re.Match[bytes]) -> bytes:
        return script[1] + (redact_json(script[2], fields) or script[2]).replace(b"<", rb"\u003c")

    return redact_markup(_JSON_SCRIPT.sub(in_script, body), fields)
