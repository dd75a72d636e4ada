"""Where each part of the table goes, for a window of any size that the game accepts."""

from dataclasses import dataclass

from tressette_tui.engine.rules import HAND_SIZE
from tressette_tui.ui.draw.canvas import Area
from tressette_tui.ui.draw.cards import CARD_SIZES, CardSize
from tressette_tui.ui.scene import NARROW, WIDE

PANEL_HEIGHT = 7
_SCORE_WIDTHS = dict(zip(CARD_SIZES, (37, 35, 31), strict=True))
_NARROW_SCORE_HEIGHT = 5
_OTHER_HEIGHT = 2


@dataclass(frozen=True)
class Layout:
    narrow: bool
    card: CardSize
    other: Area
    monte: Area
    previous: Area
    trick: Area
    score: Area  # or the tracker
    message: Area
    hand: Area


def is_narrow(area: Area) -> bool:
    return area.width < WIDE.width


def least_height(narrow: bool, card: CardSize = CARD_SIZES[-1]) -> int:
    """Rows for all but the header and the footer."""
    return sum(_bands(narrow, card).values())


def calm_lines(area: Area) -> int:
    """How many lines of message fit without taking rows from the other hand."""
    narrow = is_narrow(area)
    return _bands(narrow, CARD_SIZES[-1])["message"] + (area.height > least_height(narrow))


def message_width(area: Area) -> int:
    return min(area.width - 2, 98)


def lay_out(area: Area, message_lines: int) -> Layout:
    narrow = is_narrow(area)
    across = HAND_SIZE // 2 if narrow else HAND_SIZE
    card = next(
        (
            size
            for size in CARD_SIZES[:-1]
            if across * (size.width + 1) <= area.width and least_height(narrow, size) < area.height
        ),
        CARD_SIZES[-1],
    )
    bands = _stack(area, _bands(narrow, card), message_lines)
    width = max(across * (card.width + 1), NARROW.width)
    middle = bands["middle"].centred(width)
    trick_width = 2 * card.width + 3
    if narrow:
        trick = middle.part(2, 0, trick_width, middle.height)
        side = middle.part(trick_width + 5, 0, width - trick_width - 6, PANEL_HEIGHT)
        monte, previous = side.row(0), side.row(2, 5)
        score = bands["score"].centred(width - 2)
    else:
        score_width = _SCORE_WIDTHS[card]
        # The score is the wider side, so the smallest table has its trick a little off centre.
        start = min((width - trick_width) // 2, width - score_width - trick_width - 2)
        trick = middle.part(start, 0, trick_width, middle.height)
        monte = middle.part(1, 0, card.width, middle.height)
        previous = middle.part(card.width + 3, 0, 18, 5)
        score = middle.part(width - score_width - 1, 0, score_width, PANEL_HEIGHT)
    other, hand = bands["other"].unmirrored(), bands["hand"].unmirrored()
    message = bands["message"].centred(message_width(area))
    return Layout(narrow, card, other, monte, previous, trick, score, message, hand)


def _bands(narrow: bool, card: CardSize) -> dict[str, int]:
    return {
        "other": _OTHER_HEIGHT,
        "middle": card.height + 1,
        "score": _NARROW_SCORE_HEIGHT if narrow else 0,
        "message": 3 if narrow else 2,
        "hand": (card.height + 2) * (2 if narrow else 1),
    }


def _stack(area: Area, heights: dict[str, int], message_lines: int) -> dict[str, Area]:
    """Spare rows become air between the bands. Missing ones come out of the other hand."""
    spare = area.height - sum(heights.values())
    extra = max(message_lines - heights["message"], 1 if spare > 0 else 0)
    extra = min(extra, spare + _OTHER_HEIGHT)
    heights["message"] += extra
    spare -= extra
    heights["other"] += min(0, spare)
    above = dict.fromkeys(heights, 0)
    order = ["middle", "message", "score", "other", "middle", "message", "hand"]
    for name in [name for name in order if heights[name]][: max(0, spare)]:
        above[name] += 1
        spare -= 1
    bands, y = {}, max(0, spare) // 2
    for name, height in heights.items():
        bands[name] = area.row(y + above[name], height)
        y += above[name] + height
    return bands
