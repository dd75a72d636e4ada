"""The table in motion, on a clock that the test turns a frame at a time."""

import asyncio
from itertools import pairwise

import pyte
import pytest

from tests.positions import played, position
from tests.screens.harness import playing, strip_of
from tressette_tui.engine import STANDARD, TRADITIONAL, Record
from tressette_tui.screens.draw.canvas import Canvas
from tressette_tui.screens.draw.changes import changes
from tressette_tui.screens.draw.palette import Depth
from tressette_tui.screens.draw.things import Face
from tressette_tui.screens.table.picture import Zone
from tressette_tui.screens.table.timeline import FRAME

# The player, who holds the tre di coppe, answers the asso.
ACE_LED = Record(position("Ac", "3c 4c 3d Kd 5d 2s 7s Ab Jb 6b", "Qs Jd").play("Ac"), seat=1)


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("tressette_tui.screens.table.timeline.monotonic", lambda: now[0])
    monkeypatch.setattr("tressette_tui.screens.scene.Scene.deafen", lambda self, seconds: None)
    return now


def film(player, clock):
    """Each picture and its canvas, until the table is at rest. A pause is one of them."""
    screen, frames = player.app.screen, []
    while True:
        wait = screen._show_what_is_due()
        if wait is None:
            return frames
        frames.append((screen.picture(), screen.canvas))
        clock[0] += wait + FRAME / 100


def ways(frames):
    """The zones between which cards flew, one entry for each motion."""
    found = [{(f.source.zone, f.target.zone) for f in picture.flights} for picture, _ in frames]
    return [way for before, way in pairwise([None, *found]) if way and way != before]


def place_of(card, canvas):
    return next(t.region for t in reversed(canvas.things) if isinstance(t, Face) and t.card == card)


async def test_a_card_slides_to_the_trick_which_is_swept_up_into_the_score(clock):
    async with playing(record=ACE_LED, speed="normal") as player:
        held = place_of("3c", player.app.screen.canvas)
        player.hit(player.key_of("3c"))
        assert place_of("3c", player.app.screen.canvas) != held, "it moves in the first frame"
        frames = film(player, clock)
        assert ways(frames) == [
            {(Zone.HAND, Zone.TRICK)},
            {(Zone.TRICK, Zone.SCORE)},
            {(Zone.MONTE, Zone.HAND)},
        ]
        counts = [picture.thirds[1] for picture, _canvas in frames]
        assert (counts, set(counts)) == (sorted(counts), {0, 4})
        assert "You 4" in player.text


@pytest.mark.parametrize("key", ["1", "enter", "x", "left", "n"])
async def test_any_key_ends_a_motion_and_leaves_the_pause_after_it(clock, key):
    async with playing(record=ACE_LED, speed="normal") as player:
        player.hit(player.key_of("3c"))
        assert player.app.screen.picture().flights
        player.hit(key)
        assert not player.app.screen.picture().flights
        assert "You take the trick" in player.text


async def test_a_key_that_ends_the_dealing_plays_no_card(clock):
    async with playing(speed="normal") as player:
        assert not player.app.screen.picture().flights, "the game opens on a dealt table"
        player.sitting.play_on(Record(played(1, 0)))
        assert len(player.app.screen.picture().flights) == 20
        player.hit("1")
        assert (player.sitting.deal.plays, "Your turn" in player.text) == ((), True)


@pytest.mark.parametrize(
    "options",
    [{"speed": "instant"}, {"speed": "slow", "motion": "off"}, {"speed": "slow", "visitor": True}],
)
async def test_nothing_moves_at_instant_speed_with_motion_off_or_in_a_browser(clock, options):
    async with playing(record=ACE_LED, **options) as player:
        player.hit(player.key_of("3c"))
        frames = film(player, clock)
        assert len(frames) == (options["speed"] == "slow")
        assert all(not picture.flights and picture.thirds == (0, 4) for picture, _ in frames)


@pytest.mark.parametrize("rules", [STANDARD, TRADITIONAL])
@pytest.mark.slow
@pytest.mark.parametrize("size", [(43, 36), (80, 20), (160, 45)])
async def test_no_frame_shows_a_hidden_card(clock, rules, size):
    deal = played(11, 9, rules)
    async with playing(record=Record(deal, deal.turn), speed="fast", size=size) as player:
        player.hit("enter")
        frames, hidden = film(player, clock), set(player.sitting.view.unseen)
        seen = {t.card for _, canvas in frames for t in canvas.things if isinstance(t, Face)}
        assert len(frames) > 10
        assert not seen & hidden


@pytest.mark.parametrize("seat", [0, 1])
async def test_only_a_win_is_celebrated_and_then_comes_the_result(clock, seat):
    deal = next(d for n in range(99) if (d := played(n, 39)).turn == seat and d.thirds[0] > 20)
    async with playing(record=Record(deal, seat), speed="normal") as player:
        player.hit("enter")
        won = [picture for picture, _canvas in film(player, clock) if picture.plaque]
        assert bool(won) == (seat == 0)
        taken = {c for t in player.sitting.deal.tricks if t.winner == 0 for c in (t.lead, t.reply)}
        assert all(set(picture.hand) <= taken for picture in won[-1:])
        await asyncio.sleep(0)
        assert player.screen == "DealOverPage"


@pytest.mark.parametrize("depth", [Depth.TRUE, Depth.BASIC, Depth.NONE])
async def test_the_changed_cells_leave_a_terminal_as_whole_lines_would(clock, depth):
    def shown(codes):
        screen = pyte.Screen(80, 24)
        pyte.Stream(screen).feed(codes)
        cells = (screen.buffer[y][x] for y in range(24) for x in range(80))
        return [(c.data, c.bg, c.reverse, c.data != " " and (c.fg, c.bold)) for c in cells]

    def whole(canvas: Canvas):
        return "".join(
            f"\x1b[{y}H" + "".join(s.style.render(s.text) for s in strip_of(row, depth))
            for y, row in enumerate(canvas.rows, 1)
        )

    async with playing(record=ACE_LED, speed="fast", language="ar") as player:
        first = player.app.screen.canvas
        player.hit(player.key_of("3c"))
        canvases = [first, *(canvas for _picture, canvas in film(player, clock))][::3]
    steps = [changes(old.rows, new.rows, depth) for old, new in pairwise(canvases)]
    assert shown(whole(first) + "".join(steps)) == shown(whole(canvases[-1]))
    assert changes(first.rows, first.rows, depth) == ""


async def test_a_window_resized_in_mid_motion_is_drawn_anew(clock):
    async with playing(record=ACE_LED, speed="normal") as player:
        player.hit(player.key_of("3c"))
        await player.resize(160, 45)
        canvas = player.app.screen.canvas
        assert player.app.screen.picture().flights
        assert {len(row) for row in canvas.rows} == {160}
        assert place_of("3c", canvas).size == (13, 10)
