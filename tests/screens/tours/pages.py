"""The help, the history, the menu and the questions."""

from tests.positions import played
from tressette_tui.ai import LEVELS
from tressette_tui.engine import Record
from tressette_tui.screens.places import Place


async def tour(walk):
    sitting = walk.app.sitting
    await walk.read(Place.RECORDS, [Record(played(3, 9)), Record(played(3))])
    await walk.press("down", "up", "enter", "left", "escape", "escape")
    for place in (Place.HELP, Place.ARABIC_CHECK, Place.UNSAVED_QUESTION, Place.HISTORY):
        await walk.read(place)
    await walk.press("end", "enter")
    await walk.read()
    await walk.read(Place.CONCEDE_QUESTION, sitting.seat)
    walk.app.to_table()
    await walk.player.play(sitting.view.legal[0])
    sitting.choose("rules", "traditional")
    await walk.read(Place.MENU)
    for level in LEVELS:
        sitting.choose("opponent", level)
        await walk.press("home", *["down"] * 11)
    sitting.choose("opponent", "heuristic")
    await walk.press("home", "enter", "y")
    await walk.read(Place.HELP)
