"""Times the studio's log view on 100,000 events, from each act until the page shows its outcome.

python -m tests.bench.studio
"""

import random
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.studio.driving import press, running, visit
from tests.studio.long_log import EVENTS, SITE, write_long_log
from tests.support.command import Command
from webmorph.runtime.browser.finding import find_browser
from webmorph.runtime.log.store import Store

TIMES = 20
JOBS = EVENTS // 50
WATCH = """() => {
    window.longest = 0;
    new PerformanceObserver((tasks) => {
        for (const task of tasks.getEntries()) longest = Math.max(longest, task.duration);
    }).observe({type: "longtask"});
}"""


def timed(page, act, selector, text):
    started = time.perf_counter()
    act()
    page.wait_for_function("([s, t]) => document.querySelector(s)?.textContent.includes(t)", arg=[selector, text])
    return (time.perf_counter() - started) * 1000


def acts(page):
    """Each takes the number of a job, and gives milliseconds."""
    slider, events, find = page.get_by_role("slider"), page.get_by_role("listbox"), page.get_by_label("Find")
    scroll = "(box, share) => { box.scrollTop = (box.scrollHeight - box.clientHeight) * share }"
    return {
        "slide to an event, and see the site as it stood": lambda job: timed(
            page, lambda: slider.fill(str(job * 50 + 4)), ".inspector h2", f"#{job * 50 + 4}"
        ),
        "scroll anywhere": lambda job: timed(page, lambda: events.evaluate(scroll, job / JOBS), ".rows", f"/{job}/0"),
        "find words": lambda job: timed(page, lambda: find.fill(f"/{job}/7"), ".line", f"/{job}/7"),
    }


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        write_long_log(Store(Path(folder)))
        with running(Command(Path(folder))) as studio:
            page = driver.chromium.launch(executable_path=find_browser()).new_page()
            page.goto(studio.link())
            page.wait_for_selector(".site")
            page.evaluate(WATCH)
            print(f"open the log: {timed(page, lambda: visit(page, SITE, 'log'), '.rows', 'run.finished'):.0f} ms")
            press(page, "As it stood", "tab")
            for name, act in acts(page).items():
                times = [act(job) for job in random.Random(1).sample(range(1, JOBS), TIMES)]
                print(f"{name}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms, of {TIMES}")
            print(f"the page's longest task over 50 ms: {page.evaluate('longest') or 'none'}")


if __name__ == "__main__":
    main()
