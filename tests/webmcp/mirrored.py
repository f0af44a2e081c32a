"""Records the Python code that the page's interpreter mirrors, so that a change to it cannot pass unseen.

python -m tests.webmcp.mirrored

Equal answers to today's cases say nothing of a branch that Python gains tomorrow. So mirrored.json has a digest of
each definition that the interpreter can reach. Run this once the page does the same, or such tools are left out.
"""

import ast
import hashlib
import json
import re
from collections import Counter
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]
FILE = Path(__file__).with_suffix(".json")
PAGE = ROOT / "runtime/webmcp/page"
ENTRY = ("runtime.interpreter", "Interpreter")
# These only serve discovery, tools that are left out, or a difference that docs/webmcp.md names.
_UNMIRRORED_READING = """data.feeds data.llms embedded extract._embedded_content extract._unread
    forms.outcomes forms.tokens lists.files lists.lone._values_like lists.lone.first_hit prices.own things.alone
    scripts.offers_button things.any_page"""
UNMIRRORED = (
    *("actors", "events.browser", "events.http", "events.tool.Tool", "events.workflow"),
    *(f"projections.page.{name}" for name in _UNMIRRORED_READING.split()),
)
_ADVICE = """Read the diff of each, and do the first of these that fits:

1. It alters no result, error code or request, as with a new name or a message's wording: leave the page as it is.
2. It is a pattern, a vocabulary or a limit that lore.js has: run `python -m tests.webmcp.lore`.
3. Only tools that a page cannot run reach it: see that runtime/webmcp/coverage.py leaves them out, and add any new
   definition to UNMIRRORED in tests/webmcp/mirrored.py.
4. Otherwise make the same change in runtime/webmcp/page, and add a case that needs it to tests/webmcp/test_twins.py
   or test_reading.py.

Then run `python -m tests.webmcp.mirrored`, and commit tests/webmcp/mirrored.json."""


def complaint(recorded, current):
    """What a maintainer must do, or "" if nothing. A definition that has only moved to another module is the same."""
    lines = [
        *(_line("changed" if each in recorded else "new", each, recorded) for each in _lacking_in(recorded, current)),
        *(_line("unused", each, recorded) for each in _lacking_in(current, recorded) if each not in current),
    ]
    head = "The Python interpreter has changed, and the one that the WebMCP export puts in a page may have to follow."
    return "\n\n".join([head, "\n".join(lines), _ADVICE]) if lines else ""


def _lacking_in(these, others):
    known = {(dotted.rpartition(".")[2], digest) for dotted, digest in these.items()}
    return [dotted for dotted, digest in others.items() if (dotted.rpartition(".")[2], digest) not in known]


def _line(state, dotted, recorded):
    """Names the script that has a namesake, or else the one with most namesakes of its module's other definitions."""
    module = dotted.rpartition(".")[0]
    siblings = [each for each in recorded if each.rpartition(".")[0] == module]
    scripts = _scripts_with(dotted)
    if len(scripts) != 1:
        scripts = [script for each in siblings for script in _scripts_with(each)]
    return f"  {state}: {dotted}" + "".join(f" (see {script})" for script, _ in Counter(scripts).most_common(1))


def _scripts_with(dotted):
    name = dotted.rpartition(".")[2].replace("_", "")
    declaration = re.compile(rf"^(?:export )?(?:async )?(?:function\*?|class) {name}\b", re.I | re.M)
    scripts = (path for path in sorted(PAGE.rglob("*.js")) if declaration.search(path.read_text(encoding="utf-8")))
    return [path.relative_to(ROOT).as_posix() for path in scripts]


def digests(root=ROOT):
    """Under the dotted name of each function, class and constant."""
    found, due = {}, [ENTRY]
    while due:
        module, name = due.pop()
        dotted = f"{module}.{name}"
        if dotted in found or any(f"{dotted}.".startswith(f"{each}.") for each in UNMIRRORED):
            continue
        match _names_in(root, module).get(name):
            case tuple(imported):
                due.append(imported)
            case ast.AST() as definition:
                found[dotted] = hashlib.sha256(ascii(_logic_of(definition)).encode()).hexdigest()[:8]
                due += [(module, node.id) for node in ast.walk(definition) if isinstance(node, ast.Name)]
            case None if _path_of(root, dotted).exists():  # A module that was imported whole.
                due += [(dotted, each) for each in _names_in(root, dotted)]
    return dict(sorted(found.items()))


@cache
def _names_in(root, module):
    """Each with its definition, or with the module and name that it was imported from."""
    path = _path_of(root, module)
    names = {}
    for node in ast.parse((path if path.exists() else path.with_suffix("") / "__init__.py").read_bytes()).body:
        match node:
            case ast.ImportFrom(module=str(other)) if other.startswith("webmorph."):
                names |= {each.asname or each.name: (other.removeprefix("webmorph."), each.name) for each in node.names}
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
                names[name] = node
            case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
                names |= {each.id: node for each in ast.walk(target) if isinstance(each, ast.Name)}
    return names


def _path_of(root, module):
    return root.joinpath(*module.split(".")).with_suffix(".py")


def _logic_of(value):
    """Without docstrings, annotations and empty fields, of which each release of Python adds some."""
    if isinstance(value, list):
        return [_logic_of(each) for each in value if not _is_docstring(each)]
    if not isinstance(value, ast.AST):
        return value
    fields = {name: part for name, part in ast.iter_fields(value) if name not in ("annotation", "returns")}
    return type(value).__name__, {name: _logic_of(part) for name, part in fields.items() if part not in (None, [])}


def _is_docstring(node):
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


if __name__ == "__main__":
    FILE.write_text(json.dumps(digests(), indent=1) + "\n", encoding="utf-8")
