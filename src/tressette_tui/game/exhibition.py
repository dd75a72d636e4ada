"""The master, playing a person's cards against the same opponent."""

from dataclasses import replace

from tressette_tui import ai
from tressette_tui.engine import Record


def played_by_master(record: Record) -> Record:
    name = ai.opponent_named(record.opponent) or ai.DEFAULT_LEVEL
    master, other = ai.opponent("master"), ai.opponent(name)
    deal, seat = record.deal.rewound(), record.seat or 0
    while not deal.finished:
        choose = master if deal.turn == seat else other
        deal = deal.play(choose(deal.view(deal.turn)).card)
    return replace(record, deal=deal, opponent=name, title=None)
