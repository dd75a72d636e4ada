"""A player's link: their history, coming back, and a server that cannot be trusted."""

import asyncio
import json
import shutil
import time
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from functools import partial
from pathlib import Path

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
from tressette_tui.engine import DECK, Deal, IllegalCard, read_records, write_record
from tressette_tui.game import Sitting
from tressette_tui.game.friends import bot
from tressette_tui.game.friends.hall import Hall
from tressette_tui.game.friends.lines import LocalLine
from tressette_tui.game.friends.link import Link
from tressette_tui.game.friends.report import Report
from tressette_tui.game.friends.table import FriendTable
from tressette_tui.game.friends.terms import WEEK, Reason, Refused, checked_name, deck_hash
from tressette_tui.game.friends.tickets import Ticket, tickets, waiting_tickets
from tressette_tui.storage import Store


class LyingLine(LocalLine):
    def __init__(self, lie, hall):
        super().__init__(hall)
        self._lie = lie

    @asynccontextmanager
    async def connect(self, secret):
        async with super().connect(secret) as channel:

            async def receive():
                state = json.loads(await channel.receive())
                return json.dumps(state | (self._lie(state) or {}))

            yield channel._replace(receive=receive)


async def test_a_match_is_in_both_histories_once_and_never_goes_to_the_computer():
    async with pair(MATCH) as links:
        host, guest = links
        await play(links)
        sitting = Sitting(guest.store)
        assert not sitting.take_up(guest.store.last_finished().id)
        while not host.report.game_over:
            await next_deal(links)
            await play(links)
        count = host.report.number
        await next_deal(links)
        assert host.seat.state.match.results == ()
    mine, theirs = (link.store.match(link.store.last_finished().match_id) for link in links)
    assert mine.match == theirs.match and mine.player != theirs.player
    assert [len(link.store.history()) for link in links] == [len(mine.deals)] * 2 == [count] * 2
    (standing,), (opposite,) = host.store.standings(), guest.store.standings()
    assert (standing.opponent, opposite.opponent) == ("friend:علي", "friend:Ada")
    assert (standing.wins, standing.losses) == host.seat.state.tally == guest.seat.state.tally[::-1]
    assert standing.matches_won == opposite.matches_lost == (mine.match.winner == mine.player)


async def test_both_come_back_after_a_restart_and_a_deal_ended_meanwhile_is_kept_once(tmp_path):
    folders, hall = (tmp_path / "host", tmp_path / "guest"), Hall(tmp_path)
    async with pair(hall=hall, stores=[*map(Store.open, folders)]) as links:
        await play(links, 7)
        with closing(Store.open(folders[0])) as second, pytest.raises(Refused, match="window"):
            Link(second, LocalLine(hall), links[0].ticket)
    for each in (hall, *(link.store for link in links)):
        each.close()
    line = LocalLine(Hall(tmp_path))
    for folder, before in (*zip(folders, links, strict=True), (folders[1], None)):
        with closing(Store.open(folder)) as store:
            link = Link(store, line, *waiting_tickets(store))
            assert before is None or link.seat.view == before.seat.view
            async with following(link):
                link.seat.concede()
                await soon(lambda link=link: link.report.record)
            (deal,) = store.history()
            assert (deal.conceded, deal.played) == (links[0].seat.view.seat, 7)
    line.hall.close()


async def test_a_request_made_while_cut_off_is_sent_on_return_and_an_illegal_one_never():
    hall = Hall(None)
    async with pair(hall=hall) as links:
        pass
    mover, other = sorted(links, key=lambda link: link.seat.view.seat)
    with pytest.raises(IllegalCard):
        mover.seat.play(other.seat.view.hand[0])
    mover.seat.play(card := mover.seat.view.hand[3])
    mover.seat.play(mover.seat.view.hand[4])
    async with following(mover):
        await agreed(mover)
    assert mover.seat.view.plays == (card,)


async def test_closing_tells_the_friend_and_counts_for_neither():
    async with pair() as (host, guest):
        await guest.close_table()
        await soon(lambda: host.ended)
    for link in (host, guest):
        link.leave()
        assert (link.failure, tickets(link.store), link.store.history()) == (None, [], [])


async def test_a_ticket_waits_a_week_and_a_refused_one_is_dropped():
    line, store, third = LocalLine(Hall(None)), Store.in_memory(), Store.in_memory()
    host = invite(line, store)
    assert host.ticket.waiting and not replace(host.ticket, changed=time.time() - WEEK).waiting
    guest = await join(line, guests := Store.in_memory(), host.ticket.code)
    assert (await join(line, guests, host.ticket.code)).ticket.secret == guest.ticket.secret
    with pytest.raises(Refused, match="used"):
        await join(line, third, host.ticket.code)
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
async def test_a_changed_deck_is_caught_and_the_deal_not_counted(lie):
    async with pair(guest_line=partial(LyingLine, lie)) as (host, guest):
        assert guest.failure is None
        host.seat.concede()
        await soon(lambda: guest.ended and host.report.record)
    assert (guest.failure, guest.store.history()) == (Reason.DECK_CHANGED, [])
    assert (host.failure, len(host.store.history())) == (None, 1)


def states_of_a_deal():
    table = FriendTable(MATCH, ("Ada", "Ali"), 0, 1, " ".join(Deal.numbered(7).deck), "0" * 32)
    while True:
        yield json.loads(json.dumps(table.state_for(0, True, 0)))
        if table.over:
            return
        deal = table.record.deal
        table = table.after(deal.turn, {"card": deal.legal[0], "index": len(deal.plays)})


STATES = [*states_of_a_deal()]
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
                report = Ticket("code").shown(Report.read(state | {key: value})).report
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
        table = FriendTable(terms, ("", ""), 0, 1, " ".join(deal.deck), "", " ".join(deal.plays))
        for side in (0, 1):
            sent = json.loads(json.dumps(table.state_for(side, True, 0)))
            assert Report.read(sent).state.view == deal.view(side)


def test_a_server_may_lose_its_last_cards_but_not_deal_again_unasked():
    ticket = Ticket("code")
    for state in (*STATES[:9], *STATES[4:]):
        ticket = ticket.shown(Report.read(state))
    another = Report.read(STATES[0] | {"deck_hash": "f" * 64, "deal": 2})
    with pytest.raises(Refused, match="hash"):
        ticket.shown(another)
    assert replace(ticket, asked_for_more=True).shown(another).report == another


async def test_a_bot_plays_a_match_takes_a_rematch_and_leaves_with_its_host(monkeypatch):
    monkeypatch.setattr(bot, "PATIENCE_AFTER_A_GAME", 0.05)
    line, store, told = LocalLine(Hall(None)), Store.in_memory(), []
    host = invite(line, Store.in_memory(), MATCH)
    guest = await join(line, store, host.ticket.code, bot="greedy")
    playing = asyncio.create_task(bot.play_as_bot(guest, ai.opponent("greedy"), told.append))
    async with following(host):
        for rematch in (True, False):
            while not host.report.game_over:
                if host.report.record:
                    await next_deal([host])
                await soon(lambda: host.report.my_turn)
                await play([host], 1)
                await soon(lambda: host.report.my_turn)
                host.seat.concede()
                await soon(lambda: told and told[-1].number == host.report.number)
                await agreed(host, guest)
            assert not host.report.friend_ready
            if rematch:
                await next_deal([host])
    await asyncio.wait_for(playing, 10)
    assert [report.number for report in told] == [*range(1, len(told) + 1)]
    assert store.history() == []


async def test_the_sample_of_version_2_plays_on(tmp_path, monkeypatch):
    """It holds a table in the second deal of a match, and the tickets of both its players."""
    for folder in (tmp_path / "tables", tmp_path / "players"):
        folder.mkdir()
        shutil.copy(Path(__file__).parents[1] / "samples" / "games-2.db", folder / "games.db")
    with closing(Store.open(tmp_path / "players")) as store:
        then = store.read_rows("tickets")[0]["changed"]
        monkeypatch.setattr(time, "time", lambda: then + 60)
        with closing(Hall(tmp_path, clock=time.time)) as hall:
            links = [Link(store, LocalLine(hall), ticket) for ticket in waiting_tickets(store)]
            async with following(links[0]), following(links[1]):
                assert {link.report.friend_name for link in links} == {"Ada", "علي"}
                assert len(links[0].seat.view.plays) == 5
                await play(links)
        assert [len(link.seat.state.match.results) for link in links] == [2, 2]
