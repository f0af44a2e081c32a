"""JavaScript modules, joined into expressions that a browser can evaluate.

They are plain ES modules, so that an extension can load the same files. A page's content security policy may forbid
loading modules, which is why they are joined here. Only these forms are understood, each at the start of a line:

    import { one, other } from "./sibling.js";    (also "../folder/module.js", within `runtime`)
    export const name ...
    export class Name ...
    export function name ...    (also `async function` and `function*`)

Imports may not form a cycle.
"""

import posixpath
import re
from functools import cache
from importlib.resources import files

_IMPORT = re.compile(r'^import \{(?P<names>[\w\s,]+)\} from "(?P<file>\.[\w./-]+\.js)";', re.M)
_EXPORT = re.compile(r"^export (?P<declaration>(?:const|class|(?:async )?function\*?) (?P<name>\w+))", re.M)
_UNSUPPORTED = re.compile(r"^(?:import|export)\b.*|^const \{[\w\s,]*\bas\b.*", re.M)


@cache
def bundle(entry_file_name: str, folder: str = "browser/page") -> str:
    """An expression whose value is the module's exports. It leaves nothing in the page's global scope."""
    entry = f"{folder}/{entry_file_name}"
    modules = "".join(f'modules["{path}"] = {_as_expression(path)};\n' for path in _in_load_order(entry))
    return f'(() => {{\n"use strict";\nconst modules = {{}};\n{modules}return modules["{entry}"];\n}})()'


def page_script() -> str:
    """An expression whose value is `{scan(), locate(target)}`."""
    return bundle("scanner.js")


@cache
def _source_of(path: str) -> str:
    return (files("webmorph.runtime") / path).read_text(encoding="utf-8")


def _imported_by(path: str, statement: re.Match[str]) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), statement["file"]))


def _in_load_order(path: str, importers: tuple[str, ...] = ()) -> list[str]:
    if path in importers:
        raise ValueError(f"Imports form a cycle: {' -> '.join((*importers, path))}")
    imported = [_imported_by(path, statement) for statement in _IMPORT.finditer(_source_of(path))]
    needed = [each for other in imported for each in _in_load_order(other, (*importers, path))]
    return list(dict.fromkeys([*needed, path]))


def _as_expression(path: str) -> str:
    source = _source_of(path)
    exports = ", ".join(match["name"] for match in _EXPORT.finditer(source))
    linked = _IMPORT.sub(lambda match: f'const {{{match["names"]}}} = modules["{_imported_by(path, match)}"];', source)
    body = _EXPORT.sub(r"\g<declaration>", linked)
    if unsupported := _UNSUPPORTED.search(body):
        raise ValueError(f"{path} has a form of import or export that cannot be bundled: {unsupported[0]}")
    return f"(() => {{\n{body}\nreturn {{ {exports} }};\n}})()"
