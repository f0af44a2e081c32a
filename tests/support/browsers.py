"""Real browsers, handed on from test to test without their pages. Starting one takes a second."""

import asyncio
from contextlib import contextmanager, suppress

import pytest
import trio

from webmorph.runtime.browser import chromium
from webmorph.runtime.browser.bridge import Bridge
from webmorph.runtime.browser.engine import Engine


class LastingBridge(Bridge):
    """A browser belongs to the thread that started it."""

    async def aclose(self):
        pass


class SpareBrowsers:
    def __init__(self):
        self._bridge, self._idle = LastingBridge(), []

    @contextmanager
    def lent(self):
        start, close = Engine.start, Engine.close

        async def take(is_visible):
            return self._idle.pop() if self._idle and not is_visible else await start(is_visible)

        async def give_back(engine):
            if not engine._is_visible and await _emptied(engine):
                self._idle.append(engine)
            else:
                await close(engine)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(chromium, "Bridge", lambda: self._bridge)
            patch.setattr(Engine, "start", take)
            patch.setattr(Engine, "close", give_back)
            yield

    def close(self):
        for engine in self._idle:
            trio.run(self._bridge.call, engine.close)
        trio.run(Bridge.aclose, self._bridge)


async def _emptied(engine):
    with suppress(Exception):
        async with asyncio.timeout(5):
            for context in engine._browser.contexts:
                await context.close()
        return await engine.is_alive()
    return False
