"""Killing a real `tressette serve` just after a random tap, while Ali plays Ada and changes phones.

Each of his phones had a deal of its own. After every kill, no card or score that a page had shown
may be missing, and each phone must still reach all that it could before.
"""

import asyncio
import re
from collections import Counter
from contextlib import closing, suppress

import aiohttp

from tests.friends.kills import Served, stored_table
from tests.web.serving import Visitor
from tests.web.sockets import client_of
from tressette_tui.engine import Deal
from tressette_tui.game.actions import Ready
from tressette_tui.game.friends.people import friends
from tressette_tui.game.game import GUEST, HOST
from tressette_tui.storage import Store
from tressette_tui.web.visitors.folders import FOLDER, Folders

TAPS = {"cards": 4, "rematch": 5, "new phone": 5, "own games and back": 8}  # in each step
OWN_DEAL = 8


class Couple:
    def __init__(self, home, dice):
        self.home, self.dice, self.client = home, dice, None
        self.ada = Visitor(home).returning(**{"player-name": "Ada"})
        self.phones = [Visitor(home).returning(**{"player-name": "Ali"})]
        self.on_tap, self.pages = lambda: None, []
        self.moved = {self.phones[0]: True}  # whether each was last told that it has Ali's games
        self.linked, self.deal, self.cards, self.deals_scored = set(), 1, set(), 0

    async def open(self, visitor, path="/"):
        page = await self.client.open(visitor.cookie, f"path={path}")
        tap, take = page.tap, page.next

        async def tapping(id):
            await tap(id)
            self.on_tap()

        async def noting(*arguments):
            kind = await take(*arguments)
            if page.facts["friend"] == "playing":
                self.cards.update(page.cards("trick"))
                if score := re.search(r"Deals: (\d+) won, (\d+) lost", page.text):
                    self.deals_scored = max(self.deals_scored, sum(map(int, score.groups())))
            return kind

        page.tap, page.next = tapping, noting
        self.pages.append(page)
        await page.until(lambda: page.tree)
        return page

    async def meet(self):
        ada = await self.open(self.ada)
        await ada.press("Menu", "Play a friend", "Invite a friend")
        ali = await self.open(self.phones[0], await ada.link())
        await ali.press("Sit down")
        for page in (ada, ali):
            await page.until(lambda page=page: page.facts["friend"] == "playing")

    async def sit(self):
        """Ada's page and Ali's, in a deal with some cards left."""
        phone = self.dice.choice([phone for phone, moved in self.moved.items() if moved])
        self.table = {HOST: await self.open(self.ada), GUEST: await self.open(phone)}
        self.phone, game = phone, stored_table(self.home)
        for page in self.table.values():
            await page.until(lambda page=page: page.facts["friend"] == "playing")
        if game.record.over or len(game.deal.plays) > 16:
            await self._rematch()

    async def step(self, step):
        if step == "cards":
            for _ in range(TAPS[step]):
                await self._play_a_card()
        elif step == "rematch":
            await self._rematch()
        elif step == "new phone":
            link = await self.table[GUEST].device_link()
            self.phones.append(phone := Visitor(self.home).returning(OWN_DEAL, cards=2))
            self.moved[phone] = False
            page = await self.open(phone, link)
            await self._move(phone, page, "Bring them here", to_ali=True)
        else:
            for label, to_ali in (("Your other games", False), ("Ali", True)):
                page = self.table[GUEST] if not to_ali else await self.open(self.phone)
                await page.press("Menu", "Settings", "Another device")
                await self._move(self.phone, page, label, to_ali)

    async def _move(self, phone, page, label, to_ali):
        self.moved[phone] = None  # either, until it is told
        await page.press(label)
        if await page.ending() != "moved":
            raise ConnectionError
        self.moved[phone] = to_ali
        self.linked.add(phone)

    async def _play_a_card(self):
        game = stored_table(self.home)
        page = next(self.table[p] for p in self.table if game.seat_of(p) == game.deal.turn)
        await page.until(lambda: {*page.playable} == {*game.deal.legal})
        await page.tap(card := self.dice.choice(page.playable))
        await page.until(lambda: card not in page.cards("hand"))
        self.cards.add(card)

    async def _rematch(self):
        game = stored_table(self.home)
        if not game.record.over:
            await (page := self.dice.choice([*self.table.values()])).press("Menu", "Concede")
            await page.until("Concede this deal?")
            await page.press("Concede")
        for page in self.table.values():
            await page.until(lambda page=page: page.button("Rematch"))
        for player, page in self.table.items():
            if player not in game.who(Ready()):
                await page.press("Rematch")
        for page in self.table.values():
            await page.until(lambda page=page: len(page.cards("hand")) == 10)
        self.deal, self.cards = game.number + 1, set()

    async def check(self):
        game, ali = stored_table(self.home), self.phones[0].folder.name
        assert game.number > self.deal or self.cards <= {*game.deal.plays}
        if game.number > self.deal:
            self.deal, self.cards = game.number, set()
        for visitor, name in ((self.ada, "Ali"), (self.phones[0], "Ada")):
            with closing(Store.snapshot(visitor.folder)) as store:
                (friend,) = friends(store)
                (record,) = store.standings() or [None]
            assert friend.name == name
            assert sum(friend.score.deals) == (record.wins + record.losses if record else 0)
        assert sum(game.state_for(HOST).tally) >= self.deals_scored
        own = Deal.numbered(OWN_DEAL).deck
        for phone in self.phones[1:]:
            reach = Folders(self.home / FOLDER, 0).opened_by(phone.folder.name)
            assert phone.folder.name in reach and (ali in reach or phone not in self.linked)
            assert (phone.deal.deck, len(phone.deal.plays) >= 2) == (own, True)
            assert self.moved[phone] in (None, reach[0] == ali)
            self.moved[phone] = reach[0] == ali


async def kill_often(home, kills, dice):
    """Returns how many kills came in each kind of step."""
    couple, counts = Couple(home, dice), Counter()
    with closing(Served(home)) as server:
        async with client_of(server.running.url) as couple.client:
            await couple.meet()
            for _ in range(kills):
                await couple.sit()
                steps = [s for s in TAPS if couple.phone in couple.phones[1:] or "own" not in s]
                await _kill_in(step := dice.choice(steps), couple, server)
                counts.update(("kills", f"kills in the step: {step}"))
                counts["kills with a move unanswered"] += None in couple.moved.values()
                await couple.check()
                counts["shown cards checked"] += len(couple.cards)
                server.start()
            await couple.sit()
    return counts + Counter(phones=len(couple.phones), deals=couple.deal)


async def _kill_in(step, couple, server):
    dice, due = couple.dice, asyncio.Event()
    taps = [dice.choice((TAPS[step], dice.randint(1, TAPS[step])))]

    def count_down():
        taps[0] -= 1
        if not taps[0]:
            due.set()

    couple.on_tap = count_down
    doing = asyncio.create_task(couple.step(step))
    waiting = asyncio.create_task(due.wait())
    await asyncio.wait([doing, waiting], return_when=asyncio.FIRST_COMPLETED)
    waiting.cancel()
    await asyncio.sleep(dice.choice((0, dice.uniform(0, 0.005), dice.uniform(0, 0.05))))
    server.kill()
    with suppress(ConnectionError, aiohttp.ClientError):
        await doing
    for page in couple.pages:  # what was on its way has been shown too
        await page.ending()
        await page.socket.close()
    couple.on_tap, couple.pages = lambda: None, []
