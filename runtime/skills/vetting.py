"""What a skill may repeat of the words of a site or a model: no instruction, foreign address or unknown name."""

import re
from collections.abc import Iterable, Iterator

from webmorph.events.base import Json
from webmorph.events.errors import ErrorCode
from webmorph.events.skill import Advice
from webmorph.events.tool import Tool
from webmorph.projections.page.addresses.foreign import is_foreign, own_sentences
from webmorph.projections.page.text.instructions import holds_instructions, without_hidden, without_instructions
from webmorph.projections.page.text.words import shorten, tidy
from webmorph.projections.skill import Skill

_LONGEST_TEXT = 2000
_NAME = re.compile(
    r"`(\w+)`|\b([a-zA-Z]\w*+)(?==)|\b([a-zA-Z0-9]++_\w++)|\b[Tt]he (\w++) (?:tool|input|parameter|argument)\b"
)
_SOURCES = re.compile(r" from (\w+)(?: or (\w+))?(?=\.)")


def is_showable(value: object, skill: Skill) -> bool:
    if isinstance(value, dict | list):
        return all(is_showable(each, skill) for each in (value.values() if isinstance(value, dict) else value))
    if not isinstance(value, str):
        return True
    is_plain = without_hidden(value) == value and not holds_instructions(value)
    return is_plain and not is_foreign(value, skill.url, skill.scope)


def sentences(text: str, skill: Skill) -> list[str]:
    """Those that may be repeated."""

    def callable_sources(match: re.Match[str]) -> str:
        names = [name for name in match.groups() if name and name not in skill.other_names]
        return f" from {' or '.join(names)}" if names else ""

    line = _SOURCES.sub(callable_sources, shorten(tidy(without_instructions(text)), _LONGEST_TEXT))
    found = own_sentences(line, skill.url, skill.scope)
    return [each for each in found if skill.other_names.isdisjoint(re.findall(r"\w+", each))]


def purpose(skill: Skill) -> list[str]:
    said = sentences(_renamed(skill.summary.purpose, skill), skill) if skill.summary else []
    return [each for each in said if names_only_the_real(each, skill, skill.tools.values())]


def names_only_the_real(text: str, skill: Skill, tools: Iterable[Tool]) -> bool:
    """Whether each word that is written as a name is a served tool's, or is in the schemas of these tools."""
    names = {"".join(groups) for groups in _NAME.findall(re.sub(r"//\S*", "", text))}
    schemas = (schema for tool in tools for schema in (tool.input_schema, tool.output_schema))
    theirs = (name for schema in schemas for name in _names(schema))
    return names <= {*ErrorCode, *(tool.name for tool in skill.tools.values()), *theirs}


def guidance(skill: Skill) -> Iterator[Advice]:
    """Under the tools' served names. Advice that is wrong in a part is not trusted in the rest."""
    served = {tool.name: tool for tool in skill.tools.values()} | skill.tools
    for advice in skill.summary.guidance if skill.summary else ():
        if not advice.tools or not served.keys() >= set(advice.tools):
            continue
        tools = [served[name] for name in advice.tools]
        intent, note = (_renamed(tidy(without_instructions(text)), skill) for text in (advice.intent, advice.note))
        if names_only_the_real(f"{intent} {note}", skill, tools):
            intent, note = (" ".join(sentences(text, skill)) for text in (intent, note))
            yield from [Advice(intent, tuple(tool.name for tool in tools), note)] if intent else ()


def _renamed(text: str, skill: Skill) -> str:
    served = {tool.name for tool in skill.tools.values()}
    names = {name: tool.name for name, tool in skill.tools.items() if name not in served}
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), text)


def _names(schema: Json) -> Iterator[str]:
    yield from schema.get("enum", ())
    yield from _names(schema["items"]) if "items" in schema else ()
    for name, part in schema.get("properties", {}).items():
        yield name
        yield from _names(part)
