"""A table and its two seats."""

import asyncio
import dataclasses
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.positions import ALL_RULES, played, reshuffled
from tressette_tui.engine import DECK, Card, Deal, IllegalCard
from tressette_tui.game import Table
from tressette_tui.game.actions import (
    ALONE,
    BETWEEN_FRIENDS,
    Concede,
    Hint,
    Play,
    Ready,
    Undo,
)
from tressette_tui.game.computer import play_as_computer
from tressette_tui.game.game import HOST, Game, NotOpen, Terms
from tressette_tui.game.saved_game import SavedGame
from tressette_tui.game.seat import Happened
from tressette_tui.game.table import Keeper
from tressette_tui.storage import Store, StoredDeal


def table_with(deal, host_seat=0, number=None, store=None):
    stored = StoredDeal.of(deal, host_seat, "heuristic", number)
    saved = SavedGame(store or Store.in_memory(), [stored])
    return Table(saved.laid_out(), saved)


def everything_in(start):
    """Each plain value that can be reached from this one, cached attributes included."""
    waiting, visited = [start], set()
    while waiting:
        value = waiting.pop()
        if id(value) in visited:  # the states in a seat's events share most of their parts
            continue
        visited.add(id(value))
        if isinstance(value, tuple | list | set | frozenset):
            waiting += value
        elif dataclasses.is_dataclass(value):
            # A view's `out` is the deck less what its player has seen, which tells them nothing.
            waiting += [part for name, part in vars(value).items() if name != "out"]
        else:
            yield value


def seen_by(deal, seat):
    """Worked out from the deck and the rules, and not by way of a view."""
    seen = {*deal.dealt(seat), *deal.drawn(seat), *deal.plays}
    if deal.rules.shown_draws:
        seen.update(deal.drawn(1 - seat))
    return seen | {card for made in deal.declarations(1 - seat) for card in made.cards}


@settings(max_examples=20)
@given(st.integers(10**6, 10**12 - 1), st.sampled_from(ALL_RULES), st.integers(0, 1))
def test_nothing_that_a_seat_receives_holds_a_card_that_its_player_has_not_seen(
    number, rules, host
):
    table, rng = table_with(Deal.numbered(number, rules), host, number), random.Random(number)
    while not table.deal.finished:
        for seat in (table.host, table.guest):
            values = [*everything_in([seat.state, seat.take_events()])]
            cards = {word for value in values if isinstance(value, str) for word in value.split()}
            assert {*seat.view.hand} <= cards & {*DECK} <= seen_by(table.deal, seat.view.seat)
            assert number not in values
        seat = table.host if table.host.view.legal else table.guest
        seat.act(Play(rng.choice(seat.view.legal)))
    assert table.guest.state.record.deal == table.deal
    assert (table.host.state.record.seat, table.guest.state.record.seat) == (host, 1 - host)


def test_a_seat_hears_of_each_card_trick_and_draw_and_of_the_end():
    table = table_with(Deal.numbered(7))
    for card in played(7).plays:
        (table.host if table.host.view.legal else table.guest).act(Play(card))
    trick = [Happened.PLAYED, Happened.PLAYED, Happened.TRICK_TAKEN]
    expected = [Happened.DEALT, *[*trick, Happened.DREW] * 10, *trick * 10, Happened.ENDED]
    assert [event.what for event in table.guest.take_events()] == expected
    assert table.guest.take_events() == []


def test_the_wrong_seat_and_an_illegal_card_change_nothing():
    table = table_with(Deal.numbered(7).play("4d"))
    before = table.game
    assert not table.host.act(Play("3d"))
    with pytest.raises(NotOpen):
        table.act(HOST, Play("3d"))
    with pytest.raises(IllegalCard):
        table.guest.act(Play(Card("Ad")))
    assert table.game == before


def test_a_card_is_saved_before_a_seat_hears_of_it():
    store, heard = Store.in_memory(), []
    table = table_with(Deal.numbered(7), store=store)
    table.guest.on_change = lambda: heard.append(store.deals()[0].plays)
    table.host.act(Play("4d"))
    assert heard == ["4d"]


def test_an_action_that_cannot_be_saved_is_not_taken():
    class Failing(Keeper):
        def save(self, game, move):
            raise OSError

    table = Table(Game(Terms(), Deal.numbered(7)), Failing())
    with pytest.raises(OSError):
        table.host.act(Play("4d"))
    assert table.deal.plays == table.guest.view.plays == ()


@pytest.mark.parametrize("action", [Undo(), Hint()])
def test_only_the_person_can_take_help_and_the_deal_then_stops_counting(action):
    table = table_with(played(7, 4))
    assert not table.guest.act(action)
    assert table.host.state.counts
    assert table.host.act(action)
    assert not table.host.state.counts
    assert (len(table.deal.plays) < 4) == (action == Undo())


def test_an_exercise_allows_cards_alone():
    deal = played(7, 31)
    table = Table.for_exercise(deal)
    assert table.host.state.actions == [Play(card) for card in deal.legal]
    assert table.guest.state.actions == []


@given(st.integers(0, 10**6), st.sampled_from(ALL_RULES), st.sampled_from([ALONE, BETWEEN_FRIENDS]))
def test_a_game_takes_just_the_actions_that_it_lists_and_its_log_replays_it(seed, rules, allowed):
    rng = random.Random(seed)
    start = game = Game(Terms(rules), Deal.numbered(seed, rules), seed % 2, (allowed, allowed))
    for _ in range(30):
        player, state = (each := rng.randrange(2)), game.state_for(each)
        action = rng.choice([*map(Play, state.view.hand * 3), Undo(), Hint(), Concede(), Ready()])
        if action in state.actions:
            game = game.after(player, action)
        else:
            with pytest.raises((NotOpen, IllegalCard)):
                game.after(player, action)
    assert start.replayed(*game.log) == game
    assert start.with_record(game.record).record == game.record


def test_hidden_cards_do_not_change_the_computers_card():
    async def think(work):
        return work()

    async def card_played(deal):
        table = table_with(deal, 1 - deal.turn)
        task = asyncio.create_task(play_as_computer(table.guest, think))
        await asyncio.sleep(0)
        task.cancel()
        return table.deal.plays[len(deal.plays)]

    deal = played(5, 6)
    other = reshuffled(deal, deal.turn)
    assert other.deck != deal.deck
    assert asyncio.run(card_played(deal)) == asyncio.run(card_played(other))
