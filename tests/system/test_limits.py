"""How many calls reach a site at once. Time is virtual."""

import trio
import trio.testing

from webmorph.events.errors import CallError
from webmorph.runtime.calls.limits import Limiter, Limits


async def outcomes(limiter, durations, cancelled_at=None):
    """For each call, when it started, or when and why it was refused."""
    seen = {}

    async def call(number, seconds):
        with trio.move_on_after((cancelled_at or {}).get(number, 1000)):
            try:
                async with limiter.place():
                    seen[number] = trio.current_time()
                    await trio.sleep(seconds)
            except CallError as error:
                seen[number] = (trio.current_time(), error.failure.code)

    async with trio.open_nursery() as nursery:
        for number, seconds in enumerate(durations):
            nursery.start_soon(call, number, seconds)
            await trio.testing.wait_all_tasks_blocked()
    return [seen.get(number) for number in range(len(durations))]


async def test_calls_over_the_limit_wait_in_order(autojump_clock):
    assert await outcomes(Limiter(Limits(running=2)), [5, 3, 4, 1, 1]) == [0, 0, 3, 5, 6]


async def test_waiting_is_bounded_in_number_and_in_time_and_leaves_no_trace(autojump_clock):
    limiter = Limiter(Limits(running=1, waiting=2, patience=10))

    assert await outcomes(limiter, [8, 8, 8, 8]) == [0, 8, (10, "TIMEOUT"), (0, "TIMEOUT")]
    assert await outcomes(limiter, [1, 1, 1]) == [16, 17, 18]


async def test_a_cancelled_call_gives_up_its_place_or_its_turn(autojump_clock):
    assert await outcomes(Limiter(Limits(running=1)), [20, 20, 1], cancelled_at={0: 2, 1: 1}) == [0, None, 2]
