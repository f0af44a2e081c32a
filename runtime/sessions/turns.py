"""One request at a time, across processes, for a site whose every answer may void the cookie that asked for it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import trio

from webmorph.runtime.sessions.locks import POLL_SECONDS, Lock

_Answer = TypeVar("_Answer")
_LONGEST_TURN = 3.0  # A long poll must not hold up the others.


async def in_turn(lock: Lock, exchange: Callable[[], Awaitable[_Answer]]) -> _Answer:
    """During its turn it cannot be cancelled, because the new cookie would be lost with the answer."""
    with suppress(OSError):  # In a store that cannot be written, no new cookie is kept anyway.
        while not lock.take():  # noqa: ASYNC110 - the holder may be another process
            await trio.sleep(POLL_SECONDS)

    async def end_turn() -> None:
        await trio.sleep(_LONGEST_TURN)
        lock.release()
        turn.shield = False

    try:
        with trio.CancelScope(shield=True) as turn:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(end_turn)
                try:
                    return await exchange()
                except Exception as error:  # The nursery would wrap it in a group.
                    failure = error
                finally:
                    nursery.cancel_scope.cancel()
        raise failure
    finally:
        lock.release()
