"""A recording's way through the log: it is kept whatever comes of it, and then studied in a run of its own."""

from msgspec.structs import replace

from webmorph.events.discovery import HostAdopted
from webmorph.events.errors import WebMorphError
from webmorph.events.settings import Scope, Settings
from webmorph.events.teaching import Demonstration, DemonstrationGiven, DemonstrationKept
from webmorph.events.tool import BROWSER_SUFFIX
from webmorph.events.urls import origin_of
from webmorph.runtime import recorder
from webmorph.runtime.credentials import CredentialFile
from webmorph.runtime.evidence import Evidence
from webmorph.runtime.log import Batch, Log
from webmorph.runtime.operator.candidates import actions_of, candidates_of
from webmorph.runtime.operator.operations import progress_of, registry_of
from webmorph.runtime.policy import Policy
from webmorph.runtime.recorder.notebook import Notebook
from webmorph.runtime.runs import discovery
from webmorph.runtime.web.client import HttpClient

KEPT = "What you recorded is kept. Add --again to the same command, and the browser opens where you left off."
_SWITCHES = ("allow_private", "ignore_robots", "post_search", "strict_methods", "ca_bundle")


def settings_for(log: Log, given: Settings) -> Settings:
    """All of a site's tools are served under the settings of one run, so a recording must keep to those."""
    run = progress_of(log).standing
    if run is None or run.status != "finished":
        return replace(given, no_model=True)
    own = run.settings
    if run.taught:
        switches = {name: getattr(given, name) or getattr(own, name) for name in _SWITCHES}
        origins = tuple(dict.fromkeys((*own.allow_origins, *given.allow_origins)))
        exclude = tuple(dict.fromkeys((*own.exclude, *given.exclude)))
        return replace(given, url=own.url, allow_origins=origins, exclude=exclude, no_model=True, **switches)
    lacking = [f"--{name.replace('_', '-')}" for name in _SWITCHES if getattr(given, name) and not getattr(own, name)]
    lacking += [f"--allow-host {each}" for each in given.allow_origins if each not in own.allow_origins]
    lacking += [f"--exclude {each}" for each in given.exclude if each not in own.exclude]
    if lacking:
        raise WebMorphError(
            f"The site's tools are served with the flags of run {run.number}, which lack {' '.join(lacking)}. "
            f"Record without that, or first give it to `webmorph run {own.url}`."
        )
    return replace(own, no_model=True, publish=False)


def last_shown(log: Log) -> Demonstration:
    match [entry.event for entry in log.read(types=(DemonstrationKept,))]:
        case [*_, DemonstrationKept(demonstration=shown)]:
            return shown
    raise WebMorphError("This site has no recording to go on with. Leave out --again.")


async def take_down(log: Log, settings: Settings, begun: Demonstration, credentials: CredentialFile) -> Demonstration:
    """Raises `WebMorphError` if the person does not finish. Even if cancelled, it logs how far they came."""
    policy = Policy(settings, _adopted(log))
    async with HttpClient(policy, None, credentials) as client:
        notebook = Notebook(begun, _taken(log), client.keyring.revealing())
        try:
            await recorder.watch(notebook, policy, client)
        finally:
            shown = notebook.shown
            if has_work := bool(shown.moves or shown.rows or shown.fields or shown.text):
                log.append(Batch([DemonstrationKept(demonstration=shown)], "operator"))
    if not notebook.is_finished:
        raise WebMorphError(f"The window was closed before Finish was pressed. {KEPT * has_work}".strip())
    return shown


async def learn(
    log: Log, settings: Settings, shown: Demonstration, watch: discovery.Watch, credentials: CredentialFile
) -> int:
    """Returns the number of its run."""
    # The policy let the person go there, so any other origin is the start's twin.
    visited = {origin_of(url) for url in (*(move.page for move in shown.moves), shown.end) if url}
    origins = dict.fromkeys([*_adopted(log), *sorted(each for each in visited if each not in Scope.typed_in(settings))])
    opening = Evidence([*(HostAdopted(origin=each) for each in origins), DemonstrationGiven(demonstration=shown)], {})
    return await discovery.start(log, settings, watch, credentials=credentials, evidence=opening)


def _adopted(log: Log) -> list[str]:
    run = progress_of(log).standing
    return run.adopted if run else []


def _taken(log: Log) -> set[str]:
    """A recording may take the place of another, and of nothing else."""
    tools = registry_of(log).tools
    names = [name for each in tools for name in (each.id, each.name) if not (each.is_taught and name == each.id)]
    return {name.removesuffix(BROWSER_SUFFIX) for name in (*names, *actions_of(log), *candidates_of(log))}
