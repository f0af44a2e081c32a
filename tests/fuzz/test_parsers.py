"""A short run of the fuzzer. `python -m tests.bench.fuzz` is the long one."""

import random

import pytest

from tests.fuzz.mutation import mutated
from tests.fuzz.targets import TARGETS

ROUNDS = 40


@pytest.mark.parametrize("name", TARGETS)
def test_a_spoilt_input_is_read_or_clearly_refused(name):
    target, chance = TARGETS[name], random.Random(name)
    assert any(map(target.check, target.seeds))

    for _ in range(ROUNDS):
        target.check(mutated(chance.choice(target.seeds), chance))
