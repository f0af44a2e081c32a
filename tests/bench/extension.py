"""Approves the search that the extension proposes on sites of the ground, and compares its answers with the sites' own.

tests/bench/ground/ground up SITE    # for each of gitea, oscar, sphinx and verdaccio
python -m tests.bench.extension [--host local] [SITE ...]
"""

import argparse
import re
import statistics
import time
from typing import NamedTuple

from tests.support.extension import browsing

WORDS = 5
NONSENSE = "zzyzxq"


class Site(NamedTuple):
    """The selectors serve only to read the site as a visitor, without the extension."""

    url: str
    titles: str
    box: str
    hits: str


SITES = {
    "gitea": Site("http://127.0.0.1:8204/workshop/inventory/issues", ".issue-title", "[name=q]", ".issue-title"),
    "oscar": Site("http://127.0.0.1:8206/catalogue/", ".product_pod h3 a", "input[name=q]", ".product_pod h3 a"),
    "sphinx": Site("http://127.0.0.1:8207/", ".toctree-l2 a", "input[name=q]", "ul.search > li > a"),
    "verdaccio": Site("http://127.0.0.1:8205/", ".package-title", "header input", "[role=listbox] li"),
}


def titles_in(page, selector):
    page.locator(selector).first.wait_for()
    return [text.strip().splitlines()[0] for text in page.locator(selector).all_inner_texts()]


def visitors_hits(browser, site, word):
    with browser.context.new_page() as page:
        page.goto(site.url)
        page.locator(site.box).first.press_sequentially(word)
        page.keyboard.press("Enter")
        page.wait_for_timeout(2000)
        return titles_in(page, site.hits)


def named_in(result, titles):
    """In the order in which the result has them. A page that stays shows its own list under the answer."""
    text = result.get("appeared", result["content"])
    return sorted((title for title in titles if title in text), key=text.index)


def measure(browser, name, site):
    tab = browser.open(site.url)
    listed = titles_in(tab.page, site.titles)
    words = list(dict.fromkeys(re.split(r"[ -]", title)[-1].lower() for title in listed))[:WORDS]
    expected = {word: visitors_hits(browser, site, word) for word in words}
    known = {*listed, *(title for hits in expected.values() for title in hits)}

    proposed = tab.click_extension().panel.locator("article", has_text=re.compile(r"query\??: string"))
    tool = proposed.first.get_attribute("aria-label")
    tab.approve(tool)
    seconds = []
    for word, hits in (expected | {NONSENSE: []}).items():
        started = time.monotonic()
        result = tab.call(tool, query=word)
        seconds.append(time.monotonic() - started)
        assert named_in(result, known) == hits, (word, hits, result)
    assert tab.page.url == site.url
    print(
        f"{name}: `{tool}` ({result['outcome']}) gave a visitor's {sum(map(len, expected.values()))} hits in order for "
        f"{', '.join(words)}, and none for nonsense; median {statistics.median(seconds):.1f} s"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("sites", metavar="SITE", nargs="*", default=list(SITES))
    parser.add_argument("--host", choices=["native", "local"], default="native")
    options = parser.parse_args()
    with browsing(options.host) as browser:
        for name in options.sites:
            measure(browser, name, SITES[name])
            browser.reset()


if __name__ == "__main__":
    main()
