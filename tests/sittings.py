"""Playing at a `Sitting` without a screen."""

from contextlib import contextmanager

from tressette_tui.game import Sitting, StartOptions
from tressette_tui.game.actions import Play
from tressette_tui.storage import Store


class OpenSitting(Sitting):
    """For a test, which looks at both hands and plays for both seats."""

    deal = property(lambda self: self.table.deal)
    view = property(lambda self: self.seat.view)
    match = property(lambda self: self.seat.state.match)
    player = property(lambda self: self.seat.state.player)
    assisted = property(lambda self: self.seat.state.assisted)
    number = property(lambda self: self.saved.last.number)
    record = property(lambda self: self.saved.last.record)

    @property
    def id(self):
        """In the history, or None if the deal is not stored."""
        stored = self.store.by_key(self.saved.last.key)
        return stored.id if stored else None

    def play(self, card):
        (self.seat if self.view.legal else self.table.guest).act(Play(card))


def play(sitting, cards=40):
    """So many cards for both seats, or to the end of the deal: always the first that is legal."""
    for _ in range(cards):
        if not sitting.deal.finished:
            sitting.play(sitting.deal.legal[0])
    return sitting


def new_game(sitting, **choices):
    for name, value in choices.items():
        sitting.choices.choose(name, value)
    sitting.new_game()


@contextmanager
def window(**flags):
    """One run of the game, on the test's own data folder. It shows the results of its deals."""
    store = Store.open()
    try:
        sitting = OpenSitting(store, StartOptions(**flags))
        yield sitting
        sitting.result_seen()
    finally:
        store.close()


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
