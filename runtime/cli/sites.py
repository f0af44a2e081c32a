"""Opening the site that a command names."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from webmorph.runtime.log import Log
from webmorph.runtime.log.store import Store


@contextmanager
def opened(options: Namespace) -> Iterator[tuple[str, Log]]:
    store = Store(options.out)
    site = store.find(options.site, options.session)
    with store.open(site) as log:
        yield site, log
