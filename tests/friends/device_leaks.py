"""Searches all that a browser is sent while a player changes phones, or loses their seat.

Every person has a name, or a friend in their history, that only some browsers may be told. Cards
are judged as in leaks.py.
"""

import asyncio
import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from tests.friends.leaks import LIMITS, cards_named, seen_by
from tests.friends.programs import Program, post
from tests.web.serving import Visitor
from tests.web.sockets import small_server, until
from tressette_tui.engine import Deal
from tressette_tui.game.friends.invitations import digest
from tressette_tui.game.game import GUEST
from tressette_tui.storage import StoredDeal

OWNER, OLD_FRIEND = "Zenobia", "Xerxes"  # the guest, and someone in her history
RELATIVE = "Bartholomew"  # another player in her first browser
NEW_PHONE = "Cornelius"  # who had played in her second
SECRETS = {OWNER, OLD_FRIEND, RELATIVE, NEW_PHONE}


def person(home, name, old_friend="Nobody"):
    def fill(store):
        deal = Deal.numbered(1)
        while not deal.finished:
            deal = deal.play(deal.legal[0])
        stored = StoredDeal.of(deal, 0, f"friend:{old_friend}")
        store.save(replace(stored, ended=store.now(), player_moved=True))

    return Visitor(home).with_store(fill).returning(**{"player-name": name})


class Round:
    """One table, at which a program hosts."""

    def __init__(self, client, token, language, counts):
        self.client, self._token, self._language, self._counts = client, token, language, counts
        self._pages = []

    @property
    def game(self):
        return self.client.server.tables.server._find(
            "WHERE host = ?", digest(self._token)
        ).saved.game

    def search(self, kind, text, names=(), cards=()):
        found, named = {n for n in SECRETS if n in text}, cards_named(text, self._language)
        told = (found - {*names}) | (named - {*cards})
        assert not told, f"the {kind} was told of {told} in {text}"
        self._counts.update({f"{kind} messages": 1, "mentions of allowed names": len(found)})
        self._counts["mentions of seen cards"] += len(named)

    async def open(self, kind, visitor, path="/", names=(), game=lambda: None):
        """A page that may know these names, and at the table what the guest has seen of `game`."""
        page = await self.client.open(
            visitor.cookie, f"path={path}", Accept_Language=self._language
        )
        receive, own = page.socket.receive, Deal.numbered(7).dealt(0)

        async def judging(*arguments):
            message = await receive(*arguments)
            if isinstance(message.data, str):
                _, *screen = json.loads(message.data)
                at_table = screen and screen[0]["friend"] and game()
                cards = seen_by(at_table.deal, at_table.seat_of(GUEST)) if at_table else own
                self.search(kind, message.data, names, cards)
            return message

        page.socket.receive = judging
        self._pages.append(page)
        return page

    async def read_the_rest(self):
        for page in self._pages:
            with suppress(ConnectionError):
                await page.answers()
            await page.socket.close()
        self._pages = []

    async def host_plays(self, host, dice):
        """Until it is the guest's turn."""
        while self.game.deal.turn != self.game.seat_of(GUEST):
            index = len(self.game.deal.plays)
            await host.socket.send_json({"card": dice.choice(self.game.deal.legal), "index": index})
            await until(lambda index=index: len(self.game.deal.plays) > index)

    async def shows_the_turn(self, page):
        hand = {*self.game.deal.hand(self.game.seat_of(GUEST))}
        await page.until(lambda: {*page.cards("hand")} == hand and page.playable)


async def watch_devices(home, rounds, rules, language, dice):
    """Returns counts of what was searched. Raises at the first card or name given away."""
    counts = Counter()
    async with small_server(home, patience=120 * rounds, **LIMITS) as client:
        for _ in range(rounds):
            _, laid = await post(client, "tables", {"rules": rules, "name": "Ada"})
            await _round(Round(client, laid["token"], language, counts), home, laid, dice)
            counts["rounds"] += 1
    return counts


async def _round(at, home, laid, dice):
    client, invitation = at.client, laid["invitation"].removeprefix(at.client.url)
    first, relative = person(home, OWNER, OLD_FRIEND), person(home, RELATIVE)
    second, stranger = person(home, NEW_PHONE), person(home, "Stranger")
    folders = client.server.sessions.folders
    folders.let_open(first.folder.name, [first.folder.name, relative.folder.name])
    hers = {first: {OWNER, OLD_FRIEND, RELATIVE}, second: {OWNER, OLD_FRIEND, NEW_PHONE}}

    def her_page(phone, path="/"):
        kind = "first phone" if phone is first else "second phone"
        return at.open(kind, phone, path, hers[phone], lambda: at.game)

    page = await her_page(first, invitation)
    await page.press("Sit down")
    await page.until(lambda: page.facts["friend"] == "playing" and page.cards("hand"))
    host = await Program.sit(client, laid["token"])
    await at.host_plays(host, dice)

    # A preview and a stranger look at the link. The second phone uses it, and the stranger again.
    link = await page.device_link()
    at.search("preview", (await client.get(link)).page)
    too_slow = await at.open("used link", stranger, link)
    await too_slow.reads("Bring your games here?")
    accepting = await at.open("unused link", second, link, {NEW_PHONE})
    await accepting.press("Bring them here")
    assert await accepting.ending() == "moved"
    await too_slow.press("Bring them here")
    await too_slow.reads("This link no longer works.")
    await too_slow.press("Continue")
    await _read_own_pages(too_slow)

    # Each phone takes over from the other, which is left showing its browser's other player.
    for phone, other in ((second, NEW_PHONE), (first, RELATIVE), (second, NEW_PHONE)):
        page = await her_page(phone)
        await page.press("Menu", "Settings", "Another device")
        await page.until(other)
    await page.press("Make a link")
    link, devices = await page.link(), client.server.devices
    devices._links = {code: (who, end - 300) for code, (who, end) in devices._links.items()}
    late = await at.open("late link", stranger, link)
    await late.reads("This link no longer works.")

    # Both tap a card. The one that has just lost the table plays nothing.
    page = await her_page(first)
    for _ in range(dice.randrange(2, 8)):
        await at.host_plays(host, dice)
        await at.shows_the_turn(page)
        before, played = page, len(at.game.deal.plays)
        page = await her_page(dice.choice((first, second)))
        await at.shows_the_turn(page)
        card = dice.choice(page.playable)
        await asyncio.gather(before.tap(before.playable[0]), page.tap(card))
        await until(lambda played=played: len(at.game.deal.plays) > played)
        assert (await before.ending(), at.game.deal.plays[played:]) == ("elsewhere", (card,))

    # The host's own browser is given her seat. She hears nothing of the deal that follows.
    await at.read_the_rest()
    old = at.game
    page = await at.open("lost seat", second, "/", hers[second], lambda: old)
    await page.until(lambda: page.cards("hand") and page.facts["friend"] == "playing")
    await page.answers()

    def dealt_again():
        return at.game if at.game.deal.deck != old.deal.deck else None

    impostor = await at.open("host's browser", stranger, invitation, game=dealt_again)
    await impostor.press("I was invited")
    await host.until(lambda state: state.get("asked"))
    await page.answers()
    await host.socket.send_json({"admit": host.state["asked"]})
    await impostor.until(lambda: impostor.facts["friend"] == "playing" and impostor.cards("hand"))
    await impostor.press("Menu", "Leave it for later")
    await _read_own_pages(impostor)
    await page.reads("Your seat has gone to another device, or the server has lost it.")
    await page.press("Back")
    await _read_own_pages(page, OLD_FRIEND)
    await at.read_the_rest()
    await host.socket.close()


async def _read_own_pages(page, old_friend="Nobody"):
    await page.until(lambda: page.cards("hand") and not page.facts["friend"])
    await page.press("Menu", "History")
    await page.until(old_friend)
    await page.send("back", page.facts["screen"])
    await page.press("Play a friend")
    await page.reads("Invite a friend")
