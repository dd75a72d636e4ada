"""The review of a deal, and trying its errors again."""

from tests.ui.tours.table import finished


async def tour(walk):
    await finished(walk)
    await walk.press("r")
    await walk.read()
    await walk.press("home")
    for _ in range(20):
        await walk.press("enter", "escape", "down")
    await walk.press("t")
    while walk.player.screen == "DrillScreen":
        await walk.press("1")
        await walk.press(*["s"] * bool(walk.app.screen.view_to_play()), "enter")
