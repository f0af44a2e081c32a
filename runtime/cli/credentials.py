"""Commands that bind a secret to an origin. No message here repeats what was typed: any of it could be the secret."""

import base64
import getpass
import os
import re
import sys
from argparse import Namespace

from webmorph.events.base import Json
from webmorph.events.errors import WebMorphError
from webmorph.events.urls import absolute, origin_of
from webmorph.runtime.cli.sites import store_of
from webmorph.runtime.cli.terminal import command_line, complain, has_person, say, say_json, say_table
from webmorph.runtime.credentials import Secret
from webmorph.runtime.files import decoded
from webmorph.runtime.web.headers import HEADER_NAME, HEADER_VALUE, RESERVED_HEADERS

LONGEST_VALUE = 8000  # Servers refuse longer headers.
_LOOPBACK = re.compile(r"(localhost|127(\.\d+){3}|\[::1\])([:/?#]|$)", re.I)
_HOST = re.compile(r"https?://([\w.-]+|\[[\da-f:.]+\])(:\d+)?")
_SCHEME = re.compile(r"([A-Za-z][A-Za-z-]{0,15}) +(.+)")


def credentials(options: Namespace) -> None:
    {"set": _set, "list": _list, "remove": _remove}[options.action](options)


def _set(options: Namespace) -> None:
    file, origin = store_of(options).credentials, _origin(options.host)
    if options.header is not None:
        _check_header(options.header)
    file.secrets()  # If the file is unusable, say so before asking for anything.
    text = _read(options, origin)
    secret = _basic(origin, text) if options.basic else _keyed(origin, options.header, text)
    file.set(secret)
    if origin.startswith("http://") and not _LOOPBACK.match(origin.removeprefix("http://")):
        complain(f"webmorph: {origin} is plain http, so anyone on the way can read this credential.")
    if options.json:
        say_json(_as_json(secret))
    else:
        say(f"{origin} will be sent `{_outline(secret)}`. Tools that need it come from the next `webmorph run`.")


def _list(options: Namespace) -> None:
    secrets = store_of(options).credentials.secrets()
    if options.json:
        say_json([_as_json(secret) for secret in secrets])
    elif secrets:
        say_table((secret.origin, _outline(secret)) for secret in secrets)
    else:
        say(f"No credentials are set. Set one with: {command_line(options, 'credentials', 'set', 'HOST')}")


def _remove(options: Namespace) -> None:
    file, origin = store_of(options).credentials, _origin(options.host)
    secret = next((secret for secret in file.secrets() if secret.origin == origin), None)
    if secret is None:
        raise WebMorphError(f"{origin} has no credential. `{command_line(options, 'credentials', 'list')}` shows all.")
    file.remove(origin)
    if options.json:
        say_json(_as_json(secret))
    else:
        say(f"Removed the credential for {origin}.")


def _as_json(secret: Secret) -> Json:
    return {"name": secret.credential.name, "origin": secret.origin, "header": secret.header, "scheme": secret.scheme}


def _outline(secret: Secret) -> str:
    return " ".join(filter(None, (f"{secret.header}:", secret.scheme, "***")))


def _origin(typed: str) -> str:
    """Unlike a start URL, a host with an odd port is https too: a key goes in the clear only if that was spelt out."""
    text = typed.strip()
    url = absolute(text if "://" in text else f"{'http' if _LOOPBACK.match(text) else 'https'}://{text}")
    if url is None or not _HOST.fullmatch(url[: url.index("/", len("https://"))]):
        raise WebMorphError("HOST must be one exact host or origin, such as api.example.com, with no user or wildcard.")
    return origin_of(url)


def _check_header(name: str) -> None:
    if not HEADER_NAME.fullmatch(name):
        raise WebMorphError("--header takes a header's name alone, such as X-Api-Key. The value is asked for next.")
    if name.lower() in RESERVED_HEADERS:
        raise WebMorphError(f"WebMorph writes the {name} header itself. Name the one that the API takes its key in.")


def _read(options: Namespace, origin: str) -> str:
    if options.env is not None:
        text = os.environ.get(options.env, "")
        if not text:
            raise WebMorphError("The variable that --env names is empty or not exported. Give its name, without a $.")
    elif has_person():
        text = _asked(origin, options.basic)
    else:
        text = decoded(sys.stdin.buffer.read(4 * LONGEST_VALUE)) if sys.stdin else ""
    if not text.strip():
        raise WebMorphError("No value was given. Type it at the prompt, pipe it in, or name a variable with --env.")
    if len(text) > LONGEST_VALUE:
        raise WebMorphError(f"The value is over {LONGEST_VALUE:,} characters long. Give the key alone.")
    return text


def _asked(origin: str, is_basic: bool) -> str:
    try:
        if is_basic:
            return f"{getpass.getpass(f'User for {origin} (not shown): ')}:{getpass.getpass('Password: ')}"
        return getpass.getpass(f"Key for {origin} (not shown): ")
    except EOFError:
        return ""


def _basic(origin: str, text: str) -> Secret:
    pair = text.strip("\r\n")  # A password may end in a space.
    if ":" not in pair or not pair.isprintable():
        raise WebMorphError("--basic takes one line, user:password. For a key with no password, end it with a colon.")
    return Secret(origin, "Authorization", base64.b64encode(pair.encode()).decode(), "Basic")


def _keyed(origin: str, header: str | None, text: str) -> Secret:
    name = header or "Authorization"
    # People paste the whole line from an API's manual.
    value = re.sub(rf"^{re.escape(name)}:\s*", "", text.strip(), flags=re.I)
    if not (value and HEADER_VALUE.fullmatch(value)):
        raise WebMorphError("The value must be one line of printable ASCII. Check that you copied the key alone.")
    if value.lower() == "bearer":
        raise WebMorphError("The value has no key after its scheme. Check that you copied all of it.")
    if name.lower() == "authorization" and (spelt := _SCHEME.fullmatch(value)):
        return Secret(origin, name, spelt[2], spelt[1])
    return Secret(origin, name, value, "" if header else "Bearer")
