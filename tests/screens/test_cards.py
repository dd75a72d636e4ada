"""The faces, read back from their cells as pixels."""

import pytest

from tressette_tui.engine import Card, Suit
from tressette_tui.engine.cards import DECK
from tressette_tui.screens.draw.art import face_picture
from tressette_tui.screens.draw.canvas import Canvas
from tressette_tui.screens.draw.cards import CARD_SIZES, CARD_STRIP, SMALL_CARD, draw_face
from tressette_tui.screens.draw.palette import DIMMED, Depth, Ink
from tressette_tui.text.names import SUIT_SIGNS, rank_name, suit_name

FULL_SIZES = CARD_SIZES[:2]


def pixels(card, size, paper=Ink.PAPER):
    cells = face_picture(Card(card), size.width, size.height - 2 * (size in CARD_SIZES), paper)
    return {
        (x, 2 * y + lower): ink if lower and text == "▄" else ground
        for y, row in enumerate(cells)
        for x, (text, ink, ground, _bold) in enumerate(row)
        for lower in (0, 1)
    }


def shape(card, size):
    """What is left of the picture with no colours."""
    return frozenset(at for at, ink in pixels(card, size).items() if not ink.value[Depth.NONE])


def islands(card, size):
    """How many drawings do not touch side to side."""
    left, count = {at for at, ink in pixels(card, size).items() if ink is not Ink.PAPER}, 0
    while left:
        count, edge = count + 1, {left.pop()}
        while edge:
            around = ((1, 0), (-1, 0), (0, 1), (0, -1))
            edge = left & {(x + dx, y + dy) for x, y in edge for dx, dy in around}
            left -= edge
    return count


def lines(card, size):
    canvas = Canvas(size.width, False, "off")
    draw_face(canvas.grow(size.height), card)
    return ["".join(cell[0] for cell in row) for row in canvas.rows]


@pytest.mark.parametrize("size", FULL_SIZES)
def test_a_large_card_has_its_own_picture_even_with_no_colours(size):
    assert len({shape(card, size) for card in DECK}) == 40


@pytest.mark.parametrize("size", FULL_SIZES)
def test_pips_stand_apart_and_can_be_counted(size):
    counted = {card: islands(card, size) for card in DECK if card.rank.isdigit()}
    assert counted == {card: int(card.rank) for card in counted}


@pytest.mark.parametrize("size", [*CARD_SIZES, SMALL_CARD])
def test_the_three_figures_and_the_four_suits_differ_in_shape(size):
    for suit in Suit:
        assert len({shape(rank + suit, size) for rank in "JQK5"}) == 4
    assert len({shape("5" + suit, size) for suit in Suit}) == 4


@pytest.mark.parametrize("size", [*CARD_SIZES, SMALL_CARD, CARD_STRIP])
def test_the_suit_is_never_told_by_colour_alone(size):
    for rank in "A5JQK":
        cards = [Card(rank + suit) for suit in Suit]
        signed = all(SUIT_SIGNS[card.suit] in lines(card, size)[0] for card in cards)
        assert signed or len({shape(card, size) for card in cards}) == 4


@pytest.mark.parametrize("size", [*CARD_SIZES, SMALL_CARD])
def test_a_picture_keeps_clear_of_the_sides_the_letter_and_the_dots(size):
    for card in DECK:
        printed = {x for x, char in enumerate(lines(card, size)[0]) if char not in " ▄"}
        for (x, y), ink in pixels(card, size).items():
            if x in (0, size.width - 1) or (y < 2 and x in printed):
                assert ink is Ink.PAPER, (card, x, y)


@pytest.mark.parametrize("size", CARD_SIZES)
def test_names_are_whole_and_keep_clear_of_the_edge_where_there_is_room(size):
    for card in DECK:
        *_picture, rank, suit = lines(card, size)
        assert (rank.strip(), suit.strip()) == (rank_name(card.rank), suit_name(card.suit))
        assert size.width == 7 or rank[0] == rank[-1] == suit[0] == suit[-1] == " "


@pytest.mark.parametrize("depth", [Depth.TRUE, Depth.INDEXED, Depth.BASIC])
def test_a_dimmed_card_keeps_its_picture_and_its_suits_colour(depth):
    size, colours = CARD_SIZES[-1], set()
    for suit in Suit:
        bright, dim = pixels("Q" + suit, size), pixels("Q" + suit, size, Ink.DIM_PAPER)
        assert dim == {at: DIMMED[ink] for at, ink in bright.items()}
        colours.add(dim[3, 7].value[depth])
    assert len(colours - {Ink.DIM_PAPER.value[depth]}) == 4
