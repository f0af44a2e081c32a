"""The modules in `page/`, joined into expressions that a browser can evaluate.

They are plain ES modules, so that an extension can load the same files. A page's content security policy may forbid
loading modules, which is why they are joined here. Only these forms are understood, each at the start of a line:

    import { one, other } from "./sibling.js";
    export const name ...
    export class Name ...
    export function name ...    (also `async function` and `function*`)

Imports may not form a cycle.
"""

import re
from functools import cache
from importlib.resources import files

_IMPORT = re.compile(r'^import \{(?P<names>[\w\s,]+)\} from "\./(?P<file>[\w-]+\.js)";', re.M)
_EXPORT = re.compile(r"^export (?P<declaration>(?:const|class|(?:async )?function\*?) (?P<name>\w+))", re.M)
_UNSUPPORTED = re.compile(r"^(?:import|export)\b.*|^const \{[\w\s,]*\bas\b.*", re.M)


@cache
def bundle(entry_file_name: str) -> str:
    """An expression whose value is the module's exports. It leaves nothing in the page's global scope."""
    modules = "".join(f'modules["{name}"] = {_as_expression(name)};\n' for name in _in_load_order(entry_file_name))
    return f'(() => {{\n"use strict";\nconst modules = {{}};\n{modules}return modules["{entry_file_name}"];\n}})()'


def page_script() -> str:
    """An expression whose value is `{scan(), locate(target)}`."""
    return bundle("scanner.js")


@cache
def _source_of(file_name: str) -> str:
    return (files("webmorph.runtime.browser") / "page" / file_name).read_text(encoding="utf-8")


def _in_load_order(file_name: str, importers: tuple[str, ...] = ()) -> list[str]:
    if file_name in importers:
        raise ValueError(f"Imports form a cycle: {' -> '.join((*importers, file_name))}")
    imported = [match["file"] for match in _IMPORT.finditer(_source_of(file_name))]
    needed = [name for sibling in imported for name in _in_load_order(sibling, (*importers, file_name))]
    return list(dict.fromkeys([*needed, file_name]))


def _as_expression(file_name: str) -> str:
    source = _source_of(file_name)
    exports = ", ".join(match["name"] for match in _EXPORT.finditer(source))
    body = _EXPORT.sub(r"\g<declaration>", _IMPORT.sub(r'const {\g<names>} = modules["\g<file>"];', source))
    if unsupported := _UNSUPPORTED.search(body):
        raise ValueError(f"{file_name} has a form of import or export that cannot be bundled: {unsupported[0]}")
    return f"(() => {{\n{body}\nreturn {{ {exports} }};\n}})()"
