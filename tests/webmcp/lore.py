"""Writes runtime/webmcp/page/lore.js from the Python source, so that no pattern, vocabulary or limit is written twice.

python -m tests.webmcp.lore

Wherever a module of the page says `PAGERS.NEXT`, it gets `NEXT` or `_NEXT` of the module that `SOURCES` names for that.
"""

import json
import re
import unicodedata
from enum import EnumType
from importlib import import_module
from pathlib import Path

from anyascii import anyascii

FOLDER = Path(__file__).parents[2] / "runtime/webmcp/page"
FILE = FOLDER / "lore.js"
_OF_PAGES = """addresses.link_header addresses.page_numbers addresses.parameters addresses.risk addresses.templates
    data.answers fields forms.postbacks languages.conventions languages.detection languages.phrases
    languages.scripts lists.adverts lists.pagers lists.paging markup.dom markup.furniture markup.generated markup.images
    markup.labels markup.markdown markup.moments markup.selectors markup.unclosed markup.visitors prices.captions
    prices.sales refusals.challenges refusals.gates refusals.nothing refusals.notices refusals.walls taking
    text.dates text.sections text.values text.words totals.statements"""
_OTHERS = """actors.generator.tools events.escaping events.tool events.urls events.wire runtime.interpreter.bounds
    runtime.interpreter.details runtime.web.exchange"""
_MODULES = [*(f"projections.page.{name}" for name in _OF_PAGES.split()), *_OTHERS.split()]
SOURCES = {module.rpartition(".")[2].upper(): module for module in _MODULES} | {
    "DATA": "projections.page.data.extract",
    "DATA_VALUES": "projections.page.data.values",
    "PRICES": "projections.page.prices.current",
}
_FLAGS = {re.I: "i", re.M: "m", re.S: "s", re.A: "a"}
# Latin, Greek and Cyrillic letters, punctuation and the signs of currencies.
_SPELT = (
    *range(0xA1, 0x250),
    *range(0x370, 0x530),
    *range(0x1E00, 0x1F00),
    *range(0x2010, 0x2027),
    *range(0x20A0, 0x20C0),
)
_HEAD = """// Written by `python -m tests.webmcp.lore` from the Python interpreter's own constants. Do not edit it.

import { Pattern } from "./text/patterns.js";

const words = (/** @type {string} */ text) => new Set(text.split(" "));
/** @template {unknown[]} Parts @param {Parts} parts */
const tuple = (...parts) => parts;
"""


def lore():
    code = "".join(path.read_text(encoding="utf-8") for path in FOLDER.rglob("*.js") if path != FILE)
    blocks = [_HEAD]
    for holder, module in sorted(SOURCES.items()):
        constants = vars(import_module(f"webmorph.{module}"))
        names = sorted(set(re.findall(rf"\b{holder}\.([A-Z]\w+)", code)))
        lines = [f"  {name}: {_written(constants[name if name in constants else f'_{name}'])},\n" for name in names]
        blocks.append(f"export const {holder} = {{\n{''.join(lines)}}};\n")
    return "\n".join([*blocks, f"export const LETTERS = new Map(Object.entries({_text(_letters())}));\n"])


def _letters():
    """Those that dropping an accent does not spell."""
    spelt = {letter: anyascii(letter).lower() for letter in map(chr, _SPELT) if letter == letter.lower()}
    bare = {letter: re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", letter)) for letter in spelt}
    return {letter: latin for letter, latin in spelt.items() if latin != bare[letter] and letter.isprintable()}


def _written(value):
    match value:
        case re.Pattern():
            flags = "".join(letter for flag, letter in _FLAGS.items() if value.flags & flag)
            return f"new Pattern({_text(value.pattern)}, {_text(flags)})"
        case set() | frozenset() if all(isinstance(each, str) and " " not in each for each in value):
            return f"words({_text(' '.join(sorted(value)))})"
        case set() | frozenset():
            return f"new Set({_text(sorted(value))})"
        case dict():
            return f"new Map([{', '.join(f'[{_text(key)}, {_written(part)}]' for key, part in value.items())}])"
        case tuple():
            parts = ", ".join(map(_written, value))
            return f"[{parts}]" if len(set(map(type, value))) == 1 else f"tuple({parts})"
        case range():
            return _text({"start": value.start, "stop": value.stop})
        case EnumType():
            return _text({member.name: member.value for member in value})
    return _text(value)


def _text(value):
    """Nothing in the file may be invisible, or turn the text around it."""
    written = json.dumps(value, ensure_ascii=False)
    return "".join(sign if sign.isprintable() else json.dumps(sign)[1:-1] for sign in written)


if __name__ == "__main__":
    FILE.write_text(lore(), encoding="utf-8")
