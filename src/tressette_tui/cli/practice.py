"""`tressette practice`: a round of the player's own errors, and puzzles."""

from argparse import Namespace
from typing import TYPE_CHECKING

from tressette_tui.cli.play import run_table
from tressette_tui.game import StartOptions
from tressette_tui.learning.topics import topic_named
from tressette_tui.screens import places

if TYPE_CHECKING:
    from tressette_tui.screens.app import TressetteApp


def run(args: Namespace) -> int:
    def prepare(app: "TressetteApp") -> None:
        def start() -> None:
            app.go(places.learn)
            app.go(places.practice, topic_named(args.topic))

        app.at_start = start

    return run_table(args, StartOptions(), prepare=prepare)
