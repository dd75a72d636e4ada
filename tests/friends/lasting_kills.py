"""Killing a server and two friends at once, while they play, offer, rename and change devices.

All three are in one forked process, without screens and each with a real data folder. After each
step it reports what the two were shown, and none of that may be missing after the kill.
"""

import asyncio
import multiprocessing
import random
import time
from collections import Counter
from contextlib import AsyncExitStack, closing

from tests.friends.pairs import agreed, following, invite, play, soon
from tressette_tui.game.actions import Concede, Ready
from tressette_tui.game.friends.client import TableClient, ask_for_seat, take_seat
from tressette_tui.game.friends.people import friends
from tressette_tui.game.friends.server import TableServer
from tressette_tui.game.friends.tickets import Ticket, ticket_for, tickets
from tressette_tui.game.friends.transport import LocalTransport
from tressette_tui.storage import Store

STEPS = (*["cards"] * 3, "concession", "offer", "offer", "rename", "new link", "new device")


class Friends:
    """Ada keeps her device. Ali's latest is the last folder with his name."""

    def __init__(self, folder):
        self.folder, self.transport = folder, LocalTransport(TableServer(folder))
        self.ada = Store.open(folder / "ada")
        self.devices = [*map(Store.open, sorted(folder.glob("ali-*")) or [folder / "ali-000"])]
        self.ali, self._seats, self.clients = self.devices[-1], AsyncExitStack(), ()

    async def sit(self):
        """At Ada's latest table, after finishing whatever the kill cut short."""
        await self.leave()
        if not tickets(self.ada):
            (await invite(self.transport, self.ada)).leave()
        code = self.ada.read_rows("tickets", "ORDER BY id DESC")[0]["key"]
        ada = await self._follow(self.ada, *tickets(self.ada, code))
        wanted = ticket_for(self.ali, "", ada.ticket.code) or Ticket(ada.ticket.code)
        if not ada.seat:
            wanted = await take_seat(self.ali, self.transport, wanted, "Ali")
        elif number := await ask_for_seat(self.ali, self.transport, wanted, "guest"):
            ada.answer(number, admit=True)
            await soon(lambda: not ada.request)
        self.clients = ada, await self._follow(self.ali, wanted)
        await agreed(*self.clients)
        await soon(lambda: all(client.report.sent.pair for client in self.clients))

    async def leave(self):
        await self._seats.aclose()

    async def _follow(self, store, ticket):
        client = TableClient(store, self.transport, ticket)
        self._seats.callback(client.leave)
        return await self._seats.enter_async_context(following(client))

    async def step(self, step, dice):
        client = dice.choice(self.clients)
        if step == "cards":
            await play(self.clients, dice.randint(1, 8))
        elif step in ("concession", "offer"):
            client.seat.act(Concede() if step == "concession" else Ready())
            await agreed(*self.clients)
        else:
            await self.leave()
            if step == "rename":
                friends(self.ada)[0].rename(self.ada, f"Ali {dice.random():.5}")
            elif step == "new link":
                (await invite(self.transport, self.ada)).leave()
            else:
                self.ali = Store.open(self.folder / f"ali-{len(self.devices):03}")
                self.devices.append(self.ali)
            await self.sit()

    def shown(self):
        ada, sent = self.clients[0], self.clients[0].report.sent
        stage = len(tickets(self.ada)), sent.deal, sent.dealt_again
        return stage, sent.plays, (sent.ready, sent.friend.ready), ada.score.deals

    def check(self, stage, plays, offers, score):
        now, plays_now, offers_now, score_now = self.shown()
        assert now > stage or (now == stage and plays_now[: len(plays)] == plays)
        assert now > stage or all(map(int.__ge__, offers_now, offers))
        assert all(map(int.__ge__, score_now, score))
        (ali,), (ada,) = friends(self.ada), friends(self.ali)
        history = [(s.opponent, (s.wins, s.losses)) for s in self.ada.standings()]
        assert history == [(f"friend:{ali.name}", score_now)] * any(score_now)
        assert ada.name == "Ada" and not any(client.ticket.void for client in self.clients)


def _live(folder, seed, before, pipe):
    async def run():
        dice, both = random.Random(seed), Friends(folder)
        await both.sit()
        if before:
            both.check(*before)
        while True:
            pipe.send((step := dice.choice(STEPS), both.shown()))
            await both.step(step, dice)

    asyncio.run(run())


def kill_often(folder, kills, dice):
    """Returns how many kills came in each kind of step."""
    context, counts, shown = multiprocessing.get_context("fork"), Counter(), None
    for _ in range(kills + 1):  # the last run checks the last kill
        receiver, sender = context.Pipe(duplex=False)
        process = context.Process(target=_live, args=(folder, dice.random(), shown, sender))
        process.start()
        sender.close()
        with closing(receiver):
            try:
                for _ in range(dice.randint(1, 3)):
                    step, shown = receiver.recv()  # it raises if the check has failed
                time.sleep(dice.uniform(0, 0.05))
                assert process.is_alive()
            finally:
                process.kill()
                process.join()
            try:
                while True:
                    step, shown = receiver.recv()
            except EOFError:
                counts[f"kills in the step: {step}"] += counts["kills"] < kills
                counts["kills"] += counts["kills"] < kills
    return counts + Counter({"deals in the score": sum(shown[-1]), "tables": shown[0][0]})
