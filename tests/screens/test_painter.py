"""Frames through the painter, onto an emulated terminal."""

import asyncio
import base64
import io
import random
import re
from contextvars import Context
from types import SimpleNamespace

import pytest
from textual.geometry import Region, Size

from tests.emulator import CELL, Emulator
from tressette_tui.engine import Card
from tressette_tui.engine.cards import DECK
from tressette_tui.screens.draw.canvas import Canvas
from tressette_tui.screens.draw.cards import draw_back, draw_face, draw_flying
from tressette_tui.screens.draw.painter import Painter
from tressette_tui.screens.draw.palette import Depth, Ink
from tressette_tui.screens.draw.vector import CardDrawing
from tressette_tui.terminal.graphics import Placement, Sixel
from tressette_tui.terminal.picture_cache import PictureCache
from tressette_tui.text.catalogue import use_language

Image = pytest.importorskip("PIL.Image")
rasteriser = pytest.importorskip("tressette_tui.terminal.rasteriser")
either_way = pytest.mark.parametrize("way", ["kitty", "sixel"])
WINDOW = (30, 14)
FELT = Ink.FELT.value[0]


@pytest.fixture
def ready_pictures(monkeypatch):
    """Every picture is ready, and is a few bytes that tell it from the others."""

    def find(self, drawing):
        name = str(abs(hash(drawing))).encode()
        if self._protocol == "kitty":
            return base64.b64encode(name + b"IEND\xaeB`\x82")
        return b"\n".join([b"#" + name, *(b"#%d~" % n for n in range(drawing.pixels.height))])

    monkeypatch.setattr(PictureCache, "find", find)


def painter_on(terminal, way, choice="auto", depth=Depth.TRUE):
    app = SimpleNamespace(is_behind=False, cell=Size(*CELL), sent=[])
    app.terminal = SimpleNamespace(pictures=way, relayed=False, kind="")
    app.send = lambda codes: (app.sent.append(codes), terminal.feed(codes.encode()))
    return Painter(app, depth, lambda: choice), app


def canvas_of(*things):
    canvas = Canvas(WINDOW[0], False, "off")
    area = canvas.grow(WINDOW[1])
    for what, x, y in things:
        if what == "back":
            draw_back(area.part(x, y, 5, 4))
        elif what in DECK:
            draw_face(area.part(x, y, 7, 6), Card(what))
        else:
            area.part(x, y, 12).fill(Ink.SHADE)
            area.part(x, y, 12).text(what)
    return canvas


def seen(terminal):
    cells = [[terminal.screen.buffer[y][x] for x in range(WINDOW[0])] for y in range(WINDOW[1])]
    looks = [[(c.data, c.bg, c.data != " " and c.fg) for c in row] for row in cells]
    placed = terminal.placed.values()
    return looks, sorted((r, terminal.images[k["i"]], k["y"], k["z"]) for r, k in placed)


@either_way
@pytest.mark.usefixtures("ready_pictures")
async def test_any_run_of_frames_leaves_what_the_last_alone_would(way):
    rng, terminal = random.Random(1), Emulator(WINDOW)
    painter, _app = painter_on(terminal, way)
    things = [
        [what, 3 * n, n] for n, what in enumerate(["Ad", "back", "words", "Kc", "back", "3s"])
    ]
    for _ in range(60):
        rng.choice(things)[1:] = rng.randrange(-2, WINDOW[0]), rng.randrange(-4, WINDOW[1])
        canvas, fresh = (
            canvas_of(*rng.sample(things, 5) if rng.random() < 0.2 else things),
            Emulator(WINDOW),
        )
        painter.show(canvas)
        painter_on(fresh, way)[0].show(canvas)
        assert seen(terminal) == seen(fresh)


@either_way
@pytest.mark.usefixtures("ready_pictures")
async def test_a_picture_is_cut_by_the_window_and_by_a_line_over_it(way):
    terminal = Emulator(WINDOW)
    painter_on(terminal, way)[0].show(canvas_of(("Ad", 0, -2), ("Kc", 10, 3), ("header", 8, 3)))
    regions = Region(0, 0, 7, 4), Region(10, 4, 7, 5)
    assert terminal.pictured() == {
        (x, y) for r in regions for x in r.column_range for y in r.line_range
    }
    assert "header" in terminal.screen.display[3]
    assert [keys["y"] for _region, keys in terminal.placed.values()] in ([], ["40", "20"])


@pytest.mark.usefixtures("ready_pictures")
async def test_kitty_gets_a_picture_once_however_it_moves():
    painter, app = painter_on(Emulator(WINDOW), "kitty")
    for x in (0, 5, 10, 10):
        painter.show(canvas_of(("Ad", x, 0)))
    assert [codes.count("a=t") for codes in app.sent] == [1, 0, 0, 0]
    assert app.sent[-1] == ""


@pytest.mark.usefixtures("ready_pictures")
@pytest.mark.parametrize(
    ("way", "choice", "shown"),
    [("kitty", "auto", True), ("sixel", "auto", False), ("sixel", "pictures", True)],
)
async def test_a_flying_sixel_must_be_asked_for(way, choice, shown):
    terminal, canvas = Emulator(WINDOW), Canvas(WINDOW[0], False, "off")
    draw_flying(canvas.grow(WINDOW[1]).part(0, 0, 7, 6), Card("Ad"))
    painter_on(terminal, way, choice)[0].show(canvas)
    assert (bool(terminal.pictured()), list(terminal.cards())) == (shown, [] if shown else ["Ad"])


@pytest.mark.usefixtures("ready_pictures")
@pytest.mark.parametrize(("choice", "shown"), [("auto", False), ("pictures", True)])
async def test_without_colour_pictures_must_be_asked_for(choice, shown):
    terminal = Emulator(WINDOW)
    painter_on(terminal, "kitty", choice, Depth.NONE)[0].show(canvas_of(("Ad", 0, 0)))
    assert bool(terminal.pictured()) == shown


@pytest.mark.usefixtures("ready_pictures")
async def test_a_repaint_from_elsewhere_keeps_the_readers_letters():
    terminal = Emulator(WINDOW)
    painter, _app = painter_on(terminal, "kitty")
    use_language("it")
    painter.show(canvas_of(("Kc", 0, 0)))
    before = seen(terminal)
    Context().run(painter.repaint)
    assert seen(terminal) == before


def test_no_change_of_colour_is_longer_than_mlterm_reads():
    painter, app = painter_on(Emulator(WINDOW), None)
    painter.show(canvas_of(("Kc", 0, 0), ("words", 9, 0)))
    assert max(numbers.count(";") + 1 for numbers in re.findall(r"\[([\d;]*)m", app.sent[0])) == 10


def test_in_mlterm_the_blanks_around_a_word_that_goes_are_written_again():
    terminal = Emulator(WINDOW)
    painter, app = painter_on(terminal, None)
    app.terminal.kind = "mlterm"
    painter.show(canvas_of(("words", 0, 5)))
    terminal.screen.dirty.clear()
    painter.show(canvas_of())
    assert terminal.screen.dirty == {4, 5, 6}


def test_a_receded_sixel_keeps_its_paper_apart_from_the_felt():
    drawing = CardDrawing(Card("Ks"), "R", Ink.DIM_PAPER, Size(70, 126), False, FELT)
    placement = Placement(None, Region(0, 0, 7, 6), 0, 1)
    pixels = decoded(
        Sixel().place(placement, rasteriser.draw(drawing.svg(), "sixel"), Size(10, 21))
    )
    assert pixels[0, 0] == (8, 33, 23)
    assert pixels[5, 115] == pytest.approx((18, 45, 35), abs=2)
    assert len(set(pixels.values())) <= 16


@pytest.mark.parametrize("fault", ["damaged file", "no folder"])
async def test_pictures_come_though_the_disk_fails(tmp_path, monkeypatch, fault):
    monkeypatch.setenv("TRESSETTE_HOME", str(tmp_path))
    back = CardDrawing(None, "", Ink.PAPER, Size(50, 80), False, "none")
    loop, drawn = asyncio.get_running_loop(), asyncio.Event()
    pictures = PictureCache("kitty", lambda: loop.call_soon_threadsafe(drawn.set))
    if fault == "no folder":
        (tmp_path / "card-pictures").touch()
    else:
        pictures._keep(back, b"picture")
        (file,) = (tmp_path / "card-pictures").iterdir()
        file.write_bytes(file.read_bytes()[:-2])
    assert not pictures.find(back)
    pictures.order([back], [])
    await drawn.wait()
    assert Image.open(io.BytesIO(base64.b64decode(pictures.find(back)))).size == (50, 80)


def decoded(codes):
    """Each pixel's colour in percent, by the VT340's rules."""
    pixels, colours, x, top, colour = {}, {}, 0, 0, None
    body = re.search(r'q"1;1;\d+;\d+(.*)\x1b', codes)[1]
    for number, rgb, times, dots in re.findall(r"#(\d+)(?:;2;([\d;]+))?|(?:!(\d+))?(.)", body):
        if rgb:
            colours[number] = tuple(map(int, rgb.split(";")))
        elif number:
            colour = colours[number]
        elif dots in "$-":
            x, top = 0, top + 6 * (dots == "-")
        else:
            rows = [top + y for y in range(6) if (ord(dots) - 63) >> y & 1]
            left, x = x, x + int(times or 1)
            pixels |= {(column, y): colour for column in range(left, x) for y in rows}
    return pixels


@pytest.mark.parametrize(("top", "rows"), [(0, 5), (0, 2), (2, 3)])
def test_sixels_are_the_picture_and_end_with_its_cells(top, rows):
    rng, cell = random.Random(2), Size(6, 15)
    image = Image.new("RGB", (24, 75))
    inks = [(0, 51, 102), (255, 255, 204), (204, 0, 0), (51, 153, 51)]
    image.putdata([ink for _ in range(300) for ink in [rng.choice(inks)] * 6])
    codes = Sixel().place(
        Placement(None, Region(0, 0, 4, rows), top, 1), rasteriser.sixels(image), cell
    )
    assert decoded(codes) == {
        (x, y): tuple(level * 100 // 255 for level in image.getpixel((x, y + 15 * top)))
        for x in range(24)
        for y in range(15 * rows)
    }


@pytest.mark.parametrize("pixels", [Size(35, 60), Size(60, 40)], ids=["card", "chip"])
def test_every_letter_and_suit_draws_a_picture_of_its_own_and_of_the_exact_size(pixels):
    faces = [("5d", letter) for letter in "234567AJQKFCR?"] + [("5" + suit, "5") for suit in "csb"]
    drawings = (CardDrawing(Card(c), letter, Ink.PAPER, pixels, False, FELT) for c, letter in faces)
    pictures = {base64.b64decode(rasteriser.draw(drawing.svg(), "kitty")) for drawing in drawings}
    assert len(pictures) == len(faces)
    assert {Image.open(io.BytesIO(picture)).size for picture in pictures} == {pixels}
