import pytest
from hypothesis import given

from tests.positions import deals, position
from tressette_tui import ai
from tressette_tui.ai import book
from tressette_tui.engine import TRADITIONAL, Card, View
from tressette_tui.text import book as words


def test_there_are_twelve_maxims_at_most_each_with_its_own_name():
    assert len({words.name(maxim) for maxim in book.IDS}) == len(book.MAXIMS) <= 12


@pytest.mark.parametrize("maxim", book.IDS)
def test_each_example_turns_on_its_maxim(maxim):
    view = words.example(maxim)
    assert book.read(view).applied[0] == maxim
    assert book.read(view, without=maxim).cards != book.read(view).cards


@given(deals(max_plays=39))
def test_each_legal_card_is_the_books_or_breaks_a_maxim_and_the_opponent_keeps_them_all(deal):
    view = deal.view(deal.turn)
    reading = book.read(view)
    assert reading.cards and sorted([*reading.cards, *reading.broken]) == sorted(view.legal)
    if view.monte_count:
        assert ai.opponent("book")(view).card in reading.cards
    else:
        assert not reading.broken


@pytest.mark.parametrize(
    ("led", "hand", "card"),
    [
        ("3d", "2d Ad", "2d"),  # the ace is given last, though it is the lower card
        ("5d", "Ad Jd", "Ad"),
        ("5d", "2d Ad Jd", "Jd"),  # under its 2 the ace can wait
        ("Ad", "3d 4d", "3d"),  # the ace has come
        ("Kd", "3d", "3d"),  # a maxim never leaves no card
    ],
)
def test_following_suit(led, hand, card):
    deal = position(led, hand)
    view = View(1, tuple(c for c in deal.hand(1) if c in hand.split()), deal.play(led).plays)
    assert book.choose(view).card == card


def test_a_void_is_not_led_once_the_opponent_is_seen_to_draw_above_it():
    view = words.example("lead-their-void")
    seen = View(view.seat, view.hand, view.plays, TRADITIONAL, ((), (Card("3b"),)))
    assert book.read(view).cards == ("5b",) and "5b" in book.read(seen).broken
