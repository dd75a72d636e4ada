"""Friends from one day to the next: who they are, their score, and a seat that changes hands."""

import asyncio
import time
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from tests.friends.pairs import (
    MATCH,
    agreed,
    following,
    invite,
    join,
    next_deal,
    pair,
    play,
    soon,
)
from tests.friends.test_screens import at_table
from tests.friends.test_server import Clock, reason_of
from tressette_tui.game.actions import Concede, Ready
from tressette_tui.game.friends.client import TableClient, ask_for_seat, watch
from tressette_tui.game.friends.hosted import MOST_ASKS
from tressette_tui.game.friends.invitations import DAY, Invitation
from tressette_tui.game.friends.people import friends
from tressette_tui.game.friends.server import TableServer
from tressette_tui.game.friends.tickets import Surprise, Ticket
from tressette_tui.game.friends.transport import LocalTransport
from tressette_tui.learning.daily import deal_of
from tressette_tui.screens import places
from tressette_tui.screens.friends.invitation import open_invitation
from tressette_tui.storage import Store
from tressette_tui.wire.friends import Reason


def stores(count):
    return [Store.in_memory() for _ in range(count)]


def scores(store):
    return {friend.name: friend.score.deals for friend in friends(store)}


def lines(store):
    return {each.opponent: (each.wins, each.losses) for each in store.standings()}


async def guest_loses(hosts, guests, name):
    """At a new table, on a new server."""
    transport = LocalTransport(TableServer(None))
    host = await invite(transport, hosts)
    guest = await join(transport, guests, host.ticket.code, name)
    async with following(host), following(guest):
        guest.seat.act(Concede())
        await agreed(host, guest)
    return host


@asynccontextmanager
async def watched(client, store=None):
    store, transport = store or client.store, client._transport
    task = asyncio.create_task(watch(store, transport, client.ticket, lambda news: None))
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


async def decide(clients):
    """Plays until the deal is decided but not over, and returns the loser."""
    while clients[0].seat.state.decided is None:
        await (next_deal(clients) if clients[0].report.record else play(clients, 1))
    return next(c for c in clients if c.seat.state.decided != c.seat.view.seat)


async def test_a_friend_is_known_by_who_they_are_and_not_by_the_name_typed():
    ada, ali, other_ali = stores(3)
    await guest_loses(ada, ali, "Ali")
    await guest_loses(ada, other_ali, "Ali")
    client = await guest_loses(ada, ali, "علي")
    assert client.seat.state.tally == (2, 0) and client.report.friend_name == "Ali"
    assert scores(ada) == {"Ali": (2, 0), "Ali 2": (1, 0)} and scores(ali) == {"Ada": (0, 2)}
    next(friend for friend in friends(ada) if friend.name == "Ali").rename(ada, "Zio")
    await guest_loses(ada, ali, "")
    assert scores(ada) == {"Zio": (3, 0), "Ali 2": (1, 0)}
    assert lines(ada) == {"friend:Zio": (3, 0), "friend:Ali 2": (1, 0)}


async def test_matches_are_counted_over_rematches():
    async with pair(MATCH) as (host, guest):
        for won in (1, 2):
            while host.score.matches[0] < won:
                if host.report.record:
                    await next_deal((host, guest))
                await play((host, guest), 1)
                guest.seat.act(Concede())
                await agreed(host, guest)
        await next_deal((host, guest))
    assert (host.score.matches, guest.score.matches) == ((2, 0), (0, 2))
    assert host.store.standings()[0].matches_won == 2


@pytest.mark.parametrize("how", ["closes the table", "never comes back"])
async def test_a_decided_deal_counts_however_its_loser_leaves(how):
    server = TableServer(None, clock=(clock := Clock()))
    async with pair(server=server) as clients:
        loser = await decide(clients)
        (winner,) = {*clients} - {loser}
        wins = winner.score.deals[0]
        if how == "closes the table":
            await loser.close_table()
            await agreed(*clients)
            assert loser.store.last_finished().outcome == -1
    if how == "never comes back":
        clock.now += DAY
        async with following(winner):
            pass
    assert winner.score.deals[0] == wins + 1 and winner.store.last_finished().outcome == 1


@pytest.mark.parametrize("side", ["host", "guest"])
async def test_a_seat_comes_back_with_consent_and_the_old_device_hears_no_more(side):
    server, new = TableServer(None), Store.in_memory()
    async with pair(server=server) as clients:
        lost, friend = clients if side == "host" else clients[::-1]
        lost.seat.act(Concede())
        await agreed(*clients)
        await next_deal(clients)
        await play(clients, 3)
        before, wanted = lost.report, Ticket(lost.ticket.code)
        number = await ask_for_seat(new, LocalTransport(server), wanted, side)
        await soon(lambda: friend.report.sent.asked == number)
        assert not lost.report.sent.asked
        for wrong, code in ((lost, number), (friend, number ^ 1)):
            wrong.answer(code, admit=True)
            await soon(lambda wrong=wrong: not wrong.request)
        assert reason_of(server.connect(wanted.secret).__enter__) is Reason.UNKNOWN_TOKEN
        friend.answer(number, admit=True)
        await soon(lambda: lost.failure and not friend.request)
        assert lost.report.sent.deck_hash == before.sent.deck_hash != friend.report.sent.deck_hash
        assert friend.ticket.surprise is Surprise.DEALT_AGAIN
        assert await ask_for_seat(new, LocalTransport(server), wanted, side) == 0
        back = TableClient(new, LocalTransport(server), wanted)
        async with following(back):
            assert (back.score.deals, back.seat.view.plays, new.history()) == ((0, 1), (), [])
            await play((back, friend))
            assert not (back.ticket.void or friend.ticket.void) and len(new.history()) == 1
            assert lost.ticket.shown(back.report).surprise is Surprise.MOVED_ON
    lost.leave()
    assert [*scores(lost.store).values()] == [(0, 1)] and len(friends(friend.store)) == 1


async def test_a_stranger_is_refused_and_cannot_keep_asking():
    server = TableServer(None, clock=(clock := Clock()))
    async with pair(server=server) as (host, guest):
        code, before = host.ticket.code, guest.report.sent.deck_hash
        for stranger in map(str, range(MOST_ASKS)):
            number = server.ask(code, "guest", stranger)
            assert reason_of(server.ask, code, "guest", "second") is Reason.TOO_MANY
            await soon(lambda: host.report.sent.asked)
            host.answer(number, admit=False)
            await soon(lambda: not host.report.sent.asked)
            assert reason_of(server.ask, code, "guest", stranger) is Reason.DECLINED
        assert reason_of(server.ask, code, "guest", "one more") is Reason.TOO_MANY
        assert guest.online and guest.report.sent.deck_hash == before
        clock.now += DAY
        assert server.ask(code, "guest", "one more")


def play_daily(store, choice=0):
    stored = deal_of(store.today())
    deal = stored.deal
    while not deal.finished:
        deal = deal.play(deal.legal[choice])
    store.save(replace(stored.at(deal), ended=time.time_ns()))
    return deal.thirds[stored.seat], False


async def test_the_deal_of_the_day_is_seen_only_once_both_have_played_it():
    ada, ali = stores(2)
    day, result = str(ada.today()), play_daily(ada)
    async with pair(stores=(ada, ali)) as (host, guest):
        assert host.report.sent.dailies is guest.report.sent.dailies is None
    play_daily(ali)
    async with watched(host), watched(guest):
        await soon(lambda: [friends(store)[0].daily(day) for store in (ada, ali)] == [result] * 2)


async def test_a_friends_result_joins_the_open_page_of_the_deal_of_the_day():
    async with at_table() as (player, mine, friend):
        player.app.to_table()
        play_daily(mine.store)
        player.app.go(places.daily, str(mine.store.today()))
        await player.until("Thirds taken with your cards")
        assert "Ada" not in player.text
        thirds, _ = play_daily(friend.store, -1)
        async with watched(friend):
            await player.until(f"Ada {thirds}")


async def test_an_offer_waits_and_the_open_list_follows_the_friend():
    async with at_table() as (player, _, friend):
        friend.seat.act(Concede())
        await player.until("Leave the table")
        player.hit("x")
        await soon(lambda: not friend.report.sent.friend.connected)
        player.app.go(places.invite)
        await player.until("Deals: 1 won, 0 lost.")
        assert "Play again" in player.text and not friend.ended
        friend.seat.act(Ready())
        await player.until("Wants to play")
        assert player.app.tab_title and not friend.report.sent.friend.connected
        await player.press("escape")
        await player.until(lambda: not player.app.waiting_friend)
        player.app.go(places.invite)
        await player.until("Wants to play")
        player.hit("enter")
        await player.until(lambda: player.screen == "FriendScreen" and not friend.report.record)
        assert "Opponent" not in player.text and "opponent" not in player.text


async def to_the_list(player, friend):
    """Ends the deal, leaves the table and opens the list of friends."""
    friend.seat.act(Concede())
    await player.until("Leave the table")
    player.hit("x")
    player.app.go(places.invite)
    await player.until("Rename or remove")


async def test_a_friend_is_renamed_and_once_removed_can_offer_nothing():
    async with at_table() as (player, mine, friend):
        await to_the_list(player, friend)
        await player.open("Rename or remove")
        player.app.screen.typed("m")
        await player.press("enter")
        assert "Adam" in player.text and "Invite a friend" in player.text
        await player.open("Rename or remove")
        await player.open("Remove")
        await player.press("y")
        await player.until("Invite a friend")
        assert "Adam" not in player.text
        await soon(lambda: friend.ended)
        assert not friend.seat.act(Ready())
        assert (friends(mine.store), lines(mine.store)) == ([], {"friend:Adam": (1, 0)})


async def test_enter_after_typing_a_name_invites_and_opens_no_friends_row():
    async with at_table() as (player, _mine, friend):
        await to_the_list(player, friend)
        player.app.screen.typed("B")
        player.hit("enter")
        await player.until("scan the code")


async def test_a_second_game_with_a_friend_is_told_apart_and_removal_warns_of_its_end():
    async with at_table() as (player, mine, friend):
        await play((mine, friend), 2)
        player.app.to_table()
        transport = player.server.transport
        again = await invite(transport, friend.store, MATCH)
        async with (
            following(again),
            following(await join(transport, mine.store, again.ticket.code)),
        ):
            await soon(lambda: len(friends(mine.store)) == 1)
        player.app.go(places.invite)
        await player.until("An earlier game. Rules: ")
        assert player.text.count("Deals: ") == 1
        await player.open("Rename or remove")
        await player.open("Remove")
        assert "Your unfinished game ends." in player.text


async def test_an_old_invitation_takes_nobody_off_a_live_table():
    async with at_table() as (player, mine, friend):
        transport = player.server.transport
        old = await invite(transport, mine.store)
        old.leave()
        for code in (old.ticket.code, "unknown"):
            open_invitation(player.app, Invitation("", code))
            await player.until(lambda: player.screen != "FriendScreen" and player.text)
            player.hit("escape")
            await player.until(lambda: player.screen == "FriendScreen")
            assert mine.online and friend.report.sent.friend.connected
