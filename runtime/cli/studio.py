"""The command that serves the studio."""

import sys
from argparse import Namespace
from functools import partial
from itertools import chain, repeat

from webmorph.runtime.cli.loop import run_async
from webmorph.runtime.cli.sites import store_of
from webmorph.runtime.cli.terminal import complain, say
from webmorph.runtime.defaults import DEFAULT_HOST
from webmorph.runtime.serving.door import open_door
from webmorph.runtime.studio.app import serve_studio


def studio(options: Namespace) -> None:
    openings = chain(
        ["Open the studio with this link, which works once. Ctrl-C stops it."],
        repeat("A browser has come in. For another, use this link."),
    )

    def announce(link: str) -> None:
        complain(next(openings))
        say(link)
        sys.stdout.flush()

    with open_door(DEFAULT_HOST, options.port, None) as door:
        run_async(options, partial(serve_studio, store_of(options), door, announce))
