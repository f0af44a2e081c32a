"""Reading a body within a limit, however it is compressed."""

import zlib
from collections.abc import AsyncIterable
from typing import NamedTuple

from webmorph.events.errors import CallError, ErrorCode

_GZIP_MAGIC = b"\x1f\x8b"
# Any other word in the header is a server's mistake, such as a charset, which browsers overlook.
_UNREADABLE_CODINGS = frozenset({"br", "zstd", "compress", "dcb", "dcz"})
_MOST_GZIP_PARTS = 64


class Body(NamedTuple):
    data: bytes
    is_whole: bool  # If not, it went over the limit, and this is its start.


async def read_body(chunks: AsyncIterable[bytes], encoding: str, limit: int, url: str) -> Body:
    """httpx inflates without bound, so that a few hundred bytes can become gigabytes."""
    if _UNREADABLE_CODINGS.intersection(encoding.replace(",", " ").split()):
        raise CallError(ErrorCode.RUNTIME_ERROR, f"{url} is compressed in a way that we did not ask for.")
    received = bytearray()
    async for chunk in chunks:
        received += chunk
        if len(received) > limit:
            break
    body = Body(bytes(received[:limit]), len(received) <= limit)
    if encoding == "deflate" and body.data:
        # Half the world's "deflate" lacks its zlib header.
        body = _inflate(body, zlib.MAX_WBITS if body.data[0] & 0x0F == 8 else -zlib.MAX_WBITS, limit, url)
    # Once for the transfer, and once more for a file such as sitemap.xml.gz.
    for _ in range(2):
        if body.data.startswith(_GZIP_MAGIC):
            body = _inflate(body, zlib.MAX_WBITS | 16, limit, url)
    return body


def _inflate(packed: Body, window: int, limit: int, url: str) -> Body:
    rest, data = packed.data, b""
    for _ in range(_MOST_GZIP_PARTS):
        inflater = zlib.decompressobj(window)
        try:
            data += inflater.decompress(rest, limit + 1 - len(data))
        except zlib.error as error:
            raise CallError(ErrorCode.RUNTIME_ERROR, f"{url} sent damaged compressed data. Try again later.") from error
        if len(data) > limit or not packed.is_whole:
            break
        if not inflater.eof:
            raise CallError(ErrorCode.RUNTIME_ERROR, f"{url} was cut short. Try again later.")
        if not (rest := inflater.unused_data).startswith(_GZIP_MAGIC):
            return Body(data, is_whole=True)
    return Body(data[:limit], is_whole=False)
