"""Where each part of the table goes, for a window of any size that the game accepts.

The hand is placed from the bottom by the window's size alone, so nothing that is said can move it.
Words take their rows from the middle, where the cards of the trick shrink to make room.
"""

from typing import NamedTuple

from textual.geometry import Size

from tressette_tui.engine.rules import HAND_SIZE
from tressette_tui.screens.draw.canvas import Area
from tressette_tui.screens.draw.cards import CARD_STRIP, SMALL_CARD, CardSize
from tressette_tui.screens.scene import WIDE
from tressette_tui.screens.table.picture import Picture

TRACKER = Size(27, 5)
# The shape of a card, the largest first. The last is for the lowest windows.
SIZES = tuple(map(CardSize, (21, 19, 17, 15, 13, 11, 9, 7, 7), (16, 15, 13, 12, 10, 9, 7, 6, 5)))
_MARGINS = 8  # columns beside a hand, unless it is of the smallest cards
_AROUND_A_CARD = 4  # rows: one to lift it into, and its rank, its suit and its key
_LEAST_MIDDLE = 5
_MONTE = 12  # columns, for its count
_MESSAGE = 2  # rows that are always kept for it
_ROOMY = Size(100, 36)  # from which the opponent's hand and the previous trick are always shown


class Layout(NamedTuple):
    narrow: bool
    roomy: bool
    top: Area
    other: Area
    monte: Area
    previous: Area | None
    tracker: Area
    trick: Area
    played: CardSize  # of the cards in the trick
    stacked: bool  # whether their names have no room for the rank beside the suit
    score: Area
    message: Area
    hand: Area
    held: CardSize

    def slot(self, mine: bool) -> Area:
        width, height = self.played
        return self.trick.part(mine * (self.trick.width - width), 0, width, height)

    def stock(self) -> Area:
        """The monte's top card. Its count goes under it, and stands alone if no card fits."""
        sizes = (size for size in (self.held, SMALL_CARD) if size.height < self.monte.height)
        width, height = next(sizes, (self.monte.width, 0))
        return self.monte.row((self.monte.height - height - 1) // 2, height).centred(width)

    def in_hand(self, place: int) -> Area:
        """A held card, with the rows around it."""
        row, column = divmod(place, _across(self.narrow))
        width, height = self.held.width, self.held.height + _AROUND_A_CARD
        return self.hand.part(column * (width + 1), row * height, width, height)

    def in_other_hand(self, face_up: int, count: int = HAND_SIZE) -> list[Area]:
        """The places of the opponent's cards, those that are face up first."""
        face, back = (SMALL_CARD.width,) * 2 if self.roomy else (CARD_STRIP.width, 3)
        spare = self.other.width + 1 - (back + 1) * count
        face = min(face, back + spare // max(1, face_up))
        widths = [face] * face_up + [back] * (count - face_up)
        row = self.other.centred(sum(widths) + len(widths) - 1)
        return [row.part(sum(widths[:i]) + i, 0, w, row.height) for i, w in enumerate(widths)]


def is_narrow(area: Area) -> bool:
    return area.width < WIDE.width


def lay_out(area: Area, picture: Picture, message_rows: int) -> Layout:
    """The message gets as many of its rows as can be spared."""
    narrow = is_narrow(area)
    roomy = area.width >= _ROOMY.width and area.height >= _ROOMY.height
    held, across = _size_in_hand(area), _across(narrow)
    rows = (held.height + _AROUND_A_CARD) * (HAND_SIZE // across)
    # A window that is taller than its cards can use has the table in its middle.
    most = rows + _next_up(held).height + 14
    top, area = area.row(0), area.row(max(0, area.height - most) // 2, min(most, area.height))
    hand = area.row(area.height - rows, rows).centred(across * (held.width + 1) - 1).unmirrored()

    shown = picture.other_shown or picture.view.rules.shown_draws
    other = SMALL_CARD.height + 1 if roomy else CARD_STRIP.height if shown else 0
    tracker = TRACKER.height if picture.tracker and narrow else 0
    if tracker and area.height - rows - other - tracker <= _LEAST_MIDDLE + _MESSAGE + 1:
        other = 0  # the tracker lists those cards too
    free = area.height - rows - other - tracker
    wanted = max(_MESSAGE + narrow + roomy, message_rows)
    least = _LEAST_MIDDLE + (TRACKER.height + 1 if roomy and picture.tracker else 0)
    message = max(1, min(wanted, free - least - bool(picture.offer)))
    first = int(free - message > least)
    middle = area.row(first + other, free - message - first)
    widest = max(hand.width, (_ROOMY if roomy else WIDE).width) - 2
    middle = middle.centred(hand.width + 2 if narrow else widest)
    below = area.row(first + other + middle.height, tracker + message)

    side = 17 if narrow else max(18, middle.width // 6)
    score = middle.part(middle.width - side, 0, side, middle.height)
    left = middle.part(0, 0, TRACKER.width if picture.tracker or roomy else _MONTE, middle.height)
    start = 0 if narrow else left.width + 1
    stacked = narrow or (picture.tracker and not roomy)
    gap, label = 3, 1 + stacked
    sizes = [size for size in SIZES if size <= _next_up(held)]
    room = middle.width - side - start - gap - 2
    fitting = (s for s in sizes if s.height + label <= middle.height and 2 * s.width <= room)
    played = next(fitting, SMALL_CARD)
    width, height = 2 * played.width + gap, min(middle.height, played.height + label)
    x = (
        (middle.width - side - width) // 2
        if narrow
        else max(start + 1, (middle.width - width) // 2)
    )
    trick = middle.part(x, (middle.height - height) // 2, width, height)

    monte, previous, notes = left, None, below.row(0, tracker).centred(TRACKER.width)
    if narrow:
        monte, score = score.row(score.height - 1), score.row(0, score.height - 1)
    elif roomy:
        monte = middle.part(0, 0, max(_MONTE, held.width), middle.height)
        previous = middle.part(monte.width + 2, 0, x - monte.width - 4, middle.height)
        if picture.tracker:
            notes = middle.part(middle.width - TRACKER.width, 0, TRACKER.width, middle.height)
            notes = notes.row(middle.height - TRACKER.height - 1, TRACKER.height)
            score = score.row(0, middle.height - TRACKER.height - 1)
    elif picture.tracker:
        notes = left.row((left.height - TRACKER.height - 1) // 2, TRACKER.height)
        monte = left.row(left.height - 1)
        if left.height == TRACKER.height:
            notes, monte, score = left, score.row(0), score.row(1, score.height - 1)
    return Layout(
        narrow,
        roomy,
        # In a small window the top line parts the opponent's cards from the trick.
        area.row(other, first) if other and not roomy else top.row(0, first),
        area.row((first + 1) * roomy, other - roomy).unmirrored(),
        monte,
        previous,
        notes,
        trick,
        played,
        stacked,
        score,
        below.row(tracker, message).centred(message_width(area)),
        hand,
        held,
    )


def message_width(area: Area) -> int:
    return min(area.width - 2, 110)


def _across(narrow: bool) -> int:
    return HAND_SIZE // 2 if narrow else HAND_SIZE


def _next_up(size: CardSize) -> CardSize:
    """The most for a card in the trick, which is the largest thing on the felt."""
    return min(larger for larger in SIZES if larger.width >= 1.35 * size.width)


def _size_in_hand(area: Area) -> CardSize:
    """The largest that leaves room for a larger card in the trick."""
    across = _across(is_narrow(area))
    for size in SIZES[3:]:
        rows = (size.height + _AROUND_A_CARD) * (HAND_SIZE // across) + size.height + 7
        margins = _MARGINS if size.width > SIZES[-1].width else 0
        if across * (size.width + 1) + margins <= area.width and rows <= area.height:
            return size
    return SIZES[-1]
