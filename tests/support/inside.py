"""The `webmorph` command within the test's own process, which is far quicker than starting one."""

import json
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from typing import NamedTuple

from tests.support.command import LOOPBACK_FLAGS
from webmorph.runtime.cli import main


class Done(NamedTuple):
    status: int
    out: str
    err: str


class Inside:
    """`store` must be what `WEBMORPH_HOME` names."""

    def __init__(self, store):
        self.store = store

    def __call__(self, *words):
        with redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as err:
            status = main([str(word) for word in words])
        assert "internal error" not in err.getvalue()
        return Done(status, out.getvalue(), err.getvalue())

    def json(self, *words):
        done = self(*words, "--json")
        assert done.status == 0, done.err
        return json.loads(done.out)

    def run(self, url, *flags):
        return self.json("run", url, *LOOPBACK_FLAGS, *flags)

    def succeeds(self, *words):
        done = self(*words)
        assert done.status == 0, done.err
        return done.out

    def fails(self, *words):
        done = self(*words)
        assert done.status != 0, done.out
        return done.err
