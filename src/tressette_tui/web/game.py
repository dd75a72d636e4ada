"""What runs in a visitor's process: `python -m tressette_tui.web.game LANGUAGE touch|keys`."""

import sys
from contextlib import closing

from tressette_tui.game import Sitting
from tressette_tui.storage import Store
from tressette_tui.ui.app import TressetteApp
from tressette_tui.ui.settings import Settings


def main(language: str, pointer: str) -> int:
    with closing(Store.open()) as store:
        settings = Settings(store, flags={}, language=language)
        sitting = Sitting(store)
        return TressetteApp(sitting, settings, visitor=True, touch=pointer == "touch").run_safely()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
