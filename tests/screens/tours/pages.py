"""The help, the history, the results, the menu and the questions."""

from tests.positions import played
from tressette_tui.ai import LEVELS
from tressette_tui.engine import TRADITIONAL, Match, Record, Result
from tressette_tui.screens import places
from tressette_tui.screens.pages.menu import SettingsPage
from tressette_tui.screens.pages.result import ResultPage

WON_MATCH = Match(21, (Result(TRADITIONAL, (33, 2)), Result(TRADITIONAL, (2, 33), (3, 4))))


async def tour(walk):
    sitting = walk.app.sitting
    await walk.read(places.records, [Record(played(3, 9)), Record(played(3))])
    await walk.press("down", "up", "enter", "left", "escape", "escape")
    await walk.read(places.help)
    await walk.press("k")
    for place in (SettingsPage, places.arabic_check, places.unsaved_question, places.history):
        await walk.read(place)
    await walk.press("end", "enter")
    await walk.read()
    await walk.press("d")
    for player in (0, 1):
        await walk.read(ResultPage, Record(played(3)), True, WON_MATCH, player)
    await walk.press("d")
    await walk.read(places.concede_question, sitting.seat)
    walk.app.to_table()
    await walk.player.play(sitting.view.legal[0])
    sitting.choose("rules", "traditional")
    await walk.read(places.menu)
    for level in LEVELS:
        sitting.choose("opponent", level)
        await walk.press("end", "up", "up", "up")
    sitting.choose("opponent", "heuristic")
    await walk.press("home", "enter", "y")
    await walk.read(places.help)
