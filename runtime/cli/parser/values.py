"""What an argument may be, and what to say when it is not."""

import math
import re
from argparse import ArgumentTypeError

from webmorph.runtime.sessions import SESSION_NAME


def is_url(typed: str) -> bool:
    return typed.strip().lower().startswith(("http://", "https://"))


def positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**62:
        raise ArgumentTypeError(f"give a whole number above 0, not {text!r}")
    return int(text)


def whole_number(text: str) -> int:
    return 0 if text == "0" else positive(text)


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"give a port from 0 to 65535, not {text!r}")
    return int(text)


def seconds_of(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= 3600:
        raise ArgumentTypeError(f"give seconds from 0 to 3600, such as 0.5, not {text!r}")
    return seconds


def interval_of(text: str) -> float:
    units = {"s": 1, "m": 60, "h": 3600, "d": 86400}
    given = re.fullmatch(r"(\d{1,6}(?:\.\d+)?) ?([smhd])", text.strip().lower())
    if not given or not 1 <= (seconds := float(given[1]) * units[given[2]]) <= 366 * units["d"]:
        raise ArgumentTypeError(f"give a time from 1s to 366d with its unit, such as 30m or 6h, not {text!r}")
    return seconds


def valid_text(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ArgumentTypeError("it is not valid text in this terminal's encoding") from None
    return text


def session_name(text: str) -> str:
    if not SESSION_NAME.fullmatch(text):
        raise ArgumentTypeError(f"give up to 32 lower-case letters, digits, - and _, such as work, not {text!r}")
    return text
