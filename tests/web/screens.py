"""Finding things among the lines of a screen, as a player does: by reading them."""

import arabic_reshaper
from bidi import get_display

from tressette_tui.text import names
from tressette_tui.text.catalogue import FixedReader, _, read_as, use_language


def said(message, language, **places):
    use_language(language)
    try:
        return _(message, **places)
    finally:
        use_language("en")


def find(lines, text):
    """The middle (column, row) of each place where it stands, Arabic joined and in order."""
    shown = get_display(arabic_reshaper.reshape(text))
    return [
        (column + len(shown) // 2, row)
        for row, line in enumerate(lines)
        for column in range(len(line))
        if line.startswith(shown, column)
    ]


def find_card(lines, card, naming):
    """The lowest place where its rank stands over its suit, or None."""
    read_as(FixedReader(names=naming))
    rank, suit = names.rank_name(card.rank), names.suit_name(card.suit)
    read_as(FixedReader())
    suits = find(lines, suit)
    places = [
        (x, y) for x, y in find(lines, rank) if any((x + d, y + 1) in suits for d in (-1, 0, 1))
    ]
    return places[-1] if places else None
