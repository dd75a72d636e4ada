"""Sentences that once read badly."""

import pytest

from tressette_tui.engine import Card, Deal, IllegalCard
from tressette_tui.text import results, table
from tressette_tui.text.catalogue import FixedReader, read_as
from tressette_tui.text.phrases import the_card

ENGLISH, ITALIAN, ARABIC = FixedReader(), FixedReader("it"), FixedReader("ar", "arabic")


@pytest.mark.parametrize(
    ("reader", "card", "expected"),
    [
        (ENGLISH, "Kd", "The opponent drew the re di denari."),
        (ITALIAN, "Kd", "L'avversario ha pescato il re di denari."),
        (ITALIAN, "Ac", "L'avversario ha pescato l'asso di coppe."),
        (ARABIC, "2b", "سحب الخصم اثنتي الباستوني."),
    ],
)
def test_a_drawn_card_has_its_article(reader, card, expected):
    read_as(reader)
    assert table.drew(Card(card), mine=False) == expected


def test_a_refused_card_is_spelt_as_in_a_sentence():
    deal = Deal.numbered(7).play(Card("5c"))
    with pytest.raises(IllegalCard) as refused:
        deal.play(next(card for card in deal.hand(1) if card.suit != "c" and card.rank.isdigit()))
    read_as(ARABIC)
    assert f"ولا تلعب {the_card(refused.value.card)}" in table.refusal(refused.value)


def test_an_italian_result_is_in_the_past_tense():
    deal = Deal.numbered(7)
    while not deal.finished:
        deal = deal.play(deal.view(deal.turn).legal[0])
    read_as(ITALIAN)
    winner, (fewer, more) = deal.result.winner, sorted(deal.result.thirds)
    assert results.headline(deal.result, winner) == f"Hai vinto la smazzata {more} a {fewer}!"
    assert results.headline(deal.result, 1 - winner).startswith("L'avversario ha vinto la")
