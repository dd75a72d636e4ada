"""The house rules' page, a drawn declaration, and calling out with the count shown and hidden."""

from unittest.mock import patch

from tests.positions import position
from tressette_tui.engine import Card, Deal, Rules
from tressette_tui.game import Terms
from tressette_tui.screens import places
from tressette_tui.screens.pages.house_rules import HouseRulesPage

BOTH = Rules.at_home("drawn", calling_out=True)
# It declares 18 points, and 4 more with its first draw.
RICH = position("3d 2d Ad 3c 2c Ac 3s 2s As Kb", "7b 6b 5b 4b 7s 6s 5s 4s 6c 5c", "3b 2b", BOTH)


async def tour(walk):
    app, sitting = walk.app, walk.app.sitting
    await walk.read(HouseRulesPage, BOTH, lambda rules: None)
    await walk.read(places.help, Terms(BOTH))
    sitting.choices.choose("rules", "traditional")
    sitting.choose_house_rules(BOTH)
    sitting.store.remember("next-seat", "0")
    with patch.object(Deal, "numbered", lambda *_: RICH):
        app.to_table(sitting.new_game)
    await walk.player.settle()
    await walk.player.play(Card("Kb"))
    walk.check()
    app.settings.choose("hide-count", "on")
    await walk.press("x", "o", "y")
    assert sitting.seat.state.match_outcome == 1
    await walk.press("d")
