"""Sentences that once read badly."""

import pytest

from tressette_tui.engine import Card, Deal, IllegalCard
from tressette_tui.text import amounts, labels, results, table
from tressette_tui.text.catalogue import FixedReader, read_as

ENGLISH, ITALIAN, ARABIC = FixedReader(), FixedReader("it"), FixedReader("ar", "arabic")


@pytest.mark.parametrize(
    ("reader", "card", "expected"),
    [
        (ENGLISH, "Kd", "The opponent drew the re di denari."),
        (ITALIAN, "Kd", "L'avversario pesca il re di denari."),
        (ITALIAN, "Ac", "L'avversario pesca l'asso di coppe."),
        (ARABIC, "2b", "سحب الخصم الـ2 باستوني."),
    ],
)
def test_a_drawn_card_has_its_article(reader, card, expected):
    read_as(reader)
    assert table.drew(Card(card), mine=False) == expected


@pytest.mark.parametrize(
    ("reader", "deals", "expected"),
    [
        (ENGLISH, -3, "3 losses in a row"),
        (ENGLISH, 1, "1 win"),
        (ITALIAN, 2, "2 vittorie di fila"),
        (ARABIC, -1, "خسارة واحدة"),
    ],
)
def test_a_streak_is_said_in_words(reader, deals, expected):
    read_as(reader)
    assert amounts.streak(deals) == expected


def test_a_refused_card_is_spelt_as_in_a_sentence():
    deal = Deal.numbered(7).play(Card("5c"))
    with pytest.raises(IllegalCard) as refused:
        deal.play(next(card for card in deal.hand(1) if card.suit != "c" and card.rank.isdigit()))
    read_as(ARABIC)
    assert table.refusal(refused.value).startswith(f"لا تجوز ورقة الـ{refused.value.card.rank} ")


def test_an_italian_result_is_in_the_past_tense():
    deal = Deal.numbered(7)
    while not deal.finished:
        deal = deal.play(deal.view(deal.turn).legal[0])
    read_as(ITALIAN)
    winner, (fewer, more) = deal.result.winner, sorted(deal.result.thirds)
    assert results.headline(deal.result, winner) == f"Hai vinto la smazzata {more} a {fewer}!"
    assert results.headline(deal.result, 1 - winner).startswith("L'avversario ha vinto la")


def test_the_second_opponent_has_an_everyday_name_in_italian():
    read_as(ITALIAN)
    assert labels.opponent_name("heuristic") == "Intermedio"
    assert "l'intermedio" in labels.opponent_style("expert")
