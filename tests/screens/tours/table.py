"""The table in play: its notices, its pauses, and the result."""

import asyncio
from pathlib import Path
from unittest.mock import patch

from tests.positions import played, position
from tressette_tui.engine import STANDARD, TRADITIONAL, Record
from tressette_tui.game.actions import Concede, Finish
from tressette_tui.screens.settings import PACES, Pace
from tressette_tui.storage import Notice, NoticeKind

# Both hands have declarations, and the cards with the longest names.
SHOWY = position(
    "3b 2b Ab 3s 3c 3d Qb 4b Qs 4s", "As Ac Ad 2s 2c 2d Kb Jb 7b 6b", rules=TRADITIONAL
)


async def tour(walk):
    for _ in range(3):
        await walk.press("t", "h", "w", "right", "escape", "1", "2", "enter")
    for kind in NoticeKind:
        notices = [Notice(kind, Path("/1/2"))]
        with patch.object(walk.app.sitting.store, "take_notices", return_value=notices):
            walk.check()
        await walk.press("escape")
    await showy_start(walk)
    await decided(walk)
    await finished(walk)
    await walk.press("s", "right", "right", "right", "end", "escape")


async def showy_start(walk):
    """Each declaration, trick and draw of the deal's opening, pause by pause."""
    player, app = walk.player, walk.app
    with patch.dict(PACES, slow=Pace(0, 600, 600, 600, guard=0)):
        app.settings.choose("speed", "slow")
        app.sitting.play_on(Record(SHOWY))
        while len(app.screen.picture().view.plays) < 6:
            walk.check()
            player.hit("enter")
            await asyncio.sleep(0.01)
        app.settings.choose("speed", "instant")


async def decided(walk):
    """The offer to finish, the tracker with no monte left, and a conceded deal's result."""
    walk.app.sitting.play_on(Record(played(11, 34), played(11, 34).turn))
    await walk.press("t", "t")
    assert Finish() in walk.app.sitting.seat.state.actions
    walk.app.sitting.play_on(Record(played(11, 0)))
    walk.app.sitting.seat.act(Concede())
    await walk.player.until(lambda: walk.player.screen == "DealOverPage")
    await walk.player.settle()
    await walk.read()
    walk.app.to_table(walk.app.sitting.next_deal)


async def finished(walk):
    """To the result of a deal with errors in it. A narrow window gets traditional rules."""
    rules = TRADITIONAL if walk.app.size.width < 80 else STANDARD
    walk.app.sitting.play_on(Record(played(3, 40, rules), number=10**12 - 1))
    await walk.player.until(lambda: walk.player.screen == "DealOverPage")
    await walk.player.settle()
    await walk.read()
