"""The record of wins against each opponent."""

import sqlite3
from dataclasses import dataclass
from itertools import groupby

from tressette_tui.ai import LEVELS

# The casts keep a damaged value from becoming an exception.
_THIRDS = "ifnull(CAST(CASE seat WHEN 0 THEN thirds_0 ELSE thirds_1 END AS INTEGER), 0)"
_FINISHED = f"""
    SELECT ifnull(CAST(opponent AS TEXT), ''), assisted, outcome, {_THIRDS}, match_id, match_outcome
    FROM deals WHERE ended IS NOT NULL ORDER BY ended"""
_FORM = f"""
    SELECT {_THIRDS} FROM deals WHERE ended IS NOT NULL AND NOT assisted
    ORDER BY ended DESC LIMIT ?"""


@dataclass(frozen=True)
class Standing:
    """Of finished deals, those of matches included. Assisted ones count only in `assisted`.

    A match with an assisted deal counts only in `matches_assisted`. A level deal ends a streak.
    """

    opponent: str
    wins: int
    losses: int
    level: int
    streak: int  # the current one: wins in a row, or below zero losses
    best_streak: int
    mean_thirds: float  # 0 while no deal counts
    assisted: int
    matches_won: int
    matches_lost: int
    matches_assisted: int

    @property
    def counted(self) -> int:
        return self.wins + self.losses + self.level


_Row = tuple[str, int, int, int, int | None, int | None]


def standings(db: sqlite3.Connection) -> list[Standing]:
    """Weakest opponent first."""
    by_opponent: dict[str, list[_Row]] = {name: [] for name in LEVELS}
    for row in db.execute(_FINISHED):
        by_opponent.setdefault(row[0], []).append(row)
    return [_standing(name, deals) for name, deals in by_opponent.items() if deals]


def form(db: sqlite3.Connection, count: int) -> list[int]:
    return [thirds for (thirds,) in db.execute(_FORM, (count,))][::-1]


def _standing(opponent: str, deals: list[_Row]) -> Standing:
    outcomes = [outcome for _, assisted, outcome, _, _, _ in deals if not assisted]
    thirds = sum(thirds for _, assisted, _, thirds, _, _ in deals if not assisted)
    helped = {match for _, assisted, _, _, match, _ in deals if assisted}
    matches = [0 if match in helped else won for _, _, _, _, match, won in deals if won]
    runs = [sum(run) if outcome in (1, -1) else 0 for outcome, run in groupby(outcomes)]
    return Standing(
        opponent,
        wins=outcomes.count(1),
        losses=outcomes.count(-1),
        level=outcomes.count(0),
        streak=runs[-1] if runs else 0,
        best_streak=max([0, *runs]),
        mean_thirds=thirds / len(outcomes) if outcomes else 0,
        assisted=len(deals) - len(outcomes),
        matches_won=matches.count(1),
        matches_lost=matches.count(-1),
        matches_assisted=matches.count(0),
    )
