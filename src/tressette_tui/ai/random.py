"""A yardstick: any legal card."""

from random import Random

from tressette_tui.ai.choice import Choice, seed_of
from tressette_tui.engine import View


def choose(view: View) -> Choice:
    return Choice(Random(seed_of(view)).choice(view.legal))
