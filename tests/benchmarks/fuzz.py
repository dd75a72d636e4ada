"""Random use of the game: `python -m tests.benchmarks.fuzz [INPUTS [SEED]]`. Not on Windows."""

import sys
import tempfile
from pathlib import Path

from tests.fuzz import Fuzz
from tests.fuzz_screens import every_screen


def main(inputs=20_000, seed=1):
    with tempfile.TemporaryDirectory() as folder:
        fuzz = Fuzz(Path(folder), seed)
        try:
            fuzz.run(inputs)
        finally:
            print(fuzz.report())
    screens = {name for name, kind in every_screen().items() if not kind.__subclasses__()}
    print("not reached:", *sorted(screens - {screen for screen, _language in fuzz.reached}))
    print("no crash, hang or wrong stored deal")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
