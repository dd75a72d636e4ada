"""The book, and a deal's review: its cards, their lines, trying again, and the master."""

from tests.screens.tours.table import finished
from tressette_tui.screens.coach.book import BookPage


async def tour(walk):
    await walk.read(BookPage)
    await walk.press("escape")
    await finished(walk)
    await walk.press("r")
    await walk.read()
    await walk.press("home", "down", "enter", "enter")
    assert walk.player.screen == "LinesScreen"
    await walk.press("enter", "down", "end", "escape", "p", "p", "up", "right", "escape")
    await walk.press("w", "home", "right", "right", "end", "escape", "t")
    await walk.press("1", "s", "enter", "s", "escape")
