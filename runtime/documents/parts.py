"""A JSON or YAML file as a tree whose every part knows its line."""

import difflib
import json
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple, TypeAlias

import yaml

from webmorph.events.errors import WebMorphError
from webmorph.projections.page.text.words import shorten
from webmorph.runtime.documents.jsonc import without_extras
from webmorph.runtime.files import read_text

Scalar: TypeAlias = str | int | float | bool

_MOST_BYTES = 1 << 20
_MOST_PARTS = 5000  # A few aliases can stand for millions.
_DEEPEST = 12
_JSON_START = re.compile(r'(?:\s|//[^\n]*+|/\*.*?\*/)*+(?:\{\s*+["/}]|\[)', re.DOTALL)
_JSON_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[{}\[\]]|[^\s,:{}\[\]"]++')
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]{0,5}[1-9])?")
_BROKEN = re.compile("[\0\ud800-\udfff]")
_PASTED_SPACE = re.compile("^ *+(?:- )?(?:\\w++:|-)?\xa0", re.M)
_YAML_ADVICE = "Indent with spaces, line up the keys of one block, and quote a value that has : # @ { or [ in it."
_BRACES_ADVICE = {"workflow": "A reference has no braces: write it as in `$found.total`."}


class MistakeError(WebMorphError):
    def __init__(self, file: str, line: int, message: str) -> None:
        super().__init__(f"{file}, line {line}: {message}")


class Part(NamedTuple):
    value: "Scalar | list[Part] | dict[str, Part] | None"
    file: str
    line: int
    key: str  # What an error calls it.
    key_line: int = 0

    def mistake(self, message: str) -> MistakeError:
        return MistakeError(self.file, self.line, message)

    def misnamed(self, message: str) -> MistakeError:
        """A mistake in its key, which may stand on the line before."""
        return MistakeError(self.file, self.key_line or self.line, message)

    def members(self, example: str, allowed: Collection[str] | None = None) -> "dict[str, Part]":
        if self.value is None:
            return {}
        if not isinstance(self.value, dict):
            raise self.mistake(f"{self.key} takes keys with values, as in `{example}`.")
        for key, member in self.value.items():
            if allowed is not None and key not in allowed:
                raise member.misnamed(f"{member.key} means nothing here. {choices(key, allowed)}")
        return self.value

    def elements(self, example: str) -> "list[Part]":
        if not isinstance(self.value, list):
            raise self.mistake(f"{self.key} takes a list, as in `{example}`.")
        return self.value

    def text(self) -> str:
        if not isinstance(self.value, str) or not self.value.strip():
            raise self.mistake(f"{self.key} takes text. Write some after it, in quotes if it looks like a number.")
        return self.value.strip()

    def plain(self) -> Scalar | list[Scalar]:
        """As a tool's input takes it."""
        return [each.scalar() for each in self.value] if isinstance(self.value, list) else self.scalar()

    def scalar(self) -> Scalar:
        if self.value is None:
            raise self.mistake(f"{self.key} has no value. Give it one, or leave it out.")
        if isinstance(self.value, list | dict):
            raise self.mistake(f"{self.key} takes text, a number, true or false, or one list of those.")
        return self.value


def named(name: object) -> str:
    return f"`{shorten(str(name), 60)}`"


def choices(given: str, known: Collection[str]) -> str:
    """The way out of a wrong name."""
    guess = "".join(f"Do you mean `{each}`? " for each in difflib.get_close_matches(given[:100], known, 1))
    return f"{guess}The choices are: {shorten(', '.join(known), 600)}." if known else "There is nothing to choose from."


def read_document(path: Path, kind: str) -> Part:
    """`kind` is what its mistakes call it."""
    try:
        text = re.sub(r"\r\n?", "\n", read_text(path, _MOST_BYTES))
    except OSError as error:
        raise WebMorphError(f"{path} cannot be read: {error.strerror}. Give a {kind}'s JSON or YAML file.") from error
    tree = _Tree(path.name, kind)
    if "\ufffd" in text:
        raise tree.mistake(_line_at(text, text.index("\ufffd")), "This is not UTF-8. Save the file as UTF-8.")
    try:
        return tree.of_json(text) if path.suffix.lower() == ".json" or _JSON_START.match(text) else tree.of_yaml(text)
    except RecursionError:
        raise tree.mistake(1, f"It is nested too deeply for a {kind}. Check that it is the right file.") from None


def _line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


class _Tree:
    """Both syntaxes go through YAML's nodes, which keep their places and any key that is given twice."""

    def __init__(self, file: str, kind: str) -> None:
        self._file, self._kind, self._count = file, kind, 0

    def mistake(self, line: int, message: str) -> MistakeError:
        return MistakeError(self._file, line, message)

    def of_yaml(self, text: str) -> Part:
        try:
            root = yaml.compose(text, yaml.BaseLoader)
        except yaml.MarkedYAMLError as error:
            found, begun = (mark.line + 1 if mark else 1 for mark in (error.problem_mark, error.context_mark))
            context = f" ({error.context}, from line {begun})" if error.context and error.context_mark else ""
            # What is never closed is missed only at the end, far from its cause.
            line = begun if context and re.search("stream|expected ':'", error.problem or "") else found
            advice = _YAML_ADVICE
            if pasted := _PASTED_SPACE.search(text):
                advice = f"Line {_line_at(text, pasted.end())} has a no-break space, which is no space to YAML."
            raise self.mistake(line, f"This is not YAML: {error.problem}{context}. {advice}") from error
        except yaml.reader.ReaderError as error:
            raise self.mistake(_line_at(text, error.position), "This has a control character. Remove it.") from error
        return self._part(root, "The file", 0) if root else Part(None, self._file, 1, "The file")

    def of_json(self, text: str) -> Part:
        plain = without_extras(text)
        try:
            json.loads(plain, parse_int=str)
        except json.JSONDecodeError as error:
            advice = "Look for a missing comma, quote or bracket here or just before."
            raise self.mistake(error.lineno, f"This is not JSON: {error.msg.removesuffix(' at')}. {advice}") from error
        lines = enumerate(plain.split("\n"))
        tokens = ((number, token) for number, line in lines for token in _JSON_TOKEN.findall(line))
        return self._part(next(_json_nodes(tokens)), "The file", 0)

    def _part(self, node: yaml.Node, key: str, depth: int) -> Part:
        part = Part(None, self._file, node.start_mark.line + 1, key)
        self._count += 1
        if self._count > _MOST_PARTS or depth > _DEEPEST:
            raise part.mistake(
                f"This is too large or too deep for a {self._kind}. Look for an alias that repeats itself."
            )
        if node.tag.removeprefix("tag:yaml.org,2002:") not in ("str", "seq", "map"):
            raise part.mistake(f"A {self._kind} is plain data, with no tags. Quote a value that starts with `!`.")
        if isinstance(node, yaml.SequenceNode):
            return part._replace(value=[self._part(each, f"An entry of {key}", depth + 1) for each in node.value])
        if isinstance(node, yaml.ScalarNode):
            if _BROKEN.search(node.value):
                raise part.mistake("This has an escape that stands for no character. Write the character itself.")
            return part._replace(value=node.value if node.style else _unquoted(node.value))
        members: dict[str, Part] = {}
        for name, value in node.value:
            line = name.start_mark.line + 1
            if not isinstance(name, yaml.ScalarNode):
                raise self.mistake(line, f"A key is a word. {_BRACES_ADVICE.get(self._kind, _YAML_ADVICE)}")
            if name.value in members:
                raise self.mistake(
                    line, f"{named(name.value)} is on line {members[name.value].key_line} too. Keep one."
                )
            members[name.value] = self._part(value, named(name.value), depth + 1)._replace(key_line=line)
        return part._replace(value=members)


def _unquoted(text: str) -> Scalar | None:
    """Only what reads back the same is a number. So `no`, `007`, `1.10`, `12:30` and dates stay as they were typed."""
    if text.lower() in ("", "~", "null"):
        return None
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    number: int | float | None = json.loads(text) if _NUMBER.fullmatch(text) else None
    return number if str(number) == text and number is not None else text


def _json_nodes(tokens: Iterator[tuple[int, str]]) -> Iterator[yaml.Node]:
    """Those up to the next closing bracket, of a text that is known to be JSON."""
    for line, token in tokens:
        mark = yaml.Mark("", 0, line, 0, None, 0)
        if token in ("]", "}"):
            return
        if token == "[":
            yield yaml.SequenceNode("seq", list(_json_nodes(tokens)), mark)
        elif token == "{":
            inner = list(_json_nodes(tokens))
            yield yaml.MappingNode("map", list(zip(inner[::2], inner[1::2], strict=True)), mark)
        elif token.startswith('"'):
            yield yaml.ScalarNode("str", json.loads(token), mark, style='"')
        else:
            yield yaml.ScalarNode("str", token, mark)
