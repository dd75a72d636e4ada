"""The workers that think for all visitors."""

import asyncio
import os
import time
from contextlib import aclosing
from functools import partial

import pytest

from tests.web.serving import POSIX
from tressette_tui.workers.pool import Pool, Share, ThinkingFailed


def pool_of(**options):
    pool = Pool(1, **options)
    pool.aclose = pool.close
    return aclosing(pool)


async def test_a_job_that_fails_or_kills_its_worker_harms_no_other():
    async with pool_of() as pool:
        jobs = (partial(int, "x"), partial(os._exit, 1), partial(int, "7"))
        runs = (pool.run(Share(), job) for job in jobs)
        *faults, value = await asyncio.gather(*runs, return_exceptions=True)
    assert ([type(fault) for fault in faults], value) == ([ThinkingFailed] * 2, 7)


async def test_a_job_that_never_ends_is_stopped():
    async with pool_of(longest=0.1) as pool:
        with pytest.raises(ThinkingFailed, match="Timeout"):
            await pool.run(Share(), partial(time.sleep, 600))


async def test_one_visitors_many_jobs_do_not_come_before_anothers_one():
    done = []

    async def run(name, share):
        await pool.run(share, partial(sum, range(3_000_000)))
        done.append(name)

    async with pool_of() as pool:
        greedy = Share()
        await asyncio.gather(*(run("greedy", greedy) for _ in range(4)), run("other", Share()))
    assert done.index("other") <= 2


async def test_background_work_waits_even_for_a_visitor_who_has_used_much():
    done = []

    async def run(name, share):
        await pool.run(share, partial(sum, range(3_000_000)))
        done.append(name)

    async with pool_of() as pool:
        busy = Share()
        busy.charge(100)
        grading = [run("grading", Share(background=True)) for _ in range(4)]
        await asyncio.gather(*grading, run("master", busy))
    assert done.index("master") <= 1


@POSIX
async def test_a_worker_has_its_own_group_in_the_servers_session():
    async with pool_of() as pool:
        group, session = [await pool.run(Share(), partial(f, 0)) for f in (os.getpgid, os.getsid)]
    assert (group != os.getpgid(0), session) == (True, os.getsid(0))


async def test_a_kind_of_job_that_proved_quick_does_not_wait_for_a_slow_one():
    async with pool_of() as pool:
        await pool.run(Share(), partial(abs, -1))
        slow = asyncio.create_task(pool.run(Share(), partial(time.sleep, 600)))
        await asyncio.sleep(0)
        assert await asyncio.wait_for(pool.run(Share(), partial(abs, -2)), 60) == 2
        assert not slow.done()
    await asyncio.wait([slow])
    assert slow.cancelled()
