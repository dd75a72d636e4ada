"""Playing at a `Sitting` without a screen."""

from contextlib import contextmanager

from tressette_tui.game import Asked, Setup, Sitting
from tressette_tui.storage import Store


def play(sitting, cards=40):
    """So many cards for both seats, or to the end of the deal: always the first that is legal."""
    for _ in range(cards):
        if not sitting.deal.finished:
            sitting.play(sitting.deal.legal[0])
    return sitting


@contextmanager
def window(preferred=None, **flags):
    """One run of the game, on the test's own data folder."""
    store = Store.open()
    try:
        yield Sitting.start(store, preferred or Setup(), Asked(**flags))
    finally:
        store.close()


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
