"""Reading a robots.txt as RFC 9309 means it."""

import codecs
import re

from protego import Protego

ROBOTS_NAME = "WebMorph"
_AGENT_LINE = re.compile(r"(user-agent[ \t]*:[ \t]*)([a-z]+)", re.I)


def parse_robots(body: bytes) -> Protego:
    def exact(line: re.Match[str]) -> str:
        """Protego would take a group for "Web" as ours, and so drop the rules for everybody."""
        is_prefix = ROBOTS_NAME.lower()[:-1].startswith(line[2].lower())
        return f"{line[1]}other" if is_prefix else line[0]

    # The standard asks for UTF-8, but a file that an editor saved otherwise still means its rules.
    encoding = "utf-16" if body.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    return Protego.parse(_AGENT_LINE.sub(exact, body.decode(encoding, "replace")))
