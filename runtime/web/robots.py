"""Reading a robots.txt as RFC 9309 means it."""

import codecs
import re

from protego import Protego

ROBOTS_NAME = "WebMorph"
_AGENT_LINE = re.compile(r"\s*+user(?:-|\s*+)agent(?:\s*+:|\s)\s*+([^#]+)", re.I)  # As loosely as Protego reads it.
_OUR_NAME = re.compile(rf"\**+{ROBOTS_NAME}(?![\w-])", re.I)


def parse_robots(body: bytes) -> Protego:
    # The standard asks for UTF-8, but a file that an editor saved otherwise still means its rules.
    encoding = "utf-16" if body.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    return Protego.parse("\n".join(map(_with_known_agent, body.decode(encoding, "replace").splitlines())))


def _with_known_agent(line: str) -> str:
    """An agent is us, everybody, or "other".

    Protego would take a group for "Web" as ours, and so drop the rules for everybody. It also copies a group's rules
    for each of its agents, which with thousands of both takes minutes.
    """
    if not (named := _AGENT_LINE.match(line)):
        return line
    agent = named[1].strip()
    return f"User-agent: {agent if agent == '*' else ROBOTS_NAME if _OUR_NAME.match(agent) else 'other'}"
