"""Exports discovered sites for WebMCP, and makes the same calls in a page of each and in Python.

python -m tests.bench.webmcp SITE...

The calls are each tool's examples and the trials of its validation, a search for nonsense, and every item of the
lists' first answers. Each is followed along its cursors.
"""

import json
import sys
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from tests.webmcp.twins import chromium, in_page, in_python, walked
from webmorph.runtime import diagnostics
from webmorph.runtime.cli import main as webmorph
from webmorph.runtime.transfer.file import ToolFile

MOST_ANSWERS = 4


def exported(site):
    with TemporaryDirectory() as folder, redirect_stderr(StringIO()) as err:
        with redirect_stdout(StringIO()) as out:
            failed = webmorph(["export", site])
        with redirect_stdout(StringIO()):
            failed = failed or webmorph(["export", site, "--format", "webmcp", "--to", folder])
        if failed:
            sys.exit(err.getvalue())
        definitions = json.loads(Path(folder, "webmorph-webmcp.json").read_bytes())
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


def compare(site, browser):
    file, definitions, script = exported(site)
    page = browser.new_page()
    page.goto(file.url)
    page.evaluate(script)
    covered = {tool["name"] for tool in definitions["tools"]}
    counts, urls = Counter(tools=len(file.tools), covered=len(covered)), {}
    lists_first = sorted(file.tools, key=lambda each: "url" in each.tool.input_schema["required"])
    for portable in (each for each in lists_first if each.tool.name in covered):
        tool = portable.tool
        for number, arguments in enumerate(list(calls_of(portable, urls))):
            ours = walked(partial(in_python, file.url, tool), arguments, MOST_ANSWERS)
            theirs = walked(partial(in_page, page, tool.name), arguments, MOST_ANSWERS)
            counts.update(["equal" if ours == theirs else "different"] + ["errors"] * isinstance(ours[0], str))
            if ours != theirs:
                print(f"  {tool.name} {arguments}: {difference(ours, theirs)}")
            if not number and isinstance(ours[0], dict):
                urls |= dict.fromkeys(item["url"] for item in ours[0].get("items", ()) if item.get("url"))
    for each in definitions["left_out"]:
        print(f"  left out {each['name']}: {each['reason']}")
    return counts


def difference(ours, theirs):
    one, other = (json.dumps(each, sort_keys=True, ensure_ascii=False) for each in (ours, theirs))
    start = max(0, next(at for at in range(len(one) + 1) if one[at : at + 1] != other[at : at + 1]) - 60)
    return f"Python has {one[start : start + 200]!r}, and the page {other[start : start + 200]!r}"


def main(*sites):
    diagnostics.configure(verbose=False)
    total = Counter()
    with chromium() as browser:
        for site in sites:
            total += (counts := compare(site, browser))
            print(site, dict(counts))
    print("all", dict(total))
    sys.exit(1 if total["different"] else 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
