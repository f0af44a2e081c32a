"""From a file of tools to the start of the run that will validate them."""

from webmorph.events.errors import CallError, WebMorphError
from webmorph.events.settings import Scope, Settings
from webmorph.events.transfer import ToolsSupplied
from webmorph.events.urls import absolute
from webmorph.projections.page.addresses.risk import acting_part
from webmorph.runtime.evidence import Evidence
from webmorph.runtime.log.store import Store, site_id
from webmorph.runtime.policy import Policy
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


def check_file_may_choose(settings: Settings, store: Store) -> None:
    """For settings whose URL is the file's. It could name any machine of the operator's, or any site of the store."""
    way_out = f"If that is the site that you mean, give it after the file's name: {settings.url}"
    if (site := site_id(settings.url, settings.session)) in store.sites():
        raise WebMorphError(
            f"The file is for {site}, which the store has. An import is a new run of it, whose flags then hold for "
            f"all its tools. {way_out}"
        )
    if settings.url in Scope().including(*settings.allow_origins):
        return
    if settings.allow_private:
        raise WebMorphError(f"--allow-private holds only for hosts that you type, and not for the file's. {way_out}")
    try:
        Policy(settings).check_shown(settings.url)
    except CallError as error:
        typed = f", and the site after the file's name: {settings.url}" * str(error).endswith("--allow-private")
        raise WebMorphError(f"The file's site is refused: {error.failure.message}{typed}") from error


def supplied(name: str, file: ToolFile, settings: Settings, *, may_use_credentials: bool) -> Evidence:
    """Raises `WebMorphError` with the place of each thing that breaks the contract or is not allowed."""
    refuse_any(name, contract_faults(file.tools))
    refuse_any(name, Rights(settings, may_use_credentials).faults(file.tools))
    return Evidence([ToolsSupplied(name=name.encode(errors="replace").decode(), tools=file.tools)], {})
