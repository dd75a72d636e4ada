"""The value of an ending with both hands known: the thirds that best play gives the leader."""

from collections.abc import Collection

from tressette_tui.ai.ending_shapes import MOVES, Shapes, shapes_of
from tressette_tui.engine import Card
from tressette_tui.engine.rules import LAST_TRICK_THIRDS

# Bounds on each position's value, kept between calls. Threads may share them without a lock:
# every entry is true by itself, so losing or replacing one costs only time.
BOUNDS: dict[Shapes, tuple[int, int]] = {}
MOST_BOUNDS = 100_000


def at_stake(leader: Collection[Card], follower: Collection[Card]) -> int:
    return sum(card.thirds for card in (*leader, *follower)) + LAST_TRICK_THIRDS * bool(leader)


def leader_takes(leader: Collection[Card], follower: Collection[Card], guess: int = 0) -> int:
    """A close guess only saves time."""
    if len(BOUNDS) > MOST_BOUNDS:
        BOUNDS.clear()
    shapes, left = shapes_of(leader, follower), at_stake(leader, follower)
    low, high = 0, left
    while low < high:
        need = min(max(guess, low + 1), high)
        if _reaches(shapes, need, left):
            low = need
        else:
            high = need - 1
    return low


def _reaches(shapes: Shapes, need: int, left: int) -> bool:
    """Whether the leader can take at least `need` of the `left` thirds. 0 < need <= left."""
    low, high = BOUNDS.get(shapes) or (0, left)
    if low >= need or high < need:
        return low >= need
    a, b, c, d = MOVES[shapes[0]], MOVES[shapes[1]], MOVES[shapes[2]], MOVES[shapes[3]]
    if a.cashable + b.cashable + c.cashable + d.cashable >= need:
        return True
    if not (a.stuck or b.stuck or c.stuck or d.stuck):
        return True
    for _, shape, thirds, after, replies in sorted(a.leads + b.leads + c.leads + d.leads):
        others = list(shapes)
        others.remove(shape)
        if (
            _survives_replies(others, replies, need, left)
            if replies
            else _survives_discards([*others, after], need - thirds, left - thirds)
        ):
            BOUNDS[shapes] = need, high
            return True
    BOUNDS[shapes] = low, need - 1
    return False


def _survives_replies(
    others: list[int], replies: tuple[tuple[int, int, bool], ...], need: int, left: int
) -> bool:
    a, b, c = others
    for after, pot, taken in replies:
        rest = left - pot
        if taken:
            if need > rest or not (a or b or c or after):
                return False
            flipped = MOVES[a].flipped, MOVES[b].flipped, MOVES[c].flipped, MOVES[after].flipped
            if _reaches(tuple(sorted(flipped)), rest - need + 1, rest):
                return False
        elif need > pot and not _reaches(tuple(sorted((a, b, c, after))), need - pot, rest):
            return False
    return True


def _survives_discards(shapes: list[int], need: int, left: int) -> bool:
    for suit, shape in enumerate(shapes):
        for after, thirds in MOVES[shape].discards:
            if need > thirds:
                changed = shapes.copy()
                changed[suit] = after
                if not _reaches(tuple(sorted(changed)), need - thirds, left - thirds):
                    return False
    return True
