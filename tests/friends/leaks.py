"""Searches all that two seats are sent for cards that their players have not seen.

One seat is a program on /api/seat, and the other a visitor on the page's socket. Each message is
judged by the server's own deck, before the next card is played.
"""

import re
from collections import Counter
from dataclasses import replace
from functools import cache

from tests.friends.programs import Program, post
from tests.web.serving import Visitor
from tests.web.sockets import descendants, small_server
from tests.web.tabs import in_language
from tressette_tui.engine import DECK
from tressette_tui.game.friends.invitations import digest, new_token
from tressette_tui.game.game import GUEST, HOST
from tressette_tui.text.names import card_name
from tressette_tui.text.phrases import the_card

# In English, "As in Italy" and "three 2s" name no card of spade.
_WORDS = r"As in Italy|(?<=three )[23]s|(?<=four )[23]s"
CODE = re.compile(rf"(?<![0-9A-Za-z])(?!{_WORDS})[A2-7JQK][dcsb](?![0-9A-Za-z])")
LIMITS = {"useless_messages": 10**6, "event_burst": 10**6, "late_seconds": 600}


@cache
def _names(language):
    ways = (card_name, lambda card: format(the_card(card), "bare"))
    names = {in_language(language, way, card).lower(): card for card in DECK for way in ways}
    # Not the "re" that ends "tre", nor the ري that ends ديناري.
    return names, re.compile(f"(?<![a-z])(?<!دينا)(?:{'|'.join(names)})")


def cards_named(text, language):
    """By code, as in `3c` or `#card-3c`, or by name."""
    names, pattern = _names(language)
    return {*CODE.findall(text), *map(names.get, pattern.findall(text.lower()))}


def seen_by(deal, seat):
    seen = {*deal.dealt(seat), *deal.drawn(seat), *deal.plays}
    seen.update(card for made in deal.declarations(1 - seat) for card in made.cards)
    return seen.union(deal.drawn(1 - seat) if deal.rules.shown_draws else ())


class Watch:
    def __init__(self, server, token, language, counts):
        self._server, self._token, self._language, self.counts = server, token, language, counts

    @property
    def hosted(self):
        return self._server._find("WHERE host = ?", digest(self._token))

    @property
    def table(self):
        return self.hosted.saved.game

    def listen(self, socket, side, kind):
        """A `side` of None may see no card at all."""
        receive = socket.receive

        async def judging(*arguments, **named):
            message = await receive(*arguments, **named)
            table, cards = self.table, cards_named(message.data, self._language)
            unseen = cards if side is None else cards - seen_by(table.deal, table.seat_of(side))
            assert not unseen, f"the {kind} was told of {unseen} in {message.data}"
            size = len(message.data.encode())
            self.counts.update({f"{kind} messages": 1, f"{kind} bytes": size})
            self.counts[f"{kind} mentions of seen cards"] += len(cards)
            return message

        socket.receive = judging


async def watch_deals(home, deals, rules, language, dice):
    """Returns counts of what was searched. Raises at the first card given away."""
    counts = Counter()
    async with small_server(home, patience=120 * deals, **LIMITS) as client:
        _, laid = await post(client, "tables", {"rules": rules})
        path = "path=" + laid["invitation"].removeprefix(client.url)
        cookie = Visitor(home).returning().cookie
        page = await client.open(cookie, path, Accept_Language=language)
        await page.until(lambda: page.tree and any(e[0] == "input" for e in descendants(page.tree)))
        await page.send("key", "enter")
        await page.until(lambda: page.cards("hand"))
        watch = Watch(client.server.tables.server, laid["token"], language, counts)
        program = Program(await client.session.ws_connect(f"{client.url}/api/seat"))
        watch.listen(program.socket, HOST, "program")
        watch.listen(page.socket, GUEST, "page")
        await program.ask(token=laid["token"])
        for _ in range(deals):
            await _play_deal(watch, program, page, dice)
            counts["deals"] += 1
    return counts


async def watch_seat_changes(home, rounds, rules, language, dice):
    """In mid-deal, a stranger asks for the guest's seat and is refused, and then the host's second
    browser asks and is let in, while the guest's own page is still open. A list watches throughout.
    """
    counts = Counter()
    async with small_server(home, patience=120 * rounds, **LIMITS) as client:
        _, laid = await post(client, "tables", {"rules": rules, "name": "Ada"})
        _, first = await post(client, "join", laid | {"token": None, "name": "Ali"})
        path = "path=" + laid["invitation"].removeprefix(client.url)
        host, old = [await Program.sit(client, each["token"]) for each in (laid, first)]
        watch = Watch(client.server.tables.server, laid["token"], language, counts)
        listing = Program(await client.session.ws_connect(f"{client.url}/api/seat"))
        await listing.ask(token=laid["token"], watching=True)
        watch.listen(listing.socket, HOST, "list")
        for _ in range(rounds):
            for index in range(dice.randrange(1, 12)):
                await host.until(lambda state, index=index: len(state["plays"]) == index)
                await old.until(lambda state, index=index: len(state["plays"]) == index)
                mover = host if host.state["legal"] else old
                card = dice.choice(mover.state["legal"])
                await mover.socket.send_json({"card": card, "index": index})
            for each in (host, old, listing):
                await each.until(lambda state, index=index: len(state["plays"]) == index + 1)
            deck, pages = watch.table.deal.deck, []
            for answer in ("decline", "admit"):
                visitor = Visitor(home).returning()
                page = await client.open(visitor.cookie, path, Accept_Language=language)
                await page.until(lambda page=page: page.button("I was invited"))
                watch.listen(page.socket, GUEST if answer == "admit" else None, answer)
                await page.press("I was invited")
                await host.until(lambda state: state.get("asked"))
                await page.until(str(number := host.state["asked"]))
                await listing.until(lambda state, number=number: state.get("asked") == number)
                await host.socket.send_json({answer: number})
                await host.until(lambda state: not state.get("asked"))
                pages.append(page)
                await listing.until(lambda state: not state.get("asked"))
                assert (watch.table.deal.deck == deck) == (answer == "decline")
            await pages[0].reads("Your friend has not agreed. Ask them for a new invitation.")
            await pages[1].until(lambda: pages[1].cards("hand"))  # noqa: B023
            assert [deal for deal in visitor.deals() if "friend" in deal.opponent] == []
            hand, sealed = old.state["hand"], old.state["deck_hash"]
            while "error" not in await old.next():
                pass
            assert (old.state["hand"], old.state["deck_hash"]) == (hand, sealed)
            assert (await old.ask(card=hand[0], index=0))["code"] == "unknown-token"
            for page in pages:
                await page.socket.close()
            # For the next round a program has the seat again, and the day's asks are forgotten.
            token = new_token()
            _, asked = await post(client, "ask", laid | {"token": token})
            await listing.until(lambda state: state.get("asked"))
            await host.socket.send_json({"admit": asked["number"]})
            counts["seats given"] += 2
            for each in (host, listing):
                await each.until(lambda state: state.get("dealt_again") == counts["seats given"])
            old, table = await Program.sit(client, token), watch.hosted
            table._commit(replace(table.saved, asks=()))
    return counts


async def _play_deal(watch, program, page, dice):
    for index in range(40):
        await program.until(lambda state, index=index: len(state["plays"]) == index)
        table = watch.table
        hand = set(table.deal.hand(table.seat_of(GUEST)))
        await page.until(lambda hand=hand: set(page.cards("hand")) == hand)
        # A refusal must give nothing away either.
        wrong = dice.choice([card for card in DECK if card not in program.state["legal"]])
        assert "error" in await program.ask(card=wrong, index=index)
        if dice.random() < 0.1:
            await page.send("key", dice.choice("thu"))  # the tracker; no hint or undo may come
        await page.answers()
        if program.state["legal"]:
            await program.ask(card=dice.choice(program.state["legal"]), index=index)
        else:
            await page.until(lambda: page.playable)
            await page.tap(dice.choice(page.playable))
    await program.until(lambda state: state["record"])
    await page.until(lambda: not page.find("hand"))
    await page.send("key", "enter")
    await program.until(lambda state: state["friend"]["ready"])
    await page.until(lambda: any("aria-disabled" in e[1] for e in page.find("first")))
    await page.answers()
    await program.ask(ready=program.state["deal"])
