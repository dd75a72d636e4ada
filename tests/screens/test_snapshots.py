"""A picture of each screen in English and in Arabic, so that a change shows as a picture.

After a change that is meant, `TRESSETTE_SNAPSHOTS=write pytest -m slow -k snapshots`
draws them again. Look at those that differ before committing them.
"""

import os
import random
from collections import defaultdict
from datetime import UTC, datetime
from html import escape
from itertools import count, groupby
from pathlib import Path

import pytest
import time_machine

from tests.screens.harness import playing
from tests.screens.test_walk import store_with_history
from tests.screens.walk import Walk, screens_to_walk, tours
from tressette_tui.screens.draw.palette import Depth

FOLDER = Path(__file__).with_name("snapshots")
WIDTH, HEIGHT = 10, 20  # of a cell


def picture(rows):
    """SVG, with a path for each colour and a text for each run of letters."""
    paths, texts = defaultdict(str), []
    for y, row in enumerate(rows):
        tops = [ground for _, _, ground, _ in row]
        bottoms = [ink if char == "▄" else ground for char, ink, ground, _ in row]
        for half, inks in enumerate((tops, bottoms)):
            for ink, run in groupby(enumerate(inks), key=lambda pair: pair[1]):
                columns = [x for x, _ink in run]
                x, width = columns[0], len(columns)
                paths[ink.value[Depth.TRUE]] += f"M{x} {2 * y + half}h{width}v1h-{width}z"
        letters = [(x, cell) for x, cell in enumerate(row) if cell[0] not in " ▄"]
        for (ink, bold), run in groupby(letters, key=lambda pair: (pair[1][1], pair[1][3])):
            xs, chars = zip(*((x * WIDTH, cell[0]) for x, cell in run), strict=True)
            look = f'fill="{ink.value[Depth.TRUE]}"' + ' font-weight="bold"' * bold
            place = f'x="{" ".join(map(str, xs))}" y="{y * HEIGHT + 15}"'
            texts.append(f"<text {place} {look}>{escape(''.join(chars))}</text>")
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{len(rows[0]) * WIDTH}"'
            f' height="{len(rows) * HEIGHT}" font-family="DejaVu Sans Mono,monospace"'
            ' font-size="16"><style>text{unicode-bidi:bidi-override}</style>',
            f'<g transform="scale({WIDTH} {HEIGHT // 2})" shape-rendering="crispEdges">',
            *(f'<path fill="{colour}" d="{path}"/>' for colour, path in paths.items()),
            "</g>",
            *texts,
            "</svg>\n",
        ]
    )


class Photographer(Walk):
    def __init__(self, player, pictures):
        super().__init__(player)
        self.pictures = pictures

    def check(self):
        super().check()
        self.pictures[self.player.screen].append(picture(self.app.screen.canvas.rows))


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "ar"])
async def test_each_screen_looks_as_it_did(language, monkeypatch):
    pictures = defaultdict(list)
    for tour in tours():
        monkeypatch.setattr("tressette_tui.game.sitting._new_number", count(100).__next__)
        monkeypatch.setattr("secrets.choice", random.Random(0).choice)  # invitations
        with time_machine.travel(datetime(2027, 3, 1, 12, tzinfo=UTC)):
            async with playing(language=language, store=store_with_history()) as player:
                walk = Photographer(player, pictures)
                walk.check()
                await tour(walk)
    paths = {
        kind.__name__: FOLDER / f"{kind.__name__}-{language}.svg" for kind in screens_to_walk()
    }
    if os.environ.get("TRESSETTE_SNAPSHOTS") == "write":
        FOLDER.mkdir(exist_ok=True)
        for old in FOLDER.glob(f"*-{language}.svg"):
            old.unlink()
        for name, path in paths.items():
            path.write_text(pictures[name][0], encoding="utf-8")
    assert {*FOLDER.glob(f"*-{language}.svg")} == {*paths.values()}
    # A screen that waits for something may be caught a moment sooner or later.
    assert [n for n, path in paths.items() if path.read_text("utf-8") not in pictures[n]] == []
