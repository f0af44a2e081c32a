"""What the flags of a command that fetches pages allow."""

from argparse import Namespace

from msgspec.structs import replace

from webmorph.events.settings import Settings
from webmorph.runtime.cli.parser.values import is_url
from webmorph.runtime.cli.sites import store_of
from webmorph.runtime.log.store import start_url
from webmorph.runtime.operator.permissions import (
    check_session,
    checked_bundle,
    origins_of,
    path_patterns,
    with_credentials,
)
from webmorph.runtime.redaction import storable


def study_settings(typed: str, options: Namespace) -> Settings:
    """From the flags of `run`."""
    settings = replace(
        access_settings(storable(start_url(typed)), options),
        max_pages=options.max_pages,
        include=path_patterns(options.include),
        exclude=path_patterns(options.exclude),
        post_search=options.post_search,
        no_model=options.no_model,
        publish=options.publish,
        openapi_urls=tuple(dict.fromkeys(storable(start_url(each)) for each in options.openapi if is_url(each))),
    )
    return with_credentials(settings, store_of(options).credentials)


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
