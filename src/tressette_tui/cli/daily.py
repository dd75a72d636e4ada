"""`tressette daily`: the deal of the day, or how it went."""

from argparse import Namespace
from functools import partial
from typing import TYPE_CHECKING

from tressette_tui.cli.play import run_table
from tressette_tui.game import StartOptions

if TYPE_CHECKING:
    from tressette_tui.screens.app import TressetteApp


def run(args: Namespace) -> int:
    return run_table(args, StartOptions(), prepare=_prepare)


def _prepare(app: "TressetteApp") -> None:
    from tressette_tui.screens.learn.home import open_daily

    app.at_start = partial(open_daily, app)
