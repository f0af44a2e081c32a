"""Why a model gave no reply, in words that name the way out and can be logged."""

import re
from contextlib import suppress

from webmorph.events.dialogue import ModelChoice
from webmorph.events.errors import CallError, ErrorCode
from webmorph.projections.page.text.words import visible
from webmorph.runtime.models.keys import ANTHROPIC_KEYS, ENDPOINT_KEY, OPENAI_KEY, without_keys
from webmorph.runtime.models.untrusted import encodable, parsed

_LONGEST_QUOTE = 300
_TOO_LONG = re.compile(r"context[ _](length|size|window)|too long|too many tokens", re.IGNORECASE)


def server_of(choice: ModelChoice) -> str:
    if choice.base_url:
        return f"The server at {choice.base_url}"
    return "Anthropic's API" if choice.provider == "anthropic" else "OpenAI's API"


def address_advice(choice: ModelChoice) -> str:
    if choice.base_url:
        return "Check that it is running, and --model-base-url, which usually ends in /v1."
    return f"Check your network, HTTPS_PROXY and {choice.provider.upper()}_BASE_URL."


def quoted(text: str) -> str:
    """Words that are not ours: on one line, short, and without a key."""
    return visible(" ".join(without_keys(encodable(text)).split())[:_LONGEST_QUOTE])


def complaint_in(body: bytes) -> str:
    """What a server says went wrong, if it says so in JSON."""
    with suppress(ValueError):
        match parsed(body):
            case {"error": {"message": str(words)}} | {"error": str(words)}:
                return quoted(words)
            case {"message": str(words)} | {"detail": str(words)} | [{"error": {"message": str(words)}}]:
                return quoted(words)
    return ""


def rejection(choice: ModelChoice, status: int, body: bytes) -> CallError:
    complaint = complaint_in(body)
    said = f' ("{complaint}")' if complaint else ""
    code = ErrorCode.PERMISSION_DENIED if status in (401, 402, 403) else ErrorCode.RUNTIME_ERROR
    return CallError(code, f"{server_of(choice)} answered {status}{said}. {_advice(choice, status, complaint)}")


def _advice(choice: ModelChoice, status: int, complaint: str) -> str:
    if status in (401, 403):
        key = ENDPOINT_KEY if choice.base_url else ANTHROPIC_KEYS[0] if choice.provider == "anthropic" else OPENAI_KEY
        return f"Check {key}, and that it may use {choice.id}."
    if status in (402, 429):
        return "Try again later, or check the account's limits and credit."
    if status == 413 or _TOO_LONG.search(complaint):
        return "The dialogue is too long for this model. Give it a larger context, or choose another with --model-id."
    if status >= 500:
        return "Try again later, or choose another model with --model-id."
    if status < 400:
        return f"Redirects are not followed. {address_advice(choice)}"
    advice = f"Check that it has a model {choice.id} that can call tools, or choose another with --model-id."
    return f"{advice} {address_advice(choice)}" if status in (404, 405) else advice


def misshapen(choice: ModelChoice, wire: str, body: bytes, error: Exception) -> CallError:
    if complaint := complaint_in(body):  # Gateways report errors with status 200.
        return CallError(ErrorCode.RUNTIME_ERROR, f'{server_of(choice)} failed ("{complaint}"). Try again later.')
    what = "a web page" if body.lstrip().startswith(b"<") else quoted(str(error))
    problem = f"{server_of(choice)} did not answer in the {wire} format ({what}). {address_advice(choice)}"
    return CallError(ErrorCode.OUTPUT_INVALID, problem)
