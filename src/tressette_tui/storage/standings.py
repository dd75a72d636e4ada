"""The record of wins against each opponent."""

import sqlite3
from dataclasses import dataclass
from itertools import groupby

from tressette_tui.ai import LEVELS

# The casts keep a damaged value from becoming an exception.
_THIRDS = "ifnull(CAST(CASE seat WHEN 0 THEN thirds_0 ELSE thirds_1 END AS INTEGER), 0)"
_TOTALS = f"""
    SELECT opponent, count(*), total({_THIRDS} * (NOT assisted)) FROM deals
    WHERE ended IS NOT NULL AND typeof(opponent) = 'text' GROUP BY opponent"""
_OUTCOMES = """
    SELECT outcome FROM deals
    WHERE opponent = ? AND ended IS NOT NULL AND NOT assisted ORDER BY ended"""
_MATCHES = """
    SELECT CASE
        WHEN match_id IN (SELECT match_id FROM deals WHERE ended IS NOT NULL AND assisted
                          AND opponent = :opponent) THEN 0
        ELSE match_outcome END
    FROM deals WHERE opponent = :opponent AND ended IS NOT NULL AND match_outcome"""


@dataclass(frozen=True)
class Standing:
    """The person's record against one opponent, over finished deals in or out of matches.

    Assisted deals count only in `assisted`, and their matches only in `matches_assisted`.
    """

    opponent: str
    wins: int
    losses: int
    level: int
    best_streak: int  # of wins in a row
    mean_thirds: float  # 0 while no deal counts
    assisted: int
    matches_won: int
    matches_lost: int
    matches_assisted: int

    @property
    def counted(self) -> int:
        return self.wins + self.losses + self.level


def standings(db: sqlite3.Connection) -> list[Standing]:
    """Weakest opponent first."""
    found = [_standing(db, *totals) for totals in db.execute(_TOTALS).fetchall()]
    places = {name: place for place, name in enumerate(LEVELS)}
    return sorted(found, key=lambda standing: places.get(standing.opponent, len(places)))


def _standing(db: sqlite3.Connection, opponent: str, finished: int, thirds: float) -> Standing:
    outcomes = [outcome for (outcome,) in db.execute(_OUTCOMES, (opponent,))]
    matches = [outcome for (outcome,) in db.execute(_MATCHES, {"opponent": opponent})]
    streaks = [len(list(run)) for outcome, run in groupby(outcomes) if outcome == 1]
    return Standing(
        opponent,
        wins=outcomes.count(1),
        losses=outcomes.count(-1),
        level=outcomes.count(0),
        best_streak=max(streaks, default=0),
        mean_thirds=thirds / len(outcomes) if outcomes else 0,
        assisted=finished - len(outcomes),
        matches_won=matches.count(1),
        matches_lost=matches.count(-1),
        matches_assisted=matches.count(0),
    )
