"""What several of these tests need."""

import json
import threading
import time
from contextlib import contextmanager
from itertools import count

from tests.support.command import LOOPBACK_FLAGS
from tests.support.server import Reply, bookshop

TOOLS = {"search_books", "list_books", "get_book", "read_page"}
PATIENCE = 60  # Seconds after which a test that hangs fails instead.


def eventually(condition, patience=PATIENCE):
    """What it gives, once that is true."""
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.05)
    return result


def lines_of(text):
    return [json.loads(line) for line in text.splitlines()]


def tags_of(entries):
    return [entry["event"]["type"] for entry in entries]


def by_name(tools):
    return {tool["name"]: tool for tool in tools}


def statuses(tools):
    return {tool["name"]: tool["status"] for tool in tools}


def essence(tools):
    """Tools without what differs between two runs: positions in the log, and timings."""
    return [{key: value for key, value in tool.items() if key not in ("evidence", "seconds")} for tool in tools]


def rewritten(old, new):
    """The bookshop after a change to its pages."""

    def app(asked):
        reply = bookshop(asked)
        return Reply(reply.body.replace(old, new), reply.status)

    return app


@contextmanager
def ending(process):
    """No process outlives a test that fails."""
    with process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def held(site, at):
    """From request number `at`, the site answers nothing until the block ends. The event is set on that request."""
    app, numbers = site.app, count(1)
    reached, released = threading.Event(), threading.Event()

    def holding(asked):
        if next(numbers) >= at:
            reached.set()
            released.wait(PATIENCE)
        return app(asked)

    site.app = holding
    try:
        yield reached, released
    finally:
        site.app = app
        released.set()


@contextmanager
def held_run(webmorph, site, at, *flags):
    """A run that is waiting for the answer to request number `at`, and a function that lets the site go on."""
    with (
        held(site, at) as (reached, released),
        ending(webmorph.start("run", site.url, *LOOPBACK_FLAGS, *flags)) as process,
    ):
        assert reached.wait(PATIENCE)
        yield process, released.set
