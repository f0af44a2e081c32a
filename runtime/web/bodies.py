"""Reading a body within a limit, however it is compressed."""

import zlib
from collections.abc import AsyncIterable

from webmorph.events.errors import CallError, ErrorCode

_GZIP_MAGIC = b"\x1f\x8b"


async def read_body(chunks: AsyncIterable[bytes], encoding: str, limit: int, url: str) -> bytes:
    """httpx inflates without bound, so that a few hundred bytes can become gigabytes."""
    received = bytearray()
    async for chunk in chunks:
        received += chunk
        _check_size(received, limit, url)
    body = bytes(received)
    if encoding not in ("", "identity", "gzip", "x-gzip", "deflate"):
        raise CallError(ErrorCode.RUNTIME_ERROR, f"{url} is compressed in a way that we did not ask for.")
    if encoding == "deflate" and body:
        # Half the world's "deflate" lacks its zlib header.
        body = _inflate(body, zlib.MAX_WBITS if body[0] & 0x0F == 8 else -zlib.MAX_WBITS, limit, url)
    # Once for the transfer, and once more for a file such as sitemap.xml.gz.
    for _ in range(2):
        if body.startswith(_GZIP_MAGIC):
            body = _inflate(body, zlib.MAX_WBITS | 16, limit, url)
    return body


def _inflate(data: bytes, window: int, limit: int, url: str) -> bytes:
    inflater = zlib.decompressobj(window)
    try:
        body = inflater.decompress(data, limit + 1)
    except zlib.error as error:
        raise CallError(ErrorCode.RUNTIME_ERROR, f"{url} sent damaged compressed data. Try again later.") from error
    _check_size(body, limit, url)
    if not inflater.eof:
        raise CallError(ErrorCode.RUNTIME_ERROR, f"{url} was cut short. Try again later.")
    return body


def _check_size(body: bytes | bytearray, limit: int, url: str) -> None:
    if len(body) > limit:
        raise CallError(
            ErrorCode.RUNTIME_ERROR, f"{url} is larger than the limit of {limit >> 20} MiB, and was not read."
        )
