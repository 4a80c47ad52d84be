"""Work takes turns, and none waits for ever behind work that is stuck."""

import asyncio
import time
from threading import Event

import pytest

from arena.web.serving.queues import WorkQueue


def test_short_work_runs_one_at_a_time_in_order():
    queue, happened = WorkQueue(1, 600), []

    def work(number):
        happened.append(number)
        time.sleep(0.001)
        happened.append(number)
        return 1 // (number - 3)

    async def all_at_once():
        return await asyncio.gather(*(queue.run(work, n) for n in range(8)), return_exceptions=True)

    results = asyncio.run(all_at_once())
    assert happened == sorted([*range(8)] * 2)
    assert [type(each) for each in results] == [int] * 3 + [ZeroDivisionError] + [int] * 4


def test_work_that_outlasts_its_slice_holds_nobody_up():
    queue, released = WorkQueue(1, 0.01), Event()

    async def stuck_until_the_next_has_run():
        return await asyncio.gather(queue.run(released.wait, 60), queue.run(released.set))

    assert asyncio.run(stuck_until_the_next_has_run()) == [True, None]
    assert queue._free == 1


def test_work_that_was_given_up_is_not_started():
    queue, released, ran = WorkQueue(1, 600), Event(), []

    async def give_up_while_waiting():
        first, second = (
            asyncio.create_task(queue.run(work)) for work in (released.wait, lambda: ran.append(1))
        )
        await asyncio.sleep(0)
        second.cancel()
        released.set()
        await asyncio.gather(first, queue.run(ran.append, 2))
        with pytest.raises(asyncio.CancelledError):
            await second

    asyncio.run(give_up_while_waiting())
    assert ran == [2]


def test_the_more_work_runs_at_once_the_longer_its_slice():
    queue, released, began = WorkQueue(1, 0.02), Event(), time.monotonic()

    async def behind_five_that_are_stuck():
        await asyncio.gather(*(queue.run(released.wait, 60) for _each in range(5)), queue.run(released.set))

    asyncio.run(behind_five_that_are_stuck())
    assert time.monotonic() - began >= 0.02 * (1 + 2 + 3 + 4 + 5)
