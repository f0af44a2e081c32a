"""One turn of a model: its request, a few attempts under one deadline, and the reading of the answer."""

import json
import re
from typing import TYPE_CHECKING

import msgspec
import structlog
import trio

from webmorph.events.base import Json
from webmorph.events.dialogue import ModelChoice, Prompt, Reply, Usage
from webmorph.events.errors import CallError, ErrorCode
from webmorph.runtime.models import chat, messages, responses
from webmorph.runtime.models.failures import address_advice, complaint_in, misshapen, quoted, rejection, server_of
from webmorph.runtime.models.turns import Wire, reply_of
from webmorph.runtime.models.untrusted import encodable, parsed

if TYPE_CHECKING:
    from webmorph.runtime.models.sdks import Answer, Sdk

diagnostics = structlog.get_logger()

DEADLINE = 600.0  # Seconds for one turn. A local model may read a long prompt for minutes.
PAUSES = (1.0, 3.0, 9.0)  # Before each further attempt, unless the server names its own.
_LONGEST_PAUSE = 60.0  # Limits are by the minute. The SDKs would wait for as long as they are told.
_BYTES_PER_TOKEN = 4
_DISLIKES_STRICTNESS = re.compile(r"\bstrict|grammar|schema|max_tokens|encrypted.content", re.IGNORECASE)


class ModelClient:
    def __init__(self, choice: ModelChoice) -> None:
        self._choice = choice
        self._wire = _wire_of(choice)
        self._sdk: Sdk | None = None
        self._loading = trio.Lock()
        self._strict = True

    async def reply(self, prompt: Prompt) -> Reply:
        with trio.move_on_after(DEADLINE):
            request, answer = await self._ask(prompt)
            if answer.status != 200:
                raise rejection(self._choice, answer.status, answer.body)
            return self._read(prompt, request, answer.body)
        problem = f"gave no reply within {DEADLINE:g} s. Try again later, or choose a faster model with --model-id."
        raise CallError(ErrorCode.TIMEOUT, f"{server_of(self._choice)} {problem}")

    async def aclose(self) -> None:
        if self._sdk:
            with trio.move_on_after(5, shield=True):
                await self._sdk.close()

    async def _ask(self, prompt: Prompt) -> tuple[Json, "Answer"]:
        strict = self._strict
        request = encodable(self._wire.request(self._choice.id, prompt, strict))
        answer = await self._send_patiently(request)
        if strict and answer.status in (400, 422) and _DISLIKES_STRICTNESS.search(reason := complaint_in(answer.body)):
            # Not every model has strict tools, or has room for all of ours. Arguments are checked by code anyway.
            diagnostics.warning("The model rejects a strict request, so plain ones are sent.", reason=reason)
            self._strict = False
            return await self._ask(prompt)
        return request, answer

    async def _send_patiently(self, request: Json) -> "Answer":
        for usual in PAUSES:
            answer = await self._send(request)
            pause = usual if isinstance(answer, CallError) else _pause_after(answer, usual)
            if pause is None:
                break
            diagnostics.debug("The model is asked again.", after=pause)
            await trio.sleep(pause)
        else:
            answer = await self._send(request)
        if isinstance(answer, CallError):
            raise answer
        return answer

    async def _send(self, request: Json) -> "Answer | CallError":
        """A failure that may pass is returned, and any other is raised."""
        server = server_of(self._choice)
        try:
            async with self._loading:
                self._sdk = self._sdk or await trio.to_thread.run_sync(_load, self._choice, abandon_on_cancel=True)
            return await self._sdk.send(request)
        except CallError:
            raise
        except ConnectionError as error:
            problem = f"{server} was not reached, or broke off ({quoted(str(error))}). {address_advice(self._choice)}"
            return CallError(ErrorCode.RUNTIME_ERROR, problem)
        except Exception as error:  # A broken profile, a proxy that the SDK cannot use: it has no one class for them.
            variables = f"the {self._choice.provider.upper()}_ and proxy variables"
            problem = f"{server} could not be asked ({type(error).__name__}: {quoted(str(error))}). Check {variables}."
            raise CallError(ErrorCode.RUNTIME_ERROR, problem) from None

    def _read(self, prompt: Prompt, request: Json, body: bytes) -> Reply:
        try:
            turn = self._wire.turn(parsed(body))
        except (ValueError, msgspec.ValidationError) as error:
            raise misshapen(self._choice, self._wire.NAME, body, error) from None
        if not turn.usage.total:  # A server that does not count must still meet the budget.
            estimate = Usage(len(json.dumps(request)) // _BYTES_PER_TOKEN, 0, len(body) // _BYTES_PER_TOKEN)
            turn = turn._replace(usage=estimate)
        return reply_of(turn, self._wire.NAME, prompt)


def _wire_of(choice: ModelChoice) -> Wire:
    if choice.provider == "anthropic":
        return messages
    return chat if choice.base_url else responses


def _load(choice: ModelChoice) -> "Sdk":
    from webmorph.runtime.models import sdks  # Even their HTTP library is slow to import.

    return sdks.load(choice)


def _pause_after(answer: "Answer", usual: float) -> float | None:
    """None if another attempt is not worth making."""
    if answer.status not in (408, 429) and answer.status < 500:
        return None
    pause = float(answer.retry_after) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", answer.retry_after) else usual
    return pause if pause <= _LONGEST_PAUSE else None
