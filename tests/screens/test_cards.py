"""The faces, read back from their cells as pixels."""

import pytest

from tressette_tui.engine import Card, Suit
from tressette_tui.engine.cards import DECK
from tressette_tui.screens.draw.art import face_picture
from tressette_tui.screens.draw.canvas import Canvas
from tressette_tui.screens.draw.cards import CARD_STRIP, SMALL_CARD, draw_face
from tressette_tui.screens.draw.palette import DIMMED, Depth, Ink
from tressette_tui.screens.table.layout import SIZES

FULL_SIZES = [size for size in SIZES if size.width >= 11]
ALL_SIZES = [*SIZES, SMALL_CARD, CARD_STRIP]


def pixels(card, size, paper=Ink.PAPER):
    cells = face_picture(Card(card), *size, paper)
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


@pytest.mark.parametrize("size", SIZES[:-1])
def test_the_three_figures_differ_in_shape(size):
    for suit in Suit:
        assert len({shape(rank + suit, size) for rank in "JQK5"}) == 4


@pytest.mark.parametrize("size", ALL_SIZES)
def test_the_suit_is_never_told_by_colour_alone(size):
    for rank in "A5JQK":
        assert len({shape(rank + suit, size) for suit in Suit}) == 4


@pytest.mark.parametrize("size", ALL_SIZES)
def test_a_card_has_its_rank_alone_and_a_picture_that_keeps_clear_of_that_and_the_sides(size):
    for card in DECK:
        text = lines(card, size)
        assert "".join(text).replace("▄", "").strip() == card.rank
        for (x, y), ink in pixels(card, size).items():
            if x in (0, size.width - 1) or (y < 2 and x == text[0].index(card.rank)):
                assert ink is Ink.PAPER, (card, x, y)


@pytest.mark.parametrize("depth", [Depth.TRUE, Depth.INDEXED, Depth.BASIC])
def test_a_dimmed_card_keeps_its_picture_and_its_suits_colour(depth):
    size, colours = SIZES[-2], set()
    for suit in Suit:
        bright, dim = pixels("Q" + suit, size), pixels("Q" + suit, size, Ink.DIM_PAPER)
        assert dim == {at: DIMMED[ink] for at, ink in bright.items()}
        colours.add(dim[3, 10].value[depth])
    assert len(colours - {Ink.DIM_PAPER.value[depth]}) == 4
