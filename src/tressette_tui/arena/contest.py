"""A contest between two bots, and the play of one deck in it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from tressette_tui.ai import Opponent
from tressette_tui.arena.outside import BotFault
from tressette_tui.engine import STANDARD, Deal, IllegalCard, Result, Rules
from tressette_tui.engine.deal import DEAL_NUMBERS


class ArenaError(Exception):
    """Why a contest could not be finished."""


@dataclass(frozen=True)
class Contest:
    names: tuple[str, str]
    decks: int
    seed: int = 0
    rules: Rules = STANDARD
    patience: float = 10  # seconds for an outside bot's answer

    def number(self, deck: int) -> int:
        """A deck's deal number. Hashed, so that nearby seeds have no decks in common."""
        digest = hashlib.sha256(f"arena:{self.seed}:{deck}".encode()).digest()
        return int.from_bytes(digest) % DEAL_NUMBERS

    def play(self, deck: int, bots: Sequence[Opponent]) -> tuple[Result, Result]:
        """The results with the first bot in seat 0, and then in seat 1."""
        return self._play(deck, bots, 0), self._play(deck, bots, 1)

    def blame(self, bot: int, fault: object) -> ArenaError:
        return ArenaError(f"bot {'AB'[bot]} ({self.names[bot]:.80}) {fault}")

    def _play(self, deck: int, bots: Sequence[Opponent], seat: int) -> Result:
        deal = Deal.numbered(self.number(deck), self.rules)
        while not deal.finished:
            bot = deal.turn ^ seat
            try:
                deal = deal.play(bots[bot](deal.view(deal.turn)).card)
            except (BotFault, IllegalCard) as error:
                what = error if isinstance(error, BotFault) else f"played an illegal card: {error}"
                where = f"deal {self.number(deck)}, seat {deal.turn}, trick {len(deal.tricks) + 1}"
                raise self.blame(bot, f"{what} [{where}]") from None
        return deal.result
