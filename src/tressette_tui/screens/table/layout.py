"""Where each part of the table goes, for a window of any size that the game accepts."""

from typing import NamedTuple

from tressette_tui.engine.rules import HAND_SIZE
from tressette_tui.screens.draw.canvas import Area
from tressette_tui.screens.draw.cards import CARD_SIZES, CARD_STRIP, SMALL_CARD, CardSize
from tressette_tui.screens.scene import NARROW, WIDE

PANEL_HEIGHT = 7
TRACKER_WIDTH = 28
_LIST_WIDTH = 26
_SCORE_WIDTH = 31
_NARROW_SCORE_HEIGHT = 5
_PREVIOUS_WIDTH = 19
_PILE_WIDTH = 11  # with its label
_WIDEST = 168
_TWO_PANELS = 2 * PANEL_HEIGHT + 1
_BACK_WIDTH = 3


class Panels(NamedTuple):
    """The tracker shares the score's place unless it has its own."""

    score: Area
    tracker: Area | None = None
    tricks: Area | None = None


class Layout(NamedTuple):
    narrow: bool
    card: CardSize
    other: Area
    monte: Area
    previous: Area
    piles: tuple[Area, Area] | None  # the opponent's and the player's, each with its label
    trick: Area
    panels: Panels
    message: Area
    hand: Area

    def slot(self, mine: bool) -> Area:
        """Where a card lies in the trick."""
        width, height = self.card
        return self.trick.part(mine * (self.trick.width - width), 1, width, height)

    def pile(self, mine: bool) -> Area | None:
        """The cards alone. A flat pile has its label beside it, and a tall one below."""
        if self.piles is None:
            return None
        area = self.piles[mine]
        if area.height > SMALL_CARD.height:
            return area.row(0, SMALL_CARD.height).centred(SMALL_CARD.width)
        return area.part(area.width - _BACK_WIDTH, 0, _BACK_WIDTH, area.height)

    def in_hand(self, index: int, count: int) -> Area:
        """A held card's place, with a spare row above to lift it into and one below for its key."""
        across = HAND_SIZE // 2 if self.narrow else HAND_SIZE
        row, column = divmod(index, across)
        step, height = self.card.width + 1, self.card.height + 2
        # Two rows share their columns, so that a card is always under the same key.
        band = self.hand.centred(min(count, across) * step - 1)
        return band.part(column * step, row * height, self.card.width, height)

    def in_other_hand(self, face_up: int, count: int) -> list[Area]:
        """The places of the opponent's cards, those that are face up first."""
        height = self.other.height
        face = back = SMALL_CARD.width if height >= SMALL_CARD.height else _BACK_WIDTH
        if height == CARD_STRIP.height and not self.narrow:
            face = CARD_STRIP.width
        widths = [face] * face_up + [back] * (count - face_up)
        row = self.other.centred(sum(widths) + len(widths) - 1)
        return [row.part(sum(widths[:i]) + i, 0, width, height) for i, width in enumerate(widths)]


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
    bands = _stack(area, _grown(_bands(narrow, card), area), message_lines)
    trick_width = 2 * card.width + 3
    piles = None
    if narrow:
        middle = bands["middle"].centred(max(across * (card.width + 1), NARROW.width))
        trick = middle.part(2, 0, trick_width, middle.height)
        side = middle.part(trick_width + 5, 0, middle.width - trick_width - 6, PANEL_HEIGHT)
        monte, previous = side.row(0), side.row(1, PANEL_HEIGHT - 1)
        panels = Panels(bands["score"].centred(middle.width - 2))
    else:
        middle = bands["middle"].centred(_middle_width(area.width, card))
        # The score is the wider side, so the smallest table has its trick a little off centre.
        start = min(
            (middle.width - trick_width) // 2, middle.width - _SCORE_WIDTH - trick_width - 2
        )
        cards = middle.row((middle.height - card.height - 1) // 2, card.height + 1)
        trick = cards.part(start, 0, trick_width, cards.height)
        monte = cards.part(1, 0, card.width, cards.height)
        previous, piles = _beside_monte(
            cards.part(card.width + 2, 0, start - card.width - 2, cards.height)
        )
        end = start + trick_width + 1
        panels = _panels(middle.part(end, 0, middle.width - end - 1, middle.height))
        piles = piles or _flat_piles(bands["other"].centred(middle.width), middle)
    other, hand = bands["other"].unmirrored(), bands["hand"].unmirrored()
    message = bands["message"].centred(message_width(area))
    return Layout(narrow, card, other, monte, previous, piles, trick, panels, message, hand)


def _middle_width(window: int, card: CardSize) -> int:
    """As wide as the hand, or wider where that makes room for another panel."""
    two_panels = 2 * (_SCORE_WIDTH + TRACKER_WIDTH + 4) + 2 * card.width + 3
    return min(window, _WIDEST) if window >= two_panels else HAND_SIZE * (card.width + 1)


def _beside_monte(room: Area) -> tuple[Area, tuple[Area, Area] | None]:
    """The previous trick, and the two piles if they fit between it and the trick."""
    width = 2 * CARD_SIZES[1].width + 1 if room.height > CARD_SIZES[0].height else _PREVIOUS_WIDTH
    spare, tall = room.width - width - _PILE_WIDTH, SMALL_CARD.height + 1
    if spare < 0 or room.height <= 2 * tall:
        return room.centred(_PREVIOUS_WIDTH), None
    gap = spare // 3
    column = room.part(width + 2 * gap, 1, _PILE_WIDTH, room.height - 1)
    piles = column.row(0, tall), column.row(column.height - tall, tall)
    return room.part(gap, 0, width, room.height), piles


def _flat_piles(top: Area, middle: Area) -> tuple[Area, Area]:
    """Above and below the score."""
    width, height = _PILE_WIDTH + _BACK_WIDTH, min(2, middle.height - PANEL_HEIGHT + 1)
    return (
        top.part(top.width - width - 1, 0, width, min(2, top.height)),
        middle.part(middle.width - width - 1, middle.height - height, width, height),
    )


def _panels(room: Area) -> Panels:
    def column(from_end: int, width: int) -> Area:
        return room.part(room.width - from_end - width, 0, width, room.height)

    beside = room.width - _SCORE_WIDTH - 2
    if room.height >= _TWO_PANELS:
        tricks = column(0, _LIST_WIDTH) if beside >= _LIST_WIDTH else None
        first = column(_LIST_WIDTH + min(4, beside - _LIST_WIDTH) if tricks else 0, _SCORE_WIDTH)
        return Panels(first.row(0, PANEL_HEIGHT), first.row(PANEL_HEIGHT + 1, PANEL_HEIGHT), tricks)
    if beside >= TRACKER_WIDTH:
        score = column(TRACKER_WIDTH + min(4, beside - TRACKER_WIDTH + 1), _SCORE_WIDTH)
        return Panels(score.row(0, PANEL_HEIGHT), column(0, TRACKER_WIDTH).row(0, PANEL_HEIGHT))
    return Panels(column(0, min(room.width, _SCORE_WIDTH + 4)).row(0, PANEL_HEIGHT))


def _bands(narrow: bool, card: CardSize) -> dict[str, int]:
    return {
        "other": CARD_STRIP.height,
        "middle": card.height + 1,
        "score": _NARROW_SCORE_HEIGHT if narrow else 0,
        "message": 3 if narrow else 2,
        "hand": (card.height + 2) * (2 if narrow else 1),
    }


def _grown(heights: dict[str, int], area: Area) -> dict[str, int]:
    """A tall window gives the opponent whole small cards, and then the tracker a place."""
    if not is_narrow(area):
        for name, wanted in (("other", SMALL_CARD.height), ("middle", _TWO_PANELS)):
            air = area.height - sum(heights.values()) - (wanted - heights[name])
            if air >= 2 and area.width > WIDE.width + 2 * _PILE_WIDTH + 2 * _BACK_WIDTH:
                heights[name] = max(heights[name], wanted)
    return heights


def _stack(area: Area, heights: dict[str, int], message_lines: int) -> dict[str, Area]:
    """Spare rows become air between the bands. Missing ones come out of the other hand."""
    spare = area.height - sum(heights.values())
    extra = max(message_lines - heights["message"], 1 if spare > 0 else 0)
    extra = min(extra, spare + heights["other"])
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
