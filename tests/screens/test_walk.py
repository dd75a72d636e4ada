"""Every screen, in each language and at each of the smallest sizes."""

from itertools import combinations

import pytest

from tests.screens.harness import playing
from tests.screens.tours.table import SHOWY
from tests.screens.walk import Walk, screens_to_walk, tours
from tests.sittings import OpenSitting, play
from tressette_tui.engine import Record
from tressette_tui.game import StartOptions
from tressette_tui.game.actions import Hint
from tressette_tui.storage import Store
from tressette_tui.text.arabic import MODES
from tressette_tui.text.catalogue import LANGUAGES

WINDOWS = [(80, 24), (80, 20), (43, 36), (160, 45)]
QUICK = {("ar", (80, 24))}


def store_with_history():
    return add_history(Store.in_memory())


def add_history(store):
    sitting = OpenSitting(store, StartOptions("beginner", "traditional", number=1))
    for number in range(7):
        if number == 2:
            sitting.seat.act(Hint())
        play(sitting).next_deal()
    return store


@pytest.mark.parametrize(
    ("language", "size"),
    [
        pytest.param(code, size, marks=[] if (code, size) in QUICK else pytest.mark.slow)
        for code in LANGUAGES
        for size in WINDOWS
    ],
)
async def test_no_screen_has_clipped_text_or_english_in_arabic(language, size):
    seen = set()
    for tour in tours():
        options = {"language": language, "store": store_with_history()}
        async with playing(size=size, **options) as player:
            walk = Walk(player)
            walk.check()
            await tour(walk)
            seen |= walk.seen
    assert screens_to_walk() - seen == set()


def test_the_guard_finds_screens_that_only_a_key_would_import():
    assert {"DrillScreen", "NewGameQuestion"} <= {kind.__name__ for kind in screens_to_walk()}


@pytest.mark.parametrize("mode", MODES)
async def test_a_line_keeps_its_width_in_every_arabic_mode(mode):
    async with playing(language="ar", bidi=mode) as player:
        walk = Walk(player)
        await walk.press("3", "t", "?")
        await walk.read()


@pytest.mark.slow
async def test_the_table_is_whole_in_windows_of_every_shape():
    async with playing(record=Record(SHOWY.play_all(["4s", "2s", "Kb"])), language="it") as player:
        wide = [(w, h) for w in (80, 99, 100, 119, 120, 250) for h in (20, 21, 26, 27, 30, 31, 70)]
        narrow = [(w, h) for w in (43, 50, 60, 79) for h in (36, 42, 48, 60)]
        for size in wide + narrow:
            await player.resize(*size)
            assert not any(field.clipped for field in player.fields), size
            pairs = combinations([field.region for field in player.fields], 2)
            assert not any(a.overlaps(b) for a, b in pairs), size
            assert len(player.app.screen.canvas.rows) == size[1]
