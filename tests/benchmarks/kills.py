"""200 kills at random moments of play: `python -m tests.benchmarks.kills`. Not on Windows."""

import random
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from tests.kills import kill_once
from tressette_tui.storage import Store

KILLS = 100  # under each rule set


def main():
    rng = random.Random(1)
    for rules in ("standard", "traditional"):
        with tempfile.TemporaryDirectory() as name:
            kills = [kill_once(Path(name), rng, "--rules", rules) for _ in range(KILLS)]
            with closing(Store.snapshot(Path(name))) as store:
                deals = store.deals()
        signals = Counter(ending.name for ending, _ in kills)
        between = sum(played == 40 for _, played in kills)
        matches = sum(deal.match_outcome is not None for deal in deals)
        print(f"{rules}: no card lost in {dict(signals)}; {between} came between two deals")
        print(
            f"  {sum(deal.played for deal in deals)} cards, {len(deals)} deals, {matches} matches"
        )


if __name__ == "__main__":
    main()
