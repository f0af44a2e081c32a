"""From the keywords of `discover`, which the studio takes too, to a run's settings."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import msgspec

from webmorph.events.errors import WebMorphError
from webmorph.events.settings import Settings
from webmorph.runtime.credentials import CredentialFile
from webmorph.runtime.defaults import DEFAULT_DELAY, DEFAULT_MAX_PAGES
from webmorph.runtime.log.store import start_url
from webmorph.runtime.operator.permissions import (
    check_session,
    checked_bundle,
    origins_of,
    path_patterns,
    with_credentials,
)
from webmorph.runtime.redaction import storable


class _Checked(msgspec.Struct, forbid_unknown_fields=True):
    """Nothing checks a script's types, and `allow_private="no"` must not pass for a yes."""

    url: str
    publish: bool = True
    max_pages: Annotated[int, msgspec.Meta(gt=0, lt=2**62)] = DEFAULT_MAX_PAGES
    delay: Annotated[float, msgspec.Meta(ge=0, le=3600)] = DEFAULT_DELAY
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    allow_hosts: tuple[str, ...] = ()
    allow_private: bool = False
    post_search: bool = False
    strict_methods: bool = False
    ignore_robots: bool = False
    ca_bundle: Any = None
    session: str = ""


def settings_of(url: str, options: Mapping[str, object], credentials: CredentialFile) -> Settings:
    try:
        given = msgspec.convert({"url": url, **options}, _Checked)
    except msgspec.ValidationError as error:
        raise WebMorphError(f"An argument of `discover` is wrong. {str(error).replace('$.', '')}.") from error
    settings = Settings(
        url=storable(start_url(given.url)),
        max_pages=given.max_pages,
        delay=given.delay,
        include=path_patterns(given.include),
        exclude=path_patterns(given.exclude),
        allow_origins=origins_of(given.allow_hosts),
        allow_private=given.allow_private,
        post_search=given.post_search,
        ignore_robots=given.ignore_robots,
        ca_bundle=checked_bundle(None if given.ca_bundle is None else Path(given.ca_bundle)),
        no_model=True,
        publish=given.publish,
        strict_methods=given.strict_methods,
        session=given.session,
    )
    check_session(settings, credentials)
    return with_credentials(settings, credentials)
