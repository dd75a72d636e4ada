"""A player's client: their history, coming back, and a server that cannot be trusted."""

import asyncio
import json
import time
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.friends.pairs import (
    DEAL,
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
from tressette_tui import ai
from tressette_tui.engine import (
    DECK,
    TRADITIONAL,
    Deal,
    IllegalCard,
    Record,
    read_records,
    write_record,
)
from tressette_tui.game import Sitting, Terms
from tressette_tui.game.actions import Concede, Play
from tressette_tui.game.friends import bot, formats
from tressette_tui.game.friends.client import TableClient
from tressette_tui.game.friends.formats import SavedTable
from tressette_tui.game.friends.hosted import HostedTable
from tressette_tui.game.friends.invitations import WEEK, checked_name, deck_hash
from tressette_tui.game.friends.report import Report
from tressette_tui.game.friends.server import TableServer
from tressette_tui.game.friends.tickets import Surprise, Ticket, tickets, waiting_tickets
from tressette_tui.game.friends.transport import LocalTransport
from tressette_tui.storage import Store
from tressette_tui.wire.bots import to_json
from tressette_tui.wire.friends import Refused, State, from_server


class LyingTransport(LocalTransport):
    def __init__(self, lie, server):
        super().__init__(server)
        self._lie = lie

    @asynccontextmanager
    async def connect(self, hello):
        async with super().connect(hello) as channel:

            async def receive():
                state = json.loads(await channel.receive())
                return json.dumps(state | (self._lie(state) or {}))

            yield channel._replace(receive=receive)


async def test_a_match_is_in_both_histories_once_and_never_goes_to_the_computer():
    async with pair(MATCH) as clients:
        host, guest = clients
        await play(clients)
        sitting = Sitting(guest.store)
        assert not sitting.take_up(guest.store.last_finished().id)
        while not host.report.game_over:
            await next_deal(clients)
            await play(clients)
        count = host.report.sent.deal
        await next_deal(clients)
        assert host.seat.state.match.results == ()
    mine, theirs = (link.store.match(link.store.last_finished().match_id) for link in clients)
    assert mine.match == theirs.match and mine.player != theirs.player
    assert [len(link.store.history()) for link in clients] == [len(mine.deals)] * 2 == [count] * 2
    (standing,), (opposite,) = host.store.standings(), guest.store.standings()
    assert (standing.opponent, opposite.opponent) == ("friend:علي", "friend:Ada")
    assert (standing.wins, standing.losses) == host.seat.state.tally == guest.seat.state.tally[::-1]
    assert standing.matches_won == opposite.matches_lost == (mine.match.winner == mine.player)


async def test_both_come_back_after_a_restart_and_a_deal_ended_meanwhile_is_kept_once(tmp_path):
    folders, server = (tmp_path / "host", tmp_path / "guest"), TableServer(tmp_path)
    async with pair(server=server, stores=[*map(Store.open, folders)]) as clients:
        await play(clients, 7)
        with closing(Store.open(folders[0])) as second, pytest.raises(Refused, match="window"):
            TableClient(second, LocalTransport(server), clients[0].ticket)
    for each in (server, *(link.store for link in clients)):
        each.close()
    transport = LocalTransport(TableServer(tmp_path))
    for folder, before in (*zip(folders, clients, strict=True), (folders[1], None)):
        with closing(Store.open(folder)) as store:
            link = TableClient(store, transport, *waiting_tickets(store))
            assert before is None or link.seat.view == before.seat.view
            async with following(link):
                link.seat.act(Concede())
                await soon(lambda link=link: link.report.record)
            (deal,) = store.history()
            assert (deal.conceded, deal.played) == (clients[0].seat.view.seat, 7)
    transport.server.close()


async def test_a_card_chosen_as_the_connection_drops_is_sent_on_return_and_no_other():
    async with pair() as clients:
        mover, other = sorted(clients, key=lambda link: link.seat.view.seat)
        with pytest.raises(IllegalCard):
            mover.seat.act(Play(other.seat.view.hand[0]))
    mover.online = True  # it has yet to notice
    mover._announce()
    assert mover.seat.act(Play(card := mover.seat.view.hand[3]))
    assert not mover.seat.act(Play(mover.seat.view.hand[4]))
    mover.online = False
    async with following(mover):
        await agreed(mover)
    assert mover.seat.view.plays == (card,)


async def test_closing_tells_the_friend_and_counts_for_neither():
    async with pair() as (host, guest):
        await guest.close_table()
        await soon(lambda: host.ended)
    for link in (host, guest):
        link.leave()
        assert (link.failure, link.ticket.live, link.store.history()) == (None, False, [])


async def test_a_ticket_waits_a_week_and_a_refused_one_is_dropped():
    transport, store, third = (
        LocalTransport(TableServer(None)),
        Store.in_memory(),
        Store.in_memory(),
    )
    host = await invite(transport, store)
    assert host.ticket.waiting and not replace(host.ticket, changed=time.time() - WEEK).waiting
    guest = await join(transport, guests := Store.in_memory(), host.ticket.code)
    assert (await join(transport, guests, host.ticket.code)).ticket.secret == guest.ticket.secret
    with pytest.raises(Refused, match="used"):
        await join(transport, third, host.ticket.code)
    assert tickets(third) == []


def with_monte_reversed(state):
    (record,) = read_records(state["record"])
    deck = (*record.deal.deck[:20], *reversed(record.deal.deck[20:]))
    return deck, write_record(replace(record, deal=Deal(deck)))


def other_deck(state):
    return state["record"] and {"record": with_monte_reversed(state)[1]}


def other_deck_and_hash(state):
    if state["record"]:
        deck, record = with_monte_reversed(state)
        return {"record": record, "deck_hash": deck_hash(deck, state["salt"])}
    return None


def other_hand(state):
    return not state["record"] and {"hand": [c for c in DECK if c not in state["hand"]][:10]}


def other_salt(state):
    return state["record"] and {"salt": "0" * 32}


@pytest.mark.parametrize("lie", [other_deck, other_deck_and_hash, other_hand, other_salt])
async def test_a_changed_deck_is_caught_and_costs_the_deal_but_not_the_seat(lie):
    def in_the_first_deal(state):
        return state["deal"] == 1 and lie(state)

    async with pair(guest_transport=partial(LyingTransport, in_the_first_deal)) as clients:
        host, guest = clients
        assert not guest.ticket.surprise
        host.seat.act(Concede())
        await soon(lambda: guest.report.record and host.report.record)
        assert (guest.ticket.surprise, guest.store.history()) == (Surprise.DECK_CHANGED, [])
        assert (host.ticket.surprise, len(host.store.history())) == (None, 1)
        await next_deal(clients)
        await play(clients)
    guest.leave()
    assert (guest.ticket.surprise, len(guest.store.history())) == (None, 1)
    assert len(waiting_tickets(guest.store)) == 1


def sent_at(deal, player=0):
    game = formats.new_game(Terms(deal.rules), deal, 0)
    saved = SavedTable(game.terms, ("Ada", "Ali"), game.with_record(Record(deal)), "0" * 32)
    table = HostedTable({"game": saved.to_text(), "changed": 0}, None, time.time)
    return json.loads(to_json(table.state_for(player)))


def read(state):
    return Report.read(from_server(json.dumps(state).encode(), State))


WHOLE = Deal.numbered(7, TRADITIONAL)
while not WHOLE.finished:
    WHOLE = WHOLE.play(WHOLE.legal[0])
STATES = [sent_at(WHOLE.rewound(cards)) for cards in range(41)]
ODD = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(DECK),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["name", "results"]), inner),
    max_leaves=6,
)


@pytest.mark.slow
@given(st.sampled_from(STATES), st.sampled_from(STATES), ODD)
def test_whatever_a_server_sends_is_refused_or_safe_to_keep(state, other, odd):
    for key in state:
        for value in (odd, other[key]):
            try:
                report = Ticket("code").shown(read(state | {key: value})).report
            except Refused:
                continue
            assert report.friend_name == checked_name(report.friend_name)
            assert not report.state or len(report.state.view.hand) <= 10


@pytest.mark.parametrize("terms", [DEAL, MATCH])
def test_a_true_state_is_read_at_either_turn_and_before_a_declaration(terms):
    for number in range(40):
        deal = Deal.numbered(number, terms.rules)
        for _ in range(number % 3 * number // 2):
            deal = deal.play(deal.legal[-1])
        for side in (0, 1):
            assert read(sent_at(deal, side)).state.view == deal.view(side)


OTHER_DECK = STATES[0] | {"deck_hash": "f" * 64}


@pytest.mark.parametrize(
    ("last", "then", "unbroken", "surprise"),
    [
        (8, STATES[12], False, None),
        (8, STATES[4], False, Surprise.WENT_BACK),
        (40, STATES[39], False, Surprise.WENT_BACK),
        (8, OTHER_DECK, False, Surprise.WENT_BACK),
        (8, OTHER_DECK, True, Surprise.DECK_CHANGED),
        (8, OTHER_DECK | {"deal": 2}, False, Surprise.MOVED_ON),
        (40, OTHER_DECK | {"deal": 3}, False, Surprise.MOVED_ON),
        (40, OTHER_DECK | {"deal": 2}, True, None),
    ],
)
def test_a_table_that_is_not_as_it_was_left_is_told_for_what_it_is(last, then, unbroken, surprise):
    ticket = Ticket("code")
    for state in STATES[last - 2 : last + 1]:
        ticket = ticket.shown(read(state))
    assert ticket.shown(read(then), unbroken).surprise is surprise


async def test_a_bot_stops_at_a_changed_deck_and_plays_on_when_it_is_started_again():
    def lie(state):
        return state["deal"] == 1 and other_salt(state)

    server, store, told = TableServer(None), Store.in_memory(), []
    host = await invite(LocalTransport(server), Store.in_memory())
    guest = await join(LyingTransport(lie, server), store, host.ticket.code, bot="greedy")
    async with following(host):
        host.seat.act(Concede())
        with pytest.raises(Refused, match="do not match"):
            await bot.play_as_bot(guest, ai.opponent("greedy"), told.append)
        playing = asyncio.create_task(bot.play_as_bot(guest, ai.opponent("greedy"), told.append))
        await next_deal([host])
        await host.close_table()
        await playing
    assert (told, guest.report.sent.deal) == ([], 2)


async def test_a_bot_plays_a_match_takes_a_rematch_and_leaves_with_its_host(monkeypatch):
    monkeypatch.setattr(bot, "PATIENCE_AFTER_A_GAME", 0.05)
    transport, store, told = LocalTransport(TableServer(None)), Store.in_memory(), []
    host = await invite(transport, Store.in_memory(), MATCH)
    guest = await join(transport, store, host.ticket.code, bot="greedy")
    playing = asyncio.create_task(bot.play_as_bot(guest, ai.opponent("greedy"), told.append))
    async with following(host):
        for rematch in (True, False):
            while not host.report.game_over:
                if host.report.record:
                    await next_deal([host])
                await soon(lambda: host.report.my_turn)
                await play([host], 1)
                await soon(lambda: host.report.my_turn)
                host.seat.act(Concede())
                await soon(lambda: told and told[-1].sent.deal == host.report.sent.deal)
                await agreed(host, guest)
            assert not host.report.sent.friend.ready
            if rematch:
                await next_deal([host])
    await asyncio.wait_for(playing, 10)
    assert [report.sent.deal for report in told] == [*range(1, len(told) + 1)]
    assert store.history() == []
