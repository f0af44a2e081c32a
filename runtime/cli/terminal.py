"""Writing to the terminal. A site's text must stay text there, so every line passes through here."""

import json
import os
import re
import shlex
import shutil
import sys
import textwrap
from argparse import Namespace
from collections.abc import Iterable, Sequence
from typing import Literal

import msgspec

from webmorph.runtime.database_urls import without_password, without_passwords
from webmorph.runtime.monitoring.logs import JsonStderr

# Controls, and the marks that reverse or hide text.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def _escaped(text: str) -> str:
    """In JSON's notation, so that JSON stays the same JSON."""
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def say(text: str = "") -> None:
    print(_escaped(text))


def complain(text: str, level: Literal["info", "warning", "error"] = "warning") -> None:
    """Only JSON logs show the level."""
    text = without_passwords(text)
    if isinstance(sys.stderr, JsonStderr):
        sys.stderr.report(level, text.removeprefix("webmorph: "))
    else:
        print(_escaped(text), file=sys.stderr)


def has_person() -> bool:
    """A pipe is no person: whoever runs the command could have put the answer in it."""
    return bool(sys.stdin and sys.stdin.isatty())


def agrees(question: str) -> bool:
    complain(f"{question} [y/N]")
    # Not `sys.stdin`: Python aborts at exit if a thread is still reading from that.
    return os.read(sys.stdin.fileno(), 1024).strip().lower() in (b"y", b"yes")


def say_json(value: object, indent: int | None = 2) -> None:
    is_unicode = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
    separators = None if indent else (",", ":")
    say(json.dumps(msgspec.to_builtins(value), indent=indent, separators=separators, ensure_ascii=not is_unicode))


def say_table(rows: Iterable[Sequence[object]], indent: str = "") -> None:
    cells = [[" ".join(str(cell).split()) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        say((indent + "  ".join(map(str.ljust, row, widths))).rstrip())


def say_wrapped(text: str, indent: str = "") -> None:
    width = min(shutil.get_terminal_size((120, 24)).columns, 120)
    say(
        textwrap.fill(
            text, width, initial_indent=indent, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
        )
    )


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def command_line(options: Namespace, *words: str) -> str:
    """A command to suggest, for the same store."""
    given = {"--out": options.out, "--store": options.store and without_password(options.store)}
    return shlex.join(
        ["webmorph", *words, *(part for flag in given if given[flag] for part in (flag, str(given[flag])))]
    )
