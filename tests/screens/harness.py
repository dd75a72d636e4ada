"""The app under Textual's Pilot, read as a player reads it."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from rich.segment import Segment
from textual.events import Key
from textual.geometry import Region
from textual.strip import Strip

from tests.sittings import OpenSitting
from tressette_tui.engine import STANDARD
from tressette_tui.game import StartOptions
from tressette_tui.screens.app import TressetteApp
from tressette_tui.screens.draw.palette import style
from tressette_tui.screens.draw.things import Button, Face, Text
from tressette_tui.screens.settings import Settings
from tressette_tui.screens.table.picture import CARD_KEYS
from tressette_tui.screens.table.play import PlayScreen
from tressette_tui.storage import Store
from tressette_tui.terminal.keys import key_name
from tressette_tui.text.catalogue import read_as
from tressette_tui.text.names import card_name

ENDLESS_WORKERS = {"arrival", "computer", "grader", "table", "takeaway"}


class Field(NamedTuple):
    """A piece of text, and the cells that it took."""

    region: Region
    text: str
    clipped: bool


def field_of(text):
    x, y = text.region.offset
    return Field(Region(x + text.columns.start, y, len(text.columns), 1), text.text, text.clipped)


def strip_of(row, depth):
    """A row of cells as Rich would send it, for comparing with what the painter sends."""
    looks = ((text, *style(*look, depth)) for text, *look in row)
    segments = [Segment(" " if flat and text == "▄" else text, look) for text, look, flat in looks]
    return Strip(segments, len(row)).simplify()


class Player:
    def __init__(self, app, pilot):
        self.app, self.pilot, self.sitting = app, pilot, app.sitting
        self._seconds = count(step=10)  # so far apart that no two taps are one gesture

    @property
    def canvas(self):
        return self.app.screen.canvas

    def line(self, y):
        return strip_of(self.canvas.rows[y], self.app.depth)

    def things(self, kind):
        return [thing for thing in self.canvas.things if isinstance(thing, kind)]

    def blocks(self, kind):
        """Those of the open page, scrolled into view or not."""
        return [block for block in self.app.screen.content if isinstance(block, kind)]

    @property
    def fields(self):
        return [*map(field_of, self.things(Text))]

    @property
    def text(self):
        """In reading order, with wrapped lines joined again."""
        return " ".join(field.text for field in self.fields)

    @property
    def screen(self):
        return type(self.app.screen).__name__

    @property
    def face_up(self):
        """The cards that can be seen in the opponent's hand, which is the top row of cards."""
        faces = self.things(Face)
        top = min(face.region.y for face in faces)
        return [face.card for face in faces if face.card and face.region.y == top]

    async def until(self, wanted):
        """Text on the screen, or a function's true value."""
        for _ in range(6000):
            if wanted() if callable(wanted) else wanted in self.text:
                return
            assert self.app.crash is None, self.app.crash
            await asyncio.sleep(0.005)
        raise AssertionError(f"no {wanted!r} in: {self.text}")

    async def settle(self):
        """Until the screen is drawn and waits for the player."""

        def waiting():
            screen = self.app.screen
            busy = any(not (w.is_finished or w.group in ENDLESS_WORKERS) for w in self.app.workers)
            idle = not isinstance(screen, PlayScreen) or screen.view_to_play() or not screen.fits
            return self.canvas.rows and idle and not busy and not screen.message_queue_size

        for _ in range(3):  # a message that has left its queue may not have been handled yet
            await self.until(waiting)
            await asyncio.sleep(0)

    async def resize(self, width, height):
        """Textual passes a new size on by a timer, which on Windows outlasts Pilot's own wait."""
        await self.pilot.resize_terminal(width, height)
        await self.until(lambda: (self.canvas.width, len(self.canvas.rows)) == (width, height))

    def hit(self, key):
        """A deliberate press, straight to the screen. Pilot takes 50 ms a key."""
        self.app.deliver(key_name(Key(key, key if len(key) == 1 else None)))

    async def press(self, *keys):
        for key in keys:
            self.hit(key)
            await self.settle()

    def key_of(self, card):
        return CARD_KEYS[self.app.screen.view_to_play().hand.index(card)]

    async def play(self, card):
        await self.press(self.key_of(card))

    async def play_out(self):
        while not self.sitting.deal.finished:
            await self.play(self.sitting.view.legal[0])

    def place_of(self, text):
        return next(field.region.offset for field in self.fields if field.text == text)

    def button(self, name):
        return next(button for button in self.things(Button) if button.name == name)

    def place_of_card(self, card):
        """The middle of a card in the player's hand."""
        return tuple(map(int, self.button(card_name(card)).region.center))

    def tap(self, place, time=None):
        time = next(self._seconds) if time is None else time
        self.app.tap(self.canvas.button_at(*place), *place, time)

    async def click(self, text):
        self.tap(self.place_of(text))
        await self.settle()

    async def open(self, name):
        """A page's item, reached with the arrow keys."""
        labels = [item.label for item in self.app.screen.items]
        assert name in labels, f"no item {name!r} in: {labels}"
        for key in ["home"] + ["down"] * labels.index(name):
            self.hit(key)
        await self.press("enter")


@asynccontextmanager
async def playing(
    seed=7,
    size=(80, 24),
    rules=STANDARD,
    store=None,
    seat=None,
    record=None,
    records=(),
    wait=True,
    **options,
):
    """`options` are the app's own and the flags. A `record` is played on; `records` are opened."""
    store = store or Store.in_memory()
    own = {name: options.pop(name) for name in ("visitor",) if name in options}
    declarations = rules.declaring if rules and rules.traditional else None
    start = StartOptions(
        options.get("opponent"), rules and rules.name, None, declarations, seed, seat
    )
    start = replace(start, calling_out=bool(rules and rules.calling_out))
    sitting, settings = OpenSitting(store, start), Settings(store, {"speed": "instant", **options})
    if record:
        sitting.play_on(record)
    app = TressetteApp(sitting, settings, **own)
    app.records = records
    try:
        async with app.run_test(size=size) as pilot:
            read_as(settings)
            player = Player(app, pilot)
            if wait:
                await player.settle()
            yield player
    finally:
        store.close()
