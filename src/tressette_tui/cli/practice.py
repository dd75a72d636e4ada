"""`tressette practice`: a round of the player's own errors, and puzzles."""

from argparse import Namespace
from typing import TYPE_CHECKING

from tressette_tui.cli.play import run_table
from tressette_tui.game import StartOptions
from tressette_tui.screens.places import Place

if TYPE_CHECKING:
    from tressette_tui.screens.app import TressetteApp


def run(args: Namespace) -> int:
    def prepare(app: "TressetteApp") -> None:
        def start() -> None:
            app.go(Place.LEARN)
            app.go(Place.PRACTICE, args.topic)

        app.at_start = start

    return run_table(args, StartOptions(), prepare=prepare)
