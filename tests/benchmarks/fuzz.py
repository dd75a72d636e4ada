"""Random use of the game: `python -m tests.benchmarks.fuzz [INPUTS [SEED]]`. Not on Windows."""

import sys
import tempfile
from pathlib import Path

from tests.fuzz import Fuzz
from tests.fuzz_screens import SCREENS
from tressette_tui.text.catalogue import LANGUAGES


def main(inputs=20_000, seed=1):
    with tempfile.TemporaryDirectory() as folder:
        fuzz = Fuzz(Path(folder), seed)
        try:
            fuzz.run(inputs)
        finally:
            print(fuzz.report())
    pairs = [(screen, language) for screen in SCREENS for language in LANGUAGES]
    if missed := [pair for pair in pairs if not fuzz.reached[pair]]:
        sys.exit(f"no fault, but these were not reached: {missed}")
    print("no crash, hang or wrong stored deal")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
