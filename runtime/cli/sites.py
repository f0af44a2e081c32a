"""Opening the store and the site that a command names."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from webmorph.runtime.log import Log
from webmorph.runtime.log.store import Store


def store_of(options: Namespace) -> Store:
    return Store(options.out, options.store)


@contextmanager
def opened(options: Namespace) -> Iterator[tuple[str, Log]]:
    store = store_of(options)
    site = store.find(options.site, options.session)
    with store.open(site) as log:
        yield site, log
