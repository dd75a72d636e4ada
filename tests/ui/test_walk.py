"""Every screen, in each language and at each of the smallest sizes."""

import asyncio
import re
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path

import pytest
from rich.cells import cell_len
from textual.geometry import Size

from tests.positions import played, position
from tests.ui.harness import playing
from tressette_tui.ai import LEVELS
from tressette_tui.coach.hint import Hint
from tressette_tui.coach.lessons import lessons
from tressette_tui.coach.reasons import Reason, Why
from tressette_tui.engine import STANDARD, TRADITIONAL, Card, Record, Suit
from tressette_tui.game import Setup, Sitting
from tressette_tui.storage import Notice, NoticeKind, Store
from tressette_tui.text.arabic import MODES
from tressette_tui.text.catalogue import LANGUAGES
from tressette_tui.ui.coach import drill, review
from tressette_tui.ui.pages import unsaved
from tressette_tui.ui.scene import Scene
from tressette_tui.ui.settings import PACES, Pace

SIZES = [(80, 24), (80, 20), (43, 36)]
KEY_NAMES = {"Enter", "Esc"}
SHOWY = position(
    "3b 2b Ab 3s 3c 3d Qb 4b Qs 4s", "As Ac Ad 2s 2c 2d Kb Jb 7b 6b", rules=TRADITIONAL
)


class Walk:
    def __init__(self, player):
        self.player, self.app, self.seen = player, player.app, set()

    def check(self):
        screen = self.app.screen
        screen.redraw()
        self.seen.add(type(screen))
        fields, canvas = self.player.fields, screen.canvas
        assert fields
        assert [field.text for field in fields if field.clipped] == []
        assert all(screen.size.region.contains_region(field.region) for field in fields)
        assert all(cell_len("".join(c[0] for c in row)) == canvas.width for row in canvas.rows)
        for field in fields:
            _, ink, ground, _ = canvas.rows[field.region.y][field.region.x]
            assert all(ink.value[depth] != ground.value[depth] for depth in range(3)), field.text
        by_row = sorted(fields, key=lambda field: (field.region.y, field.region.x))
        for a, b in pairwise(by_row):
            touching = a.region.y == b.region.y and a.region.right + (len(a.text) > 1) > b.region.x
            assert not touching, (a.text, b.text)
        if self.app.settings.language == "ar":
            words = {word for field in fields for word in re.findall("[A-Za-z]{2,}", field.text)}
            assert words <= KEY_NAMES

    async def press(self, *keys):
        for key in keys:
            await self.player.press(key)
            self.check()

    async def read(self, open_page=None):
        """A page from top to bottom."""
        if open_page:
            open_page()
            await self.player.settle()
        self.check()
        for _ in range(20):
            before = self.app.screen.canvas.rows
            await self.press("pagedown")
            if self.app.screen.canvas.rows == before:
                break

    async def table(self):
        player, table = self.player, self.app.screen
        self.check()
        for _ in range(3):
            await self.press("t", "1", "2", "enter")
        longest = (Card("Qb"), Card("4b"), Card("Qb"))
        reasons = [Reason(why, Suit.BASTONI, longest) for why in Why]
        hints = [Hint(longest[0], reason, 0, False, 0) for reason in reasons]
        hints += [
            Hint(longest[0], None, *rest)
            for rest in [(0, False, 0), (0.5, False, 0), (0, True, 12)]
        ]
        for hint in [None, *hints]:
            table._hint = (player.sitting.view, hint)
            self.check()
        for kind in NoticeKind:
            table._banner.notices = [Notice(kind, Path("/1/2"))]
            self.check()
        await self.press("escape")

    async def showy_start(self):
        """Each declaration, trick and draw of the deal's opening, pause by pause."""
        self.app.settings.choose("speed", "slow")
        self.app.play_on(Record(SHOWY))
        table = self.app.screen
        while len(self.player.sitting.deal.plays) < 6:
            await self.player.until(lambda: table._moments or table.view_to_play())
            self.check()
            self.player.hit("enter")
            await asyncio.sleep(0.005)
        self.app.settings.choose("speed", "instant")

    async def menu(self):
        self.app.choose_rules("traditional")
        await self.read(self.app.open_menu)
        for level in LEVELS:
            self.player.sitting.wanted = replace(self.player.sitting.wanted, opponent=level)
            await self.press("home", *["down"] * 11)
        self.app.pop_screen()

    async def lessons(self):
        await self.read(self.app.open_lessons)
        await self.press("home", "enter")
        for lesson in lessons(STANDARD):
            hand = lesson.deal.hand(lesson.deal.turn)
            for card in [*(card for card in hand if card not in lesson.answers), lesson.answers[0]]:
                await self.press(self.player.key_of(card))
            await self.press("enter")

    async def finished(self, record):
        self.app.play_on(record)
        await self.player.until(lambda: self.player.screen == "DealOverPage")
        await self.player.settle()
        await self.read()
        await self.press("s", "right", "right", "right", "end", "escape", "r")
        await self.read()
        await self.press("home")
        for _ in range(20):
            await self.press("enter", "escape", "down")
        await self.press("t")
        while self.player.screen == "DrillScreen":
            await self.press("1")
            await self.press(*["s"] * bool(self.app.screen.view_to_play()), "enter")


def store_with_history():
    store = Store.in_memory()
    sitting = Sitting.start(store, Setup("beginner", TRADITIONAL))
    for number in range(7):
        if number == 2:
            sitting.mark_assisted()
        while not sitting.deal.finished:
            sitting.play(sitting.deal.legal[0])
        sitting.next_deal()
    return store


def all_screens(base=Scene):
    for kind in base.__subclasses__():
        yield from all_screens(kind)
        if "heading" in vars(kind) or "picture" in vars(kind) or not kind.__subclasses__():
            yield kind


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("size", "touch"), [*((size, False) for size in SIZES), ((43, 42), True)])
async def test_no_screen_has_clipped_text_or_english_in_arabic(language, size, touch, monkeypatch):
    monkeypatch.setitem(PACES, "slow", Pace(0, 600, 600, 600, guard=0))
    records = [Record(played(3, 9)), Record(played(3))]
    options = {"language": language, "touch": touch, "records": records}
    async with playing(size=size, store=store_with_history(), **options) as player:
        walk, app = Walk(player), player.app
        await walk.press("down", "up", "enter", "left", "escape", "escape")
        await walk.table()
        for open_page in (app.open_help, app.open_arabic_check, app.open_history):
            await walk.read(open_page)
        await walk.press("home", "down", "down", "enter")
        await walk.read()
        await walk.read(lambda: app.push_screen(unsaved.UnsavedPage()))
        await walk.lessons()
        await walk.menu()
        await walk.showy_start()
        app.new_game()
        await walk.read(app.open_help)
        rules = TRADITIONAL if size == (43, 36) or touch else STANDARD
        await walk.finished(Record(played(3, 40, rules), number=10**12 - 1))
        abstract = {"Page", "TableScene"}
        assert {drill.DrillScreen, review.ReviewPage} <= walk.seen
        assert {kind.__name__ for kind in set(all_screens()) - walk.seen} <= abstract


@pytest.mark.parametrize("mode", MODES)
async def test_a_line_keeps_its_width_in_every_arabic_mode(mode):
    async with playing(language="ar", bidi=mode) as player:
        walk = Walk(player)
        await walk.press("3", "t", "?")
        await walk.read()


async def test_the_table_is_whole_in_windows_of_every_shape():
    async with playing(record=Record(SHOWY.play_all(["4s", "2s", "Kb"])), language="it") as player:
        wide = [(w, h) for w in (80, 99, 100, 119, 120, 250) for h in (20, 21, 26, 27, 30, 31, 70)]
        narrow = [(w, h) for w in (43, 50, 60, 79) for h in (36, 42, 48, 60)]
        for size in wide + narrow:
            player.app._size = Size(*size)
            player.app.screen.redraw()
            assert not any(field.clipped for field in player.fields), size
            pairs = combinations([field.region for field in player.fields], 2)
            assert not any(a.overlaps(b) for a, b in pairs), size
            assert len(player.app.screen.canvas.rows) == size[1]
