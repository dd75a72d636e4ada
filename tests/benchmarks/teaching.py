"""Whether the book teaches: python -m tests.benchmarks.teaching WHAT

rules           what a reader knows at first
a, b            two sets of 60 positions, as the player sees them and without answers
book, tips      what to read between the sets: the game's page of maxims, or only the four tips
score SET FILE  the thirds given up by the cards in a file, whose lines are like `17 Kd`
"""

import random
import re
import sys
from itertools import count, islice
from pathlib import Path
from statistics import mean, stdev

from tests.benchmarks.book import to_the_ending
from tressette_tui import ai
from tressette_tui.ai import book
from tressette_tui.coach.appraisal import ERROR, appraise
from tressette_tui.engine import STANDARD, Suit
from tressette_tui.screens.coach.book import BookPage
from tressette_tui.screens.pages.blocks import Cards
from tressette_tui.text.help import tips

SIZE = 60
RULES = """\
Two-player Tressette has 40 cards in four suits: d (denari), c (coppe), s (spade), b (bastoni).
Strongest first, a suit runs 3 2 A K Q J 7 6 5 4. A is the asso, and the figures K, Q and J are the
re, cavallo and fante. `Kd` is the re di denari. Each player holds 10 cards, and 20 are the monte.
You must follow the suit led if you can. There is no trump: the strongest card of the suit led takes
the trick, and its owner leads next. After each of the first ten tricks both draw a hidden card from
the monte. Ten more tricks empty the hands. An ace counts 3 thirds; a 3, 2, K, Q or J counts 1; 4-7
count nothing; the last trick counts 3 more. 18 of the 35 thirds win.
For each position, answer with one line: its number and your card, such as `17 Kd`."""


def telling():
    """One turn from each deal, while the monte lasts, at which a random card is an error."""
    for number in count(70_000_000):
        deal = to_the_ending(number, ("heuristic", "heuristic"), STANDARD)
        before = deal.rewound(random.Random(number).randrange(20))
        found = appraise(before.view(before.turn))
        if mean(map(found.cost, before.legal)) >= ERROR:
            yield found


def positions(name):
    """The sets are dealt out in turn from one list, so that they are alike in kind and stake."""

    def kind(found):
        return book.situation(found.view), mean(map(found.cost, found.view.legal))

    chosen = sorted(islice(telling(), 2 * SIZE), key=kind)["ab".index(name) :: 2]
    random.Random(name).shuffle(chosen)
    return chosen


def by_suit(cards):
    return " | ".join(" ".join(card for card in cards if card.suit is suit) or "-" for suit in Suit)


def show(number, view):
    who = {view.seat: "you", 1 - view.seat: "they"}
    tricks = (f"{who[t.leader]} led {t.lead}, {who[1 - t.leader]} {t.reply}" for t in view.tricks)
    mine, theirs = view.thirds[view.seat], view.thirds[1 - view.seat]
    print(f"{number}. Trick {len(view.tricks) + 1}. Thirds: you {mine}, they {theirs}.")
    print("   So far:", "; ".join(tricks) or "nothing")
    print("   Your hand:", by_suit(view.hand))
    print("   Neither played nor in your hand:", by_suit(view.out))
    print(f"   They led {view.led}. Your card?\n" if view.led else "   You lead. Your card?\n")


def page():
    for block in BookPage().blocks():
        if isinstance(block, Cards):
            named = zip(block.captions, block.cards, strict=True)
            print("   Example:", ", ".join(f"{word or 'hold'} {card}" for word, card in named))
        else:
            print(block.text)


def score(name, path):
    answers = dict(re.findall(r"(?m)^\W*(\d+)\W+([2-7AJQK][dcsb])\b", Path(path).read_text()))
    found, costs = positions(name), []
    for number, each in enumerate(found, 1):
        if (card := answers.get(str(number))) not in each.view.legal:
            sys.exit(f"position {number} needs one of {' '.join(each.view.legal)}, not {card}")
        costs.append(each.cost(card))
    print(f"The reader gave up {sum(costs):.1f} ± {stdev(costs) * SIZE**0.5:.1f} (standard error)")
    for player in ("heuristic", "book"):
        print(f"{player}: {sum(f.cost(ai.opponent(player)(f.view).card) for f in found):.1f}")
    print(f"any legal card: {sum(mean(map(f.cost, f.view.legal)) for f in found):.1f}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["rules"]:
            print(RULES)
        case ["a" | "b" as name]:
            for number, found in enumerate(positions(name), 1):
                show(number, found.view)
        case ["book"]:
            page()
        case ["tips"]:
            print(*tips(), sep="\n")
        case ["score", "a" | "b" as name, path]:
            score(name, path)
        case _:
            sys.exit(__doc__)
