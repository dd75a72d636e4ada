"""How well the book plays: python -m tests.benchmarks.book CHECK N [traditional]

expert, master  `book` against that level over N deals, each deck from both seats
worth           what each maxim saves, and the errors that name one, in N deals

The maxims were chosen on deals 800,000 to 800,600. These are other decks.
"""

import sys
from statistics import mean, stdev

from tressette_tui import ai
from tressette_tui.ai import book
from tressette_tui.ai.ending import Ending
from tressette_tui.coach.appraisal import NEAR_TIE, appraise
from tressette_tui.coach.review import grade
from tressette_tui.engine import STANDARD, TRADITIONAL, Deal
from tressette_tui.engine.rules import TOTAL_THIRDS

PLAYERS = ("beginner", "heuristic", "book")


def to_the_ending(number, names, rules):
    deal, players = Deal.numbered(number, rules), [ai.opponent(name) for name in names]
    while deal.monte_count:
        deal = deal.play(players[deal.turn](deal.view(deal.turn)).card)
    return deal


def thirds_of_book(number, rival, seat, rules):
    """Both levels play the ending exactly, so its value is the result of playing it out."""
    deal = to_the_ending(number, ("book", rival)[:: 1 - 2 * seat], rules)
    return Ending.of(deal.view(seat)).value(TOTAL_THIRDS // 2)


def duel(rival, deals, rules):
    decks = []
    for number in range(50_000_000, 50_000_000 + deals // 2):
        decks.append([thirds_of_book(number, rival, seat, rules) for seat in (0, 1)])
        if len(decks) % 250 == 0 or len(decks) == deals // 2:
            wins = [mean(2 * thirds > TOTAL_THIRDS for thirds in deck) for deck in decks]
            print(
                f"{rules.name}, against {rival}, {2 * len(decks)} deals: more thirds in"
                f" {mean(wins):.1%} ± {196 * stdev(wins) / len(wins) ** 0.5:.1f},"
                f" {mean(map(mean, decks)):.2f} a deal",
                flush=True,
            )


def choices(deals, rules):
    """Each player's turns with a choice while the monte lasts: who, the appraisal, any error."""
    for number in range(deals):
        name, rival, seat = PLAYERS[number % 3], PLAYERS[1 + number // 3 % 2], number // 6 % 2
        deal = to_the_ending(60_000_000 + number, (name, rival)[:: 1 - 2 * seat], rules)
        for index, card in enumerate(deal.plays):
            if len((view := deal.rewound(index).view(seat)).legal) > 1:
                found = appraise(view)
                yield name, found, grade(view, card) if found.is_error(card) else None


def worth(deals, rules):
    turns = list(choices(deals, rules))

    def given_up(cards_of):
        return sum(mean(map(found.cost, cards_of(found.view))) for _, found, _ in turns) / deals

    whole = given_up(lambda view: book.read(view).cards)
    print(f"{rules.name}, {len(turns)} turns of {deals} deals. Thirds given up a deal:")
    print(f"  any legal card {given_up(lambda view: view.legal):.2f}")
    for name in ("heuristic", "book"):
        print(f"  {name} {given_up(lambda view, name=name: [ai.opponent(name)(view).card]):.2f}")
    print(f"  any card that the maxims leave {whole:.2f}")
    for maxim in book.IDS:
        without = given_up(lambda view, maxim=maxim: book.read(view, maxim).cards)
        print(f"    without {maxim} {without - whole:+.2f}")
    left = [(found, book.read(found.view).cards) for _, found, _ in turns]
    near = mean(min(map(found.cost, cards)) < NEAR_TIE for found, cards in left)
    wrong = mean(all(map(found.is_error, cards)) for found, cards in left)
    print(f"A book card is as good as the best at {near:.0%} of turns; all err at {wrong:.0%}")
    for player in PLAYERS[:2]:
        named = [bool(error.maxim) for name, _, error in turns if name == player and error]
        print(f"{player}: {sum(named)} of {len(named)} errors name a maxim ({mean(named):.1%})")


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[1] not in ("expert", "master", "worth"):
        sys.exit(__doc__)
    check, count, rules = sys.argv[1], int(sys.argv[2]), TRADITIONAL if sys.argv[3:] else STANDARD
    worth(count, rules) if check == "worth" else duel(check, count, rules)
