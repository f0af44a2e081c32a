"""From a file of tools to the start of the run that will validate them."""

from webmorph.events.errors import WebMorphError
from webmorph.events.settings import Scope, Settings
from webmorph.events.transfer import ToolsSupplied
from webmorph.events.urls import absolute, origin_of
from webmorph.projections.page.addresses.risk import acting_part
from webmorph.runtime.evidence import Evidence
from webmorph.runtime.redaction import storable
from webmorph.runtime.transfer.contract import contract_faults
from webmorph.runtime.transfer.file import Fault, ToolFile, refuse_any
from webmorph.runtime.transfer.rights import Rights


def site_url(name: str, file: ToolFile) -> str:
    """The policy trusts a start URL as the operator's own choice, which the file's is not."""
    url = absolute(file.url)
    if url is None:
        refuse_any(name, [Fault(".url", "It is not a web address.")])
    elif part := acting_part(url):
        refuse_any(
            name, [Fault(".url", f"It looks as if it acts ({part}). Give the site's URL after the file's name.")]
        )
    return storable(url or "")


def check_private_is_typed(settings: Settings) -> None:
    """For settings whose URL is the file's: it could name any machine of the operator's network."""
    if settings.allow_private and settings.url not in Scope().including(*settings.allow_origins):
        raise WebMorphError(
            f"--allow-private holds only for hosts that you type, and the file names {origin_of(settings.url)}. "
            f"If that is the site that you mean, give it after the file's name: {settings.url}"
        )


def supplied(name: str, file: ToolFile, settings: Settings, *, may_use_credentials: bool) -> Evidence:
    """Raises `WebMorphError` with the place of each thing that breaks the contract or is not allowed."""
    refuse_any(name, contract_faults(file.tools))
    refuse_any(name, Rights(settings, may_use_credentials).faults(file.tools))
    return Evidence([ToolsSupplied(name=name.encode(errors="replace").decode(), tools=file.tools)], {})
