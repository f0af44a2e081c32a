"""What the flags of a command that fetches pages allow."""

from argparse import Namespace

from webmorph.events.settings import Settings
from webmorph.runtime.cli.sites import store_of
from webmorph.runtime.permissions import check_session, checked_bundle, origins_of


def access_settings(url: str, options: Namespace) -> Settings:
    """For the one page at `url`."""
    settings = allowed_settings(url, options)
    check_session(settings, store_of(options).credentials)
    return settings


def allowed_settings(url: str, options: Namespace) -> Settings:
    """Whether or not their session exists yet."""
    return Settings(
        url=url,
        max_pages=1,
        delay=options.delay,
        allow_origins=origins_of(options.allow_host),
        allow_private=options.allow_private,
        ignore_robots=options.ignore_robots,
        ca_bundle=checked_bundle(options.ca_bundle),
        strict_methods=options.strict_methods,
        session=options.session,
    )
