"""Getting an action ready for the operator to approve."""

from webmorph.events.errors import WebMorphError
from webmorph.projections.registry import Listed
from webmorph.runtime.credentials import CredentialFile
from webmorph.runtime.log import Log
from webmorph.runtime.operator.candidates import actions_of
from webmorph.runtime.operator.operations import registry_of, tool_named
from webmorph.runtime.runs import discovery


async def made_afresh(log: Log, name: str, credentials: CredentialFile) -> Listed:
    """An action that discovery listed gets its tool now, from the page as it is today."""
    listed = registry_of(log).find(name)
    action = actions_of(log).get(listed.id if listed else name)
    if listed and listed.latest.tool.effect == "read":
        raise WebMorphError(f"{name} only reads, and needs no approval. `webmorph publish` serves it.")
    if action is None and listed is None:
        raise WebMorphError(f"The site has no action {name!r}. `webmorph actions SITE` lists them.")
    if action:
        await discovery.make_action(log, action, credentials=credentials)
    made = tool_named(registry_of(log), name)
    if not made.passes:
        verdict = made.latest.verdict
        raise WebMorphError(f"{made.name} failed validation. {verdict.failures[0].note if verdict else ''}")
    return made
