"""What `history` and `export` share: a look at the database that changes nothing."""

from tressette_tui.cli.errors import CommandError
from tressette_tui.storage import Store
from tressette_tui.storage.faults import Newer, is_damage


def check_whole(store: Store) -> None:
    """Raises if some or all of the database could not be read."""
    fault = store.fault
    if fault is None:
        return
    if isinstance(fault, Newer):
        raise CommandError(f"{store.path} is from a newer release of tressette: {fault}")
    if is_damage(fault):
        advice = "the game will set it aside and keep what is whole"
        raise CommandError(f"{store.path} is damaged ({fault}); {advice}")
    raise CommandError(f"cannot read {store.path}: {getattr(fault, 'strerror', None) or fault}")
