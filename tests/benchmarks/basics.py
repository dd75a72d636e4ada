"""The positions of the first eight lessons, for `tests.benchmarks.puzzles`.

Each function says whether a position shows its lesson, and gives the cards that answer it. The
coach must then agree: each answer is as good as its own card, and the others are worse.
"""

from itertools import count, islice

from tressette_tui import ai
from tressette_tui.ai.knowledge import Knowledge
from tressette_tui.coach.appraisal import NEAR_TIE, appraise
from tressette_tui.engine import Deal
from tressette_tui.learning.course import played_on

EACH = 3


def winners(view):
    return [card for card in view.legal if card.beats(view.led)]


def worthless(view):
    cards = [card for card in view.legal if not card.thirds]
    return len(cards) < min(len(view.legal), 4) and cards


def follow(deal, view, nth):
    return not view.led.thirds and len(view.legal) == 3 - (nth + 1) // 2 and list(view.legal)


def order(deal, view, nth):
    led, taker = ("K2", "KA", "A3")[nth]
    fits = view.led.rank == led and [card.rank for card in winners(view)] == [taker]
    return fits and len(view.legal) > 2 and winners(view)


def thirds(deal, view, nth):
    return view.led.rank == "3" and view.legal[0].rank == "AK2"[nth] and worthless(view)


def monte(deal, view, nth):
    return not view.led.thirds and len(winners(view)) == 1 < len(view.legal) and winners(view)


def keep_three(deal, view, nth):
    ranks = [card.rank for card in winners(view)]
    return view.led.rank == "KQ7"[nth] and ranks == ["3", "A"] and winners(view)[1:]


def discard(deal, view, nth):
    return len(view.legal) == len(view.hand) and worthless(view)


def safe_ace(deal, view, nth):
    aces, known = [card for card in view.hand if card.rank == "A"], Knowledge(view)
    safe = [ace for ace in aces if known.draws_since_void(ace.suit) == 1]
    exposed = [ace for ace in aces if sum(out.beats(ace) for out in view.out) == 2]
    if len(safe) == len(exposed) == 1 and len(aces) == 2 and safe != exposed:
        won = played_on(deal, safe[0]).tricks[-1].winner == view.seat
        return won and appraise(view).is_error(exposed[0]) and safe
    return None


def last_trick(deal, view, nth):
    def winners_after(card):
        end = played_on(deal, card)
        return [each.winner == view.seat for each in (*end.tricks[-2:], end.result)]

    outcomes = sorted((winners_after(card), card) for card in view.hand)
    fits = [each for each, _ in outcomes] == [[False, True, True], [True, False, False]]
    return fits and [outcomes[0][1]]


def first_replies(number):
    deal = Deal.numbered(number)
    return [deal.play(card) for card in deal.legal]


def leads_at(*tricks):
    def leads(number):
        deal = Deal.numbered(number)
        while len(deal.tricks) < max(tricks):
            deal = deal.play(ai.opponent("heuristic")(deal.view(deal.turn)).card)
        return [deal.rewound(2 * trick) for trick in tricks]

    return leads


def search(lesson, source, nth, start):
    for number in count(start):
        for deal in source(number):
            view = deal.view(deal.turn)
            if answers := lesson(deal, view, nth):
                appraisal = appraise(view)
                others = [card for card in view.hand if card not in answers]
                dearer = all(appraisal.cost(c) >= NEAR_TIE for c in others if c in view.legal)
                agreed = all(appraisal.cost(card) < NEAR_TIE for card in answers)
                if agreed and (dearer or lesson is safe_ace):
                    yield lesson.__name__.replace("_", "-"), number, deal, answers, others[0]


def positions():
    sources = {safe_ace: leads_at(2, 3, 4, 5), last_trick: leads_at(18)}
    lessons = (follow, order, thirds, monte, keep_three, safe_ace, discard, last_trick)
    for place, lesson in enumerate(lessons):
        for nth in range(EACH):
            start = 900_000 + 10_000 * (EACH * place + nth)
            yield from islice(search(lesson, sources.get(lesson, first_replies), nth, start), 1)
