"""A table and its two seats."""

import asyncio
import dataclasses
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.positions import ALL_RULES, played, reshuffled
from tressette_tui.engine import DECK, Card, Deal, IllegalCard
from tressette_tui.game import Table
from tressette_tui.game.computer import play_as_computer
from tressette_tui.game.saved_game import SavedGame
from tressette_tui.game.seat import Happened
from tressette_tui.game.table import OutOfTurn
from tressette_tui.storage import Store, StoredDeal


def table_with(deal, host_seat=0, number=None, **options):
    stored = StoredDeal.of(deal, host_seat, "heuristic", number)
    return Table(SavedGame(Store.in_memory(), [stored]), **options)


def everything_in(value):
    """Each plain value that can be reached from this one, cached attributes included."""
    if isinstance(value, tuple | list | set | frozenset):
        parts = value
    elif dataclasses.is_dataclass(value):
        parts = vars(value).values()
    else:
        yield value
        return
    for part in parts:
        yield from everything_in(part)


def seen_by(deal, seat):
    """Worked out from the deck and the rules, and not by way of a view."""
    seen = {*deal.dealt(seat), *deal.drawn(seat), *deal.plays}
    if deal.rules.shown_draws:
        seen.update(deal.drawn(1 - seat))
    return seen | {card for made in deal.declarations(1 - seat) for card in made.cards}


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
        seat.play(rng.choice(seat.view.legal))
    assert table.guest.state.record.deal == table.deal
    assert (table.host.state.record.seat, table.guest.state.record.seat) == (host, 1 - host)


def test_a_seat_hears_of_each_card_trick_and_draw_and_of_the_end():
    table = table_with(Deal.numbered(7))
    for card in played(7).plays:
        (table.host if table.host.view.legal else table.guest).play(card)
    trick = [Happened.PLAYED, Happened.PLAYED, Happened.TRICK_TAKEN]
    expected = [Happened.DEALT, *[*trick, Happened.DREW] * 10, *trick * 10, Happened.ENDED]
    assert [event.what for event in table.guest.take_events()] == expected
    assert table.guest.take_events() == []


def test_the_wrong_seat_a_stale_index_and_an_illegal_card_change_nothing():
    table = table_with(Deal.numbered(7).play("4d"))
    before = table.deal
    with pytest.raises(OutOfTurn):
        table.host.play("3d")
    with pytest.raises(OutOfTurn):
        table.guest.play("3d", index=0)
    with pytest.raises(IllegalCard):
        table.guest.play(Card("Ad"))
    assert table.deal == before


def test_a_card_is_saved_before_a_seat_hears_of_it():
    store, heard = Store.in_memory(), []
    table = Table(SavedGame(store, [StoredDeal.of(Deal.numbered(7), 0, "heuristic")]))
    table.guest.on_change = lambda: heard.append(store.deals()[0].plays)
    table.host.play("4d")
    assert heard == ["4d"]


@pytest.mark.parametrize("help_allowed", [False, True])
def test_only_a_host_who_is_allowed_help_can_undo(help_allowed):
    table = table_with(played(7, 4), help_allowed=help_allowed)
    table.guest.undo()
    assert table.deal == played(7, 4)
    table.host.undo()
    assert (len(table.deal.plays) < 4, table.host.state.assisted) == (help_allowed, help_allowed)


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
