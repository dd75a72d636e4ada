"""The positions of the lessons on the rules, for `tests.benchmarks.puzzles`.

Each function says whether a position shows its lesson, and gives the cards that answer it. The
coach must then agree: each answer is as good as its own card, and the others are worse.
"""

from itertools import count

from tressette_tui import ai
from tressette_tui.coach.appraisal import NEAR_TIE, appraise
from tressette_tui.engine import Deal
from tressette_tui.engine.rules import WINNING_THIRDS
from tressette_tui.learning.course import RULES


def winners(view):
    return [card for card in view.legal if card.beats(view.led)]


def win(view, nth):
    """Taking an ace, and then a figure, just wins the deal."""
    led, taker = ("A3", "JK")[nth]
    if view.led.rank != led or [card.rank for card in winners(view)] != [taker]:
        return False
    thirds = view.thirds[view.seat] + view.led.thirds + winners(view)[0].thirds
    return len(view.legal) == 2 and thirds == WINNING_THIRDS and winners(view)


def follow(view, nth):
    return not view.led.thirds and len(view.legal) == 3 - nth and list(view.legal)


def order(view, nth):
    led, taker = ("K2", "KA", "A3")[nth]
    fits = view.led.rank == led and [card.rank for card in winners(view)] == [taker]
    return fits and len(view.legal) > 2 and winners(view)


def thirds(view, nth):
    cards = [card for card in view.legal if not card.thirds]
    return view.led.rank == "3" and view.legal[0].rank == "AK"[nth] and len(cards) < 4 and cards


def monte(view, _nth):
    return not view.led.thirds and len(winners(view)) == 1 < len(view.legal) and winners(view)


def replies(number, tricks):
    """Each lead of the opponent's, after so many tricks."""
    deal = Deal.numbered(number)
    while len(deal.tricks) < tricks:
        deal = deal.play(ai.opponent("heuristic")(deal.view(deal.turn)).card)
    return [deal.play(card) for card in deal.legal]


def search(lesson, nth, start):
    for number in count(start):
        for deal in replies(number, 18 if lesson is win else 0):
            view = deal.view(deal.turn)
            if answers := lesson(view, nth):
                cost = appraise(view).cost
                if all((cost(card) < NEAR_TIE) == (card in answers) for card in view.legal):
                    yield number, deal.plays, answers


def positions(name):
    lesson = {each.__name__: each for each in (win, follow, order, thirds, monte)}[name]
    size = 3 if lesson is order else 2
    first = 900_000 + 30_000 * RULES.index(name)
    return [next(search(lesson, nth, first + 10_000 * nth)) for nth in range(size)]
