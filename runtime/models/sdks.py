"""The providers' SDKs, which find the credentials and carry a request. Importing this module loads neither."""

import ipaddress
import os
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import httpx2

from webmorph.events.base import Json
from webmorph.events.dialogue import ModelChoice
from webmorph.events.errors import CallError, ErrorCode
from webmorph.runtime.models.keys import ANTHROPIC_KEYS, ENDPOINT_KEY, OPENAI_KEY, has_anthropic_credential

_LARGEST_ANSWER = 2 << 20
_NO_TIMEOUT_BUT_TO_CONNECT = httpx2.Timeout(None, connect=15)  # The client holds one deadline over all attempts.
# The last is the SDK's note to itself that we want the answer unparsed.
_ENDPOINT_HEADERS = re.compile(r"accept(-encoding)?|content-(length|type)|host|user-agent|x-stainless-raw-response")


class Answer(NamedTuple):
    status: int
    retry_after: str
    body: bytes


class Sdk(NamedTuple):
    create: Callable[..., Any]
    close: Callable[[], Awaitable[None]]
    status_error: type[Any]

    async def send(self, request: Json) -> Answer:
        """The answer as it came, because the SDKs do not check what they parse. Raises `ConnectionError`."""
        try:
            async with self.create(**request) as response:
                return Answer(response.status_code, "", await response.read())
        except self.status_error as error:
            refusal = error.response
            return Answer(refusal.status_code, refusal.headers.get("retry-after", ""), refusal.content)
        except Exception as error:
            # An SDK wraps what goes wrong beneath it, and our own limits with it.
            for cause in (error, error.__cause__):
                if isinstance(cause, CallError):
                    raise cause from None
                if isinstance(cause, httpx2.TransportError):
                    raise ConnectionError(str(cause) or type(cause).__name__) from None
            raise


def load(choice: ModelChoice) -> Sdk:
    """Takes seconds, so call it in a thread. Raises `CallError` if a key is missing."""
    if choice.provider == "agent":
        raise CallError(ErrorCode.RUNTIME_ERROR, "An agent is not asked for replies. It drives `webmorph harness`.")
    if choice.provider == "anthropic":
        return _anthropic()
    return _endpoint(choice.base_url) if choice.base_url else _openai()


def _anthropic() -> Sdk:
    if not any(map(_key, ANTHROPIC_KEYS)) and not has_anthropic_credential():
        raise _missing(ANTHROPIC_KEYS[0])
    import anthropic

    http = anthropic.DefaultAsyncHttpxClient(**_http_options(os.environ.get("ANTHROPIC_BASE_URL", "")))
    client = anthropic.AsyncAnthropic(http_client=http, max_retries=0, timeout=_NO_TIMEOUT_BUT_TO_CONNECT)
    return Sdk(client.messages.with_streaming_response.create, client.close, anthropic.APIStatusError)


def _openai() -> Sdk:
    if not _key(OPENAI_KEY):
        raise _missing(OPENAI_KEY)
    import openai

    http = openai.DefaultAsyncHttpxClient(**_http_options(os.environ.get("OPENAI_BASE_URL", "")))
    client = openai.AsyncOpenAI(http_client=http, max_retries=0, timeout=_NO_TIMEOUT_BUT_TO_CONNECT)
    return Sdk(client.responses.with_streaming_response.create, client.close, openai.APIStatusError)


def _endpoint(base_url: str) -> Sdk:
    key = _key(ENDPOINT_KEY)
    import openai

    async def own_headers_only(request: httpx2.Request) -> None:
        """The SDK adds an organisation, a project and custom headers from the environment. They are OpenAI's."""
        for name in [name for name in request.headers if not _ENDPOINT_HEADERS.fullmatch(name)]:
            del request.headers[name]
        if key:
            request.headers["Authorization"] = f"Bearer {key}"

    http = openai.DefaultAsyncHttpxClient(**_http_options(base_url, own_headers_only))
    client = openai.AsyncOpenAI(
        api_key="unused", base_url=base_url, http_client=http, max_retries=0, timeout=_NO_TIMEOUT_BUT_TO_CONNECT
    )
    return Sdk(client.chat.completions.with_streaming_response.create, client.close, openai.APIStatusError)


def _key(name: str) -> str:
    key = os.environ.get(name, "")
    if not re.fullmatch(r"[!-~]*", key):  # The HTTP library's own complaint would quote it.
        problem = f"{name} holds a space, a line break or a character that no key has. Set it again."
        raise CallError(ErrorCode.PERMISSION_DENIED, problem)
    return key


def _missing(name: str) -> CallError:
    return CallError(ErrorCode.PERMISSION_DENIED, f"The model needs a key. Set {name}, in the environment or in .env.")


def _http_options(base_url: str, *on_request: Callable[[httpx2.Request], Awaitable[None]]) -> Json:
    options: Json = {
        "follow_redirects": False,  # The dialogue goes to the host that was named, and to no other.
        "headers": {"Accept-Encoding": "identity"},  # So that the limit on bytes is a limit on memory.
        "event_hooks": {"request": list(on_request), "response": [_bound]},
    }
    if _is_loopback(base_url):  # A proxy cannot reach this machine's own server.
        options |= {"transport": httpx2.AsyncHTTPTransport(), "trust_env": False}
    return options


def _is_loopback(url: str) -> bool:
    with suppress(ValueError):
        host = urlsplit(url).hostname or ""
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    return False


async def _bound(response: httpx2.Response) -> None:
    """A hook, because the SDKs read an error's body before we see it."""
    if response.headers.get("content-encoding", "identity").lower() != "identity":
        problem = "The model's server compressed its answer, though asked not to. Check any proxy before it."
        raise CallError(ErrorCode.OUTPUT_INVALID, problem)
    assert isinstance(response.stream, httpx2.AsyncByteStream)
    response.stream = _Bounded(response.stream)


class _Bounded(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream) -> None:
        self._stream = stream
        self._chunks = aiter(stream)
        self._size = 0

    def __aiter__(self) -> AsyncIterator[bytes]:
        return self

    async def __anext__(self) -> bytes:
        chunk = await anext(self._chunks)
        self._size += len(chunk)
        if self._size > _LARGEST_ANSWER:
            problem = f"The model's server sent more than {_LARGEST_ANSWER >> 20} MiB in one answer. Check its address."
            raise CallError(ErrorCode.OUTPUT_INVALID, problem)
        return chunk

    async def aclose(self) -> None:
        await self._stream.aclose()
