"""The command that takes in another store's tools."""

from argparse import Namespace
from functools import partial

from msgspec.structs import replace

from webmorph.events.settings import Settings
from webmorph.runtime.cli.access import access_settings
from webmorph.runtime.cli.runs import study_resumably
from webmorph.runtime.cli.sites import store_of
from webmorph.runtime.log.store import site_id, start_url
from webmorph.runtime.operator.permissions import path_patterns, with_credentials
from webmorph.runtime.redaction import storable
from webmorph.runtime.runs import discovery
from webmorph.runtime.transfer.file import ToolFile, read_tool_file
from webmorph.runtime.transfer.importing import check_file_may_choose, site_url, supplied


def import_tools(options: Namespace) -> None:
    store, file = store_of(options), read_tool_file(options.file)
    settings = _settings(options, file)
    if not options.url:
        check_file_may_choose(settings, store)
    evidence = supplied(options.file.name, file, settings, may_use_credentials=options.use_credentials)
    settings, site = with_credentials(settings, store.credentials), site_id(settings.url, settings.session)
    with store.open(site) as log:
        work = partial(discovery.start, log, settings, credentials=store.credentials, evidence=evidence)
        study_resumably(options, site, log, work)


def _settings(options: Namespace, file: ToolFile) -> Settings:
    url = storable(start_url(options.url)) if options.url else site_url(options.file.name, file)
    return replace(
        access_settings(url, options),
        exclude=path_patterns(options.exclude),
        post_search=options.post_search,
        publish=options.publish,
        no_model=True,
    )
