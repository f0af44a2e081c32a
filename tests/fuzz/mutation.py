"""Spoiling a good input at random. The same `random.Random` gives the same result."""

import json
import re
from contextlib import suppress

_ODD_TEXTS = (
    *"\0\t\n\r \xa0\u200b\u2028\ufeff\ufffd²٣①½ßİ😀<>\"'`\\/&;:=?#%@*,.-+~$!|^()[]{}",
    *("", "0", "-1", "00", "1e999", "NaN", "null", "9" * 19, "9" * 400, "9" * 5000, "0.0.0", "1,2,3", "31/02/0000"),
    *(
        "%00",
        "%ff",
        "%2",
        "\\ud800",
        "\\u0000",
        "&#0;",
        "&#xd800;",
        f"&#{'9' * 5000};",
        "//",
        "../",
        "http://[",
        ":99999",
    ),
    *(
        "<a ",
        "<b>",
        "</div>",
        "<!--",
        "<![CDATA[",
        "<script>",
        "<table>",
        "<form>",
        "{{",
        "[[[[",
        "&a ",
        "*a",
        "- ",
        "/*",
    ),
)
_ODD_VALUES = (None, True, 0, -1, 1.5, 1e308, float("nan"), float("inf"), 10**30, 10**400, "", " ", "\ud800", "\0", "²")
_ODD_SHAPES = ([], {}, [[]], [None], [{}], {"": {}}, {"$ref": "#"}, "#/", "http://[", "{x}", "9" * 5000)
_TOKEN = re.compile(r"\w+|\W")


def mutated(text, chance):
    """With one to four changes: to its values if it is JSON, or to its characters."""
    for _ in range(chance.randint(1, 4)):
        data = None
        with suppress(ValueError, RecursionError):
            data = json.loads(text) if chance.random() < 0.8 else None
        text = json.dumps(_changed(data, chance)) if data and isinstance(data, dict | list) else _edited(text, chance)
    return text


def pumped(text, chance):
    """A function from a length to the text with one short piece repeated that far, which shows a quadratic pattern."""
    start, end = _span(text, chance)
    piece = chance.choice([text[start:end], text[start:end], chance.choice(_ODD_TEXTS)[:20]]) or " "
    rest = chance.choice([text[start:], text[end:], "", "\0"])
    return lambda length: text[:start] + piece * (length // len(piece)) + rest


def _span(text, chance):
    bounds = [0, *(token.end() for token in _TOKEN.finditer(text))]
    first = chance.randrange(len(bounds))
    return bounds[first], bounds[min(len(bounds) - 1, first + chance.choice([1, 1, 1, 2, 3, 8, 30]))]


def _edited(text, chance):
    (start, end), odd = _span(text, chance), chance.choice(_ODD_TEXTS)
    piece, other = text[start:end], text[slice(*_span(text, chance))]
    if chance.random() < 0.05:
        return text[:start]
    return text[:start] + chance.choice(["", odd, odd, odd + piece, piece + odd, piece * 3, other]) + text[end:]


def _changed(data, chance):
    places = list(_places_in(data))
    (holder, key), (donor, donors_key) = chance.choice(places), chance.choice(places)
    if chance.random() < 0.15:
        del holder[key]
    elif isinstance(holder[key], str) and chance.random() < 0.5:
        holder[key] = _edited(holder[key], chance)
    else:
        others = [[holder[key]], donor[donors_key], chance.choice(_ODD_VALUES), chance.choice(_ODD_SHAPES)]
        holder[key] = json.loads(json.dumps(chance.choice(others)))
    return data


def _places_in(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from _places_in(data[key])
