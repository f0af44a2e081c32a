"""Exports discovered sites for WebMCP, and makes the same calls in a page of each and in Python.

python -m tests.bench.webmcp SITE...

The calls are each tool's examples and the trials of its validation, a search for nonsense, every item of the lists'
first answers, an item that does not exist, and bad inputs. Each is followed along its cursors. Then the examples are
called with every selector spoilt, as after a redesign. The browser prefers German, as a visitor's may.
"""

import gzip
import json
import re
import sys
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import msgspec
from msgspec.structs import replace

from tests.webmcp.twins import chromium, in_page, in_python, walked
from webmorph.runtime import diagnostics
from webmorph.runtime.cli import main as webmorph
from webmorph.runtime.transfer.file import ToolFile
from webmorph.runtime.webmcp.export import Definitions, definitions_of, script_of

MOST_ANSWERS = 4


def exported(site):
    with TemporaryDirectory() as folder, redirect_stderr(StringIO()) as err:
        with redirect_stdout(StringIO()) as out:
            failed = webmorph(["export", site])
        with redirect_stdout(StringIO()):
            failed = failed or webmorph(["export", site, "--format", "webmcp", "--to", folder])
        if failed:
            sys.exit(err.getvalue())
        definitions = msgspec.json.decode(Path(folder, "webmorph-webmcp.json").read_bytes(), type=Definitions)
        script = Path(folder, "webmorph-webmcp.js").read_text()
    return msgspec.json.decode(out.getvalue(), type=ToolFile), definitions, script


def calls_of(portable, urls):
    tool, trials = portable.tool, portable.trials
    yield from (*tool.examples, *trials.unseen)
    yield from (trials.control | {name: value} for name, values in trials.variations.items() for value in values[:2])
    own = {"query": "qzvwxkj", "limit": 3, "find": "the"}
    yield from (tool.examples[0] | {name: own[name]} for name in own if name in tool.input_schema["properties"])
    if "url" in tool.input_schema["required"]:
        yield from ({"url": url} for url in urls)
        yield {"url": re.sub(r"\w+(?=(\.html)?/?$)", "987654", tool.examples[0]["url"], count=1)}
    yield from (
        tool.examples[0] | bad for bad in ({"no_such_input": 1}, {"cursor": "nonsense"}, {"cursor": "/no/such"})
    )


def spoilt(value):
    """A tool, or a part of one, whose selectors and pointers find nothing."""
    if isinstance(value, tuple):
        return tuple(map(spoilt, value))
    if not isinstance(value, msgspec.Struct):
        return value
    parts = {name: spoilt(part) for name, part in msgspec.structs.asdict(value).items()}
    for name in ("selector", "content", "frame"):
        if isinstance(old := parts.get(name), str) and old:
            parts[name] = f"/gone{old}" if old.startswith("/") else f"gone {old}"
    return type(value)(**parts)


def compare(file, definitions, script, browser):
    page = browser.new_page(locale="de-DE")
    page.goto(definitions.url)
    page.evaluate(script)
    exported_tools = {each.name: each for each in definitions.tools}
    covered = [each for each in file.tools if each.tool.name in exported_tools]
    counts, urls = Counter(tools=len(file.tools), covered=len(covered)), {}

    def call_both(tool, arguments):
        ours = walked(partial(in_python, definitions.url, tool), arguments, MOST_ANSWERS)
        theirs = walked(partial(in_page, page, tool.name), arguments, MOST_ANSWERS)
        counts.update(["equal" if ours == theirs else "different"] + [ours[0]] * isinstance(ours[0], str))
        if ours != theirs:
            print(f"  {tool.name} {arguments}: {difference(ours, theirs)}")
        return ours[0]

    for portable in sorted(covered, key=lambda each: "url" in each.tool.input_schema["required"]):
        own = exported_tools[portable.tool.name]  # It may lack the fields that a page embeds.
        tool = replace(portable.tool, program=own.program, output_schema=own.output_schema)
        first, *_ = [call_both(tool, arguments) for arguments in calls_of(portable, urls)]
        if isinstance(first, dict):
            urls |= dict.fromkeys(item["url"] for item in first.get("items", ()) if item.get("url"))
        stale = replace(spoilt(tool), name=f"stale_{tool.name}")
        page.evaluate(script_of(definitions_of(definitions.url, [stale])))
        call_both(stale, tool.examples[0])
    for each in definitions.left_out:
        print(f"  left out {each.name}: {each.reason}")
    return counts


def difference(ours, theirs):
    one, other = (json.dumps(each, sort_keys=True, ensure_ascii=False) for each in (ours, theirs))
    start = max(0, next(at for at in range(len(one) + 1) if one[at : at + 1] != other[at : at + 1]) - 60)
    return f"Python has {one[start : start + 200]!r}, and the page {other[start : start + 200]!r}"


def main(*sites):
    diagnostics.configure(verbose=False)
    total = Counter()
    for site in sites:
        file, definitions, script = exported(site)
        with chromium(urlsplit(definitions.url).hostname) as browser:
            total += (counts := compare(file, definitions, script, browser))
        print(site, dict(counts), f"{len(script) // 1000} KB, {len(gzip.compress(script.encode())) // 1000} KB in gzip")
    print("all", dict(total))
    sys.exit(1 if total["different"] else 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
