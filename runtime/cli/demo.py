"""The command that shows it all on a bundled site."""

import sys
import tempfile
import time
from argparse import Namespace
from functools import partial
from typing import NoReturn
from urllib.parse import urljoin

from webmorph.events.base import Json
from webmorph.events.settings import Settings
from webmorph.runtime.cli.calls import call_once
from webmorph.runtime.cli.runs import study
from webmorph.runtime.cli.sites import store_of
from webmorph.runtime.cli.terminal import say, say_json
from webmorph.runtime.defaults import DEFAULT_MAX_PAGES
from webmorph.runtime.demo import demo_site, service
from webmorph.runtime.log import Log
from webmorph.runtime.log.store import site_id
from webmorph.runtime.operator.operations import tool_named
from webmorph.runtime.runs import discovery


def demo(options: Namespace) -> None:
    if options.serve:
        _serve_demo()
    options.json = False
    with demo_site() as url, tempfile.TemporaryDirectory() as scratch:
        say(f"A small bookshop is running at {url}. WebMorph has been told nothing about it.\n")
        settings = Settings(url, DEFAULT_MAX_PAGES, delay=0, allow_private=True, no_model=True, publish=True)
        if not (options.out or options.store):
            options.store = scratch
        with store_of(options).open(site_id(url)) as log:
            registry = study(options, site_id(url), log, partial(discovery.start, log, settings))
            search = tool_named(registry, "search_books").current.tool
            found = _show_call(options, log, search.name, search.examples[0])
            _show_call(options, log, "get_book", {"url": found["items"][0]["url"]})
    say("\nNext, a site of your own: webmorph run example.com --publish")


def _serve_demo() -> NoReturn:
    with demo_site() as url:
        say(f"A small bookshop is running until Ctrl-C. Try the extension on {urljoin(url, service.PATH)}")
        sys.stdout.flush()
        while True:
            time.sleep(60)  # Unlike waiting on a lock, Ctrl-C ends this on every system.


def _show_call(options: Namespace, log: Log, name: str, arguments: Json) -> Json:
    say(f"\nCalling {name} with {', '.join(f'{key}={value}' for key, value in arguments.items())}")
    result = call_once(options, log, name, arguments)
    say_json(result)
    return result
