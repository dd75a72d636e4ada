import pytest
from rich.color import Color, ColorSystem

from tests.screens.harness import playing
from tressette_tui.screens.draw.palette import Depth, Ink


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (Ink.BUTTON, Ink.FELT),
        (Ink.PAPER, Ink.DIM_PAPER),
        (Ink.BACK, Ink.BACK_DARK),
        (Ink.MINE, Ink.SLOT),
    ],
)
def test_grounds_that_carry_a_meaning_differ_at_every_depth(one, other):
    assert all(one.value[depth] != other.value[depth] for depth in Depth)
    rounded = (Color.parse(ink.value[0]).downgrade(ColorSystem.EIGHT_BIT) for ink in (one, other))
    assert len({colour.number for colour in rounded}) == 2


async def test_no_color_sends_no_colour_and_still_marks_the_playable_cards(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing() as player:
        await player.press("3")
        segments = [s for y in range(24) for s in player.line(y)]
        assert not any(segment.style.color or segment.style.bgcolor for segment in segments)
        reversed_names = {s.text.strip() for s in segments if s.style.reverse}
        view = player.sitting.view
        keys = {player.key_of(card) for card in view.legal}
        assert view.legal != view.hand
        assert keys <= {name[:1] for name in reversed_names}
        assert "1" not in reversed_names | keys
