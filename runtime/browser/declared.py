"""The answer of a tool that a page declares through WebMCP, which may be data, text, or either in MCP's envelope."""

import json
from contextlib import suppress
from typing import Any

from webmorph.events.errors import CallError, ErrorCode
from webmorph.projections.page.text.words import shorten, tidy

_PART_TYPES = ("text", "image", "audio", "resource", "resource_link")
_LONGEST_COMPLAINT = 300


def data_in(answer: Any, tool: str) -> Any:
    """An object, an array or null. Anything else is text, and is given as `{"content": text}`."""
    if not isinstance(answer, dict):
        return answer if answer is None or isinstance(answer, list) else _from_texts([_as_text(answer)])
    texts = _texts_in(answer)
    if answer.get("isError") is True:
        said = shorten(tidy(" ".join(texts or ())), _LONGEST_COMPLAINT) or "It gave no reason."
        raise CallError(ErrorCode.RUNTIME_ERROR, f"The page's own tool {tool!r} failed. Check the inputs. {said}")
    if isinstance(structured := answer.get("structuredContent"), dict | list):
        return structured
    if texts == []:
        raise CallError(ErrorCode.OUTPUT_INVALID, f"The page's own tool {tool!r} gave neither text nor data.")
    return answer if texts is None else _from_texts(texts)


def _as_text(scalar: object) -> str:
    return scalar if isinstance(scalar, str) else json.dumps(scalar, default=str)


def _texts_in(answer: dict[str, Any]) -> list[str] | None:
    """None if it is no envelope: plain data may have a `content` too."""
    parts = answer.get("content")
    if not (isinstance(parts, list) and parts and all(map(_is_part, parts))):
        return None
    holders = (part["resource"] if isinstance(part.get("resource"), dict) else part for part in parts)
    return [holder["text"] for holder in holders if isinstance(holder.get("text"), str)]


def _is_part(part: object) -> bool:
    return (
        isinstance(part, dict)
        and part.get("type") in _PART_TYPES
        and bool({"text", "mimeType", "resource", "uri"} & part.keys())
    )


def _from_texts(texts: list[str]) -> Any:
    """Most tools write their data as JSON in a text, and some each record in a text of its own."""
    with suppress(ValueError, RecursionError):
        values = [json.loads(text) for text in texts]
        if all(isinstance(value, dict | list) for value in values):
            return values[0] if len(values) == 1 else values
    return {"content": "\n\n".join(texts)}
