"""Where stored data lives."""

import os
from pathlib import Path

DATABASE = "games.db"
LOCKS = "locks"


def data_folder() -> Path:
    if home := os.environ.get("TRESSETTE_HOME"):
        # Path.expanduser raises where there is no home folder.
        return Path(os.path.expanduser(home))  # noqa: PTH111
    from platformdirs import user_data_path

    return user_data_path("tressette", appauthor=False)
