import random
from pathlib import Path

import pytest

from tests.sittings import play, window
from tressette_tui.cli import main

SAMPLE = Path(__file__).parents[1] / "samples" / "games-1.db"


@pytest.mark.parametrize("seed", [*range(15), 117, 190, 192, 203])
def test_bytes_changed_at_random_never_stop_play_or_saving(home, seed):
    rng, data = random.Random(seed), bytearray(SAMPLE.read_bytes())
    used = [place for place, byte in enumerate(data) if byte]
    for place in rng.sample(used, rng.choice([1, 3, 30])):
        data[place] = rng.randrange(256)
    home.mkdir()
    (home / "games.db").write_bytes(data)
    assert {main(["history"]), main(["history", "--json"]), main(["export"])} <= {0, 1}
    with window() as sitting:
        play(sitting).next_deal()
        store = play(sitting, 3).store
        assert all(deal.record.deal.result == deal.result for deal in store.deals())
        assert store.standings()
        newer = "newer" in [notice.kind for notice in store.take_notices()]
        assert store.unsaved == newer
    with window() as again:
        assert newer or again.deal == sitting.deal
