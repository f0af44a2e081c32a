"""Real page readers, handed on from test to test. Starting one takes longer than most tests."""

from contextlib import contextmanager

import pytest
import trio

from webmorph.runtime.readers import pool
from webmorph.runtime.readers.pool import Readers


class SpareReaders:
    def __init__(self):
        self._idle = []

    @contextmanager
    def lent(self):
        spawn = pool._spawn

        async def take():
            while self._idle:
                if (process := self._idle.pop()).poll() is None:
                    return process
            return await spawn()

        async def give_back(readers, *_):
            while readers._idle:
                self._idle.append(readers._idle.pop())

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(pool, "_spawn", take)
            patch.setattr(Readers, "__aexit__", give_back)
            yield

    def close(self):
        for process in self._idle:
            trio.run(pool._end, process)
