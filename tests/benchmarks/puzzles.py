"""Finds the puzzles and the lessons' positions: python -m tests.benchmarks.puzzles COMMAND

find FOLDER  writes both files in `learning/`, from the deals of `tests.benchmarks.graded_deals`
bots         how often the weaker bots solve each difficulty

All of it is seeded. It needs a C compiler.
"""

import pickle
import random
import sys
from collections import Counter
from itertools import count
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from tests.benchmarks import basics
from tests.benchmarks.graded_deals import SIZES, load, use_compiled_solver
from tressette_tui import ai, learning
from tressette_tui.ai import sparring
from tressette_tui.ai.network.batch import DealBatch
from tressette_tui.ai.network.lookahead import imagine, play_on, shuffled_montes
from tressette_tui.ai.network.masks import NUMBER
from tressette_tui.ai.network.networks import shipped
from tressette_tui.coach.appraisal import appraise
from tressette_tui.coach.causes import compare
from tressette_tui.coach.reasons import Why
from tressette_tui.engine import Deal
from tressette_tui.learning.course import TACTICS
from tressette_tui.learning.exercises import defence, exercise_from, goal, lines_of
from tressette_tui.learning.practice import DIFFICULTIES
from tressette_tui.learning.topics import topic_of
from tressette_tui.training.solver import exact_outcomes

# isort: split
import numpy as np  # after the package that holds it to one thread

WITH_MONTE, ENDINGS = (300, 100), (800, 200)  # how many in all, and of one topic at most
EQUAL, WRONG = 0.2, 0.55  # thirds: no card of a puzzle may cost anything in between
WORLDS, CONFIRMED = 192, 0.2  # play-outs of each card, and the thirds by which they must agree
PUPIL = sparring.care_for(6)  # how often this opponent solves a puzzle is its ease
IN_A_LESSON = 3
FOLDER = Path(learning.__file__).parent
HEADING = "# Written by tests.benchmarks.puzzles: topic, difficulty, deal, plays, answers, rival\n"


class Found(NamedTuple):
    topic: str
    number: int
    deal: Deal
    answers: list
    rival: str
    cost: float  # of the rival
    ease: float = 0

    def line(self, difficulty=0):
        cards = ("".join(cards) or "-" for cards in (self.deal.plays, self.answers))
        return " ".join(map(str, (self.topic, difficulty, self.number, *cards, self.rival)))


def with_clear_answer(number, deal, appraisal):
    view, cost = appraisal.view, appraisal.cost
    answers = [card for card in view.legal if cost(card) < EQUAL]
    wrong = [card for card in view.legal if cost(card) >= WRONG and appraisal.is_error(card)]
    if len(answers) + len(wrong) < len(view.legal) or len(answers) > len(wrong):
        return None
    usual = [ai.opponent(name)(view).card for name in ("heuristic", "beginner")]
    rival = min(wrong, key=lambda c: (c not in usual, not sparring.tempts(view, c), cost(c)))
    topic = topic_of(view, compare(appraisal, rival))
    return topic and Found(topic.value, number, deal, answers, rival, cost(rival))


def confirmed(found):
    """Whether every answer beats every other card in play-outs, which do not use the critic."""
    view = found.deal.view(found.deal.turn)
    rng, seen = np.random.default_rng(found.number), DealBatch.seen(view)
    worlds = imagine(seen, view.seat, shipped().rate(seen)[1], WORLDS, rng)
    montes, thirds = shuffled_montes(worlds, rng), {True: [], False: []}
    cards = [card for card in view.legal if seen.choices()[0, NUMBER[card]]]
    for card in sorted(cards, key=lambda card: (card not in found.answers, card != found.rival)):
        batch = worlds.take(np.arange(WORLDS))
        play_on(shipped(), batch, np.full(WORLDS, NUMBER[card]), montes)
        lead = exact_outcomes(batch, np.zeros(WORLDS))[:, 1].mean() * (1 - 2 * view.seat)
        thirds[card in found.answers].append(1.5 * lead)
        if thirds[False] and min(thirds[True]) - max(thirds[False]) < CONFIRMED:
            return False
    return True


def ease(found):
    """The pupil's chance of a right card at every turn, over a few of the right lines."""
    rng, chances = random.Random(found.number), []
    for _ in range(1 if found.deal.monte_count else 3):
        deal, chance = found.deal, 1.0
        while not deal.finished:
            view = deal.view(deal.turn)
            if deal.turn != found.deal.turn:
                deal = deal.play(defence(view))
                continue
            costs = sparring.costs(view)
            odds = sparring.odds(view, costs, PUPIL)
            if view.monte_count:
                return sum(odds.get(card, 0) for card in found.answers)
            chance *= sum(odds[card] for card in odds if not costs[card])
            deal = deal.play(rng.choice([card for card in costs if not costs[card]]))
        chances.append(chance)
    return mean(chances)


def while_drawing(folder):
    """The dearest errors first, and one of each kind from a deal."""
    found = {}
    for graded in (each for name in SIZES if name != "expert" for each in load(folder, name)):
        for appraisal, _card in graded.choices:
            before = graded.deal.rewound(len(appraisal.view.plays))
            if each := not appraisal.exact and with_clear_answer(graded.number, before, appraisal):
                found.setdefault((each.number, each.topic), each)
    return sorted(found.values(), key=lambda each: (-each.cost, each.number))


def endings():
    """One from a deal at most, with three to seven cards in hand."""
    for number in count(800_000):
        deal = Deal.numbered(number)
        while len(deal.plays) < 35:
            deal = deal.play(ai.opponent("heuristic")(deal.view(deal.turn)).card)
        for plays in random.Random(number).sample(range(26, 36), 10):
            before = deal.rewound(plays)
            view = before.view(before.turn)
            each = len(view.legal) > 1 and with_clear_answer(number, before, appraise(view))
            if each and goal(view) - view.thirds[view.seat] >= 3:
                yield each
                break


def collect(candidates, size, most_of_a_topic):
    kept, topics, refused = [], Counter(), 0
    for found in candidates:
        if topics[found.topic] >= most_of_a_topic:
            continue
        if found.deal.monte_count and not confirmed(found):
            refused += 1
            continue
        kept.append(found._replace(ease=ease(found)))
        topics[found.topic] += 1
        if len(kept) == size:
            break
    print(f"{len(kept)} kept, {refused} not confirmed: {dict(topics)}", flush=True)
    return kept


def plainness(found):
    """How many marks it has of the very case that its lesson's words describe."""
    view, rival = found.deal.view(found.deal.turn), found.rival
    answer, same_suit = found.answers[0], found.answers[0].suit == rival.suit
    why = None if view.monte_count else compare(appraise(view), rival).why
    marks = {
        "bring-home": (view.led, answer.rank in "AKQJ", same_suit),
        "lead-high": (not rival.thirds, answer.rank in "KQJ", all(c.thirds for c in found.answers)),
        "guard": ("A" + rival.suit in view.hand, not rival.thirds, not same_suit),
        "long-suit": (why is Why.RUNS_SUIT or why is Why.KEEPS_LENGTH, not answer.thirds),
        "counting": (not view.led, why in (Why.DRIVES_OUT, Why.ACE_EXPOSED, Why.PASSES_LEAD)),
        "last-fight": (why in (Why.KEEPS_WINNER, Why.PASSES_LEAD), answer.rank != "A"),
    }
    return sum(map(bool, marks.get(found.topic, ())))


def for_lesson(topic, found):
    """Plain cases that differ: a dear error, with few tricks to remember or few left to count."""

    def burden(each):
        view = each.deal.view(each.deal.turn)
        return len(view.tricks) / 3 if view.monte_count else len(view.hand)

    cases, unlike = [each for each in found if each.topic == topic], {}
    for each in sorted(cases, key=lambda e: (-plainness(e), burden(e) - min(e.cost, 2))):
        unlike.setdefault((each.answers[0].rank, each.rival.thirds), each)
    return sorted([*unlike.values()][:IN_A_LESSON], key=lambda each: -each.ease)


def write(kinds):
    taught = [each for topic in TACTICS for each in for_lesson(topic, [*kinds[0], *kinds[1]])]
    lessons = [Found(*position, cost=0) for position in basics.positions()] + taught
    (FOLDER / "lessons.txt").write_text(HEADING + "".join(f"{each.line()}\n" for each in lessons))
    lines = []
    for kind in kinds:
        ranked = sorted((each for each in kind if each not in taught), key=lambda e: -e.ease)
        lines += [
            f"{each.line(DIFFICULTIES[len(DIFFICULTIES) * rank // len(ranked)])}\n"
            for rank, each in enumerate(ranked)
        ]
    (FOLDER / "puzzles.txt").write_text(HEADING + "".join(sorted(lines)))


def as_coached(found):
    """None unless today's coach accepts just its answers: the folder may be an earlier coach's."""
    appraisal = appraise(view := found.deal.view(found.deal.turn))
    if [card for card in view.legal if not appraisal.is_error(card)] != found.answers:
        return None
    topic = topic_of(view, compare(appraisal, found.rival))
    return topic and found._replace(topic=topic.value)


def find(folder):
    """What is found is kept in the folder too, since the play-outs are slow."""
    kinds = []
    for name, search in (
        ("monte", lambda: collect(while_drawing(folder), *WITH_MONTE)),
        ("endings", lambda: collect(endings(), *ENDINGS)),
    ):
        if not (path := Path(folder) / f"{name}.found").exists():
            path.write_bytes(pickle.dumps([*map(tuple, search())]))
        kinds.append([Found(*each) for each in pickle.loads(path.read_bytes())])
    write([[*filter(None, map(as_coached, kinds[0]))], kinds[1]])


def solves(name, puzzle):
    deal, seat, player = puzzle.deal, puzzle.deal.turn, ai.opponent(name)
    if not puzzle.is_ending:
        card = player(puzzle.view).card
        return (
            card in puzzle.answers if puzzle.answers else not appraise(puzzle.view).is_error(card)
        )
    while not deal.finished:
        view = deal.view(deal.turn)
        deal = deal.play(player(view).card if deal.turn == seat else defence(view))
    return deal.thirds[seat] == goal(puzzle.view)


def bots():
    puzzles = [*map(exercise_from, lines_of("puzzles.txt"))]
    print(len(puzzles), "puzzles, of which", sum(each.is_ending for each in puzzles), "endings")
    for name in ("random", "beginner", "heuristic"):
        shares = (
            mean(solves(name, each) for each in puzzles if each.difficulty == difficulty)
            for difficulty in DIFFICULTIES
        )
        print(f"{name:10}", *(f"{share:.0%}" for share in shares), flush=True)


if __name__ == "__main__":
    use_compiled_solver()
    {"find": find, "bots": bots}[sys.argv[1]](*sys.argv[2:])
