"""The app under Textual's Pilot, read as a player reads it."""

import asyncio
from contextlib import asynccontextmanager

from textual.events import Key

from tressette_tui.engine import STANDARD
from tressette_tui.game import Asked, Setup, Sitting
from tressette_tui.storage import Store
from tressette_tui.text.names import rank_name, suit_name
from tressette_tui.ui.app import TressetteApp
from tressette_tui.ui.settings import Settings
from tressette_tui.ui.table.hands import CARD_KEYS
from tressette_tui.ui.table.play import PlayScreen


class Player:
    def __init__(self, app, pilot):
        self.app, self.pilot, self.sitting = app, pilot, app.sitting

    @property
    def fields(self):
        return [field for field in self.app.screen.canvas.fields if field.text]

    @property
    def text(self):
        """In reading order, with wrapped lines joined again."""
        return " ".join(field.text for field in self.fields)

    @property
    def screen(self):
        return type(self.app.screen).__name__

    async def until(self, wanted):
        """Text on the screen, or a function's true value."""
        for _ in range(6000):
            if wanted() if callable(wanted) else wanted in self.text:
                return
            assert self.app._exception is None, self.app._exception
            await asyncio.sleep(0.005)
        raise AssertionError(f"no {wanted!r} in: {self.text}")

    async def settle(self):
        """Until the screen is drawn and waits for the player."""

        def waiting():
            screen = self.app.screen
            busy = any(not worker.is_finished for worker in self.app.workers)
            idle = not isinstance(screen, PlayScreen) or screen.view_to_play() or not screen.fits
            return screen.canvas.rows and idle and not busy and not screen.message_queue_size

        for _ in range(3):  # a message that has left its queue may not have been handled yet
            await self.until(waiting)
            await asyncio.sleep(0)

    def hit(self, key):
        """Straight to the screen, without waiting. Pilot takes 50 ms a key."""
        self.app.screen.on_key(Key(key, key if len(key) == 1 else None))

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

    def place_of_card(self, card):
        """Found by its two names, one over the other, the lowest on the screen."""
        suits = [field.region for field in self.fields if field.text == suit_name(card.suit)]
        ranks = [field.region for field in self.fields if field.text == rank_name(card.rank)]
        places = [r for r in ranks if any(s.overlaps(r.translate((0, 1))) for s in suits)]
        return max(places, key=lambda region: region.y).offset

    async def click(self, text):
        await self.pilot.click(offset=self.place_of(text))
        await self.settle()

    async def open(self, text):
        """A page's item, reached with the arrow keys."""
        page = self.app.screen
        page.rewind()
        for _ in range(60):
            page.redraw()
            marked = [
                f
                for f in self.fields
                if page.canvas.rows[f.region.y][f.region.x][2].name == "BUTTON"
            ]
            if any(field.text == text for field in marked):
                return await self.press("enter")
            self.hit("down")
        raise AssertionError(f"no item {text!r} in: {self.text}")


@asynccontextmanager
async def playing(
    seed=7, size=(80, 24), rules=STANDARD, store=None, seat=None, record=None, wait=True, **options
):
    """`options` are the app's own and the settings' flags. A `record` is played on."""
    store = store or Store.in_memory()
    own = {name: options.pop(name) for name in ("records", "visitor", "touch") if name in options}
    settings = Settings(store, {"speed": "instant", **options})
    setup = Setup(settings.setup.opponent, rules) if rules else settings.setup
    sitting = Sitting.start(store, setup, Asked(number=seed, seat=seat))
    if record:
        sitting.play_on(record)
    app = TressetteApp(sitting, settings, **own)
    try:
        async with app.run_test(size=size) as pilot:
            player = Player(app, pilot)
            if wait:
                await player.settle()
            yield player
    finally:
        store.close()
