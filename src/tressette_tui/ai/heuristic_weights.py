"""The heuristic's weight for each term: while the monte lasts, and once it is empty.

Written by tests.benchmarks.tune_heuristic.
"""

LEAD_WEIGHTS = {
    "bares an ace": (1.7, 2.0),
    "can be followed": (0.0, -5.1),
    "cards of the suit still out": (-0.7, -2.8),
    "catches the ace": (-0.3, 6.5),
    "clears the way for own ace": (2.9, 1.0),
    "empties the suit": (0.2, 0.3),
    "gives up control of the suit": (-1.5, -5.2),
    "keeps a winner for the last trick": (0.0, 0.9),
    "keeps control of the suit": (-5.7, -5.8),
    "keeps the lead": (-3.3, 1.6),
    "length of the suit": (-0.1, 0.3),
    "runs into the ace": (-1.2, 1.0),
    "spends a 3 or 2": (-2.4, -0.9),
    "spends a 3 or 2 before the ace is out": (-2.2, -4.0),
    "strength": (-3.0, -0.2),
    "thirds brought home": (-2.8, 2.4),
    "thirds put at risk": (-2.2, -0.4),
    "unguards a stopper": (0.6, -0.3),
}

REPLY_WEIGHTS = {
    "bares an ace": (-0.7, -1.5),
    "cards of the suit still out": (3.7, -1.8),
    "empties the suit": (1.7, 1.9),
    "gives up control of the suit": (-2.9, -2.9),
    "keeps a winner for the last trick": (0.0, 1.5),
    "keeps control of the suit": (1.6, 3.0),
    "length of the suit": (-1.8, -2.5),
    "spends a 3 or 2": (-4.2, -2.9),
    "spends a 3 or 2 before the ace is out": (-3.7, -2.6),
    "strength": (1.1, 0.2),
    "takes the lead": (1.9, 1.3),
    "takes the lead with winners to cash": (3.6, 1.5),
    "thirds brought home": (2.9, 2.3),
    "thirds captured": (1.4, 2.6),
    "thirds given away": (-1.6, -1.8),
    "throws a winner away": (-2.8, -2.2),
    "unguards a stopper": (-0.3, -2.8),
}
