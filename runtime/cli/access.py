"""What the flags of a command that fetches pages allow."""

import re
from argparse import Namespace

from webmorph.events.errors import WebMorphError
from webmorph.events.settings import Settings
from webmorph.events.urls import origin_of, path_of
from webmorph.runtime.log.store import start_url
from webmorph.runtime.web.transport import trust_store


def access_settings(url: str, options: Namespace) -> Settings:
    """For the one page at `url`."""
    ca_bundle = str(options.ca_bundle.expanduser().absolute()) if options.ca_bundle else None
    if ca_bundle:
        trust_store(ca_bundle)
    return Settings(
        url=url,
        max_pages=1,
        delay=options.delay,
        allow_origins=tuple(origin for host in options.allow_host for origin in _origins(host)),
        allow_private=options.allow_private,
        ignore_robots=options.ignore_robots,
        ca_bundle=ca_bundle,
        strict_methods=options.strict_methods,
    )


def _origins(host: str) -> list[str]:
    """A host without a port stands for its http and its https port."""
    url = start_url(host)
    if "*" in host or "@" in host or path_of(url) != "/":
        raise WebMorphError(
            f"--allow-host takes one exact host, such as api.example.com or example.com:8443, not {host!r}."
        )
    name = url.split("/")[2]
    return [origin_of(url)] if "://" in host or re.search(r":\d+/?$", host) else [f"https://{name}", f"http://{name}"]
