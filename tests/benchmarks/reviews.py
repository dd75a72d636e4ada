"""Visitors who each open a review and leave: python -m tests.benchmarks.reviews

Each closes their page as soon as the review has opened, while the coach is still thinking.
"""

import argparse
import asyncio
import os
import tempfile
from pathlib import Path

import psutil

from tests.web.serving import Visitor, serve
from tests.web.sockets import client_of


async def open_a_review(client, visitor):
    page = await client.sit(visitor.cookie)
    await page.until("Next deal")
    depth = page.facts["depth"]
    await page.send("key", "r")
    await page.until(lambda: page.facts["depth"] > depth)
    await page.socket.close()


async def measure(server, home, count):
    own = psutil.Process(server.process.pid)
    print("| Visitors so far | Server, MiB | Its threads | Its open files | Workers, MiB |")
    print("|---|---|---|---|---|")
    async with client_of(server.url) as client:
        for number in range(1, count + 1):
            visitor = Visitor(home).returning(number, cards=40)
            await open_a_review(client, visitor)
            if number % (count // 5) == 0:
                workers = sum(worker.memory_info().rss for worker in server.workers())
                figures = own.memory_info().rss >> 20, own.num_threads(), own.num_fds()
                print("|", " | ".join(map(str, (number, *figures, workers >> 20))), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=500)
    count = parser.parse_args().visitors
    with tempfile.TemporaryDirectory() as home:
        os.environ["TRESSETTE_HOME"] = home
        with serve() as server:
            asyncio.run(measure(server, Path(home), count))


if __name__ == "__main__":
    main()
