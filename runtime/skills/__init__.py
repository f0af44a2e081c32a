"""A site's skill, in the Agent Skills format. It is made from the log alone."""

from webmorph.events.errors import WebMorphError
from webmorph.projections.skill import SKILL_EVENTS, Lessons, Skill
from webmorph.runtime.log import Log, fold
from webmorph.runtime.log.store import Store
from webmorph.runtime.skills.commands import Commands
from webmorph.runtime.skills.discretion import without_pages
from webmorph.runtime.skills.document import document


def skill_of(log: Log) -> Skill:
    if skill := fold(Lessons(), log.read(types=SKILL_EVENTS)).skill():
        return without_pages(skill) if skill.is_signed_in else skill
    raise WebMorphError("The site has no tool that can be called, so it has no skill. `webmorph tools SITE` says why.")


def skill_text(log: Log, site: str, store: Store) -> str:
    """The text of SKILL.md. Raises `WebMorphError` if no tool can be called."""
    return document(skill_of(log), Commands.here(site, store))
