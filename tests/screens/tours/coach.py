"""The review of a deal: its cards on the table, their lines, trying again, and the master."""

from tests.screens.tours.table import finished


async def tour(walk):
    await finished(walk)
    await walk.press("r")
    await walk.read()
    await walk.press("home", "enter", "enter")
    assert walk.player.screen == "LinesScreen"
    await walk.press("enter", "m", "down", "m", "end", "escape")
    await walk.press("p", "m", "m", "p", "m", "up", "m", "right", "m", "escape")
    await walk.press("w", "home", "m", "right", "right", "end", "escape", "t")
    for _ in range(3):
        await walk.press("1")
        await walk.press(*["s"] * bool(walk.app.screen.view_to_play()), "m", "enter")
