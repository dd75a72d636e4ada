"""Finds the puzzles and the lessons' positions: python -m tests.benchmarks.puzzles COMMAND

find FOLDER  rewrites both files in `learning/`. It keeps the lines that the book and the coach
             still agree with, and looks for more in the deals of `tests.benchmarks.graded_deals`.
bots         how often the weaker bots solve each difficulty

Run `find` after a maxim has changed. All of it is seeded, and it needs a C compiler.
"""

import random
import sys
from collections import Counter
from contextlib import suppress
from itertools import count, product
from pathlib import Path
from statistics import mean

from tests.benchmarks import basics
from tests.benchmarks.graded_deals import OPPONENTS, load, use_compiled_solver
from tressette_tui import ai, learning
from tressette_tui.ai import sparring
from tressette_tui.ai.book import IDS, MAXIMS, Facts, read
from tressette_tui.ai.knowledge import Knowledge
from tressette_tui.coach.appraisal import ERROR, appraise
from tressette_tui.coach.review import grade
from tressette_tui.engine import Deal, IllegalCard
from tressette_tui.learning.course import LESSONS, RULES
from tressette_tui.learning.exercises import Exercise, Puzzle, goal, puzzles_in
from tressette_tui.learning.practice import DIFFICULTIES
from tressette_tui.learning.topics import ENDING, topic_of

SINGLES, PAIRS, ENDINGS = 14, 8, 750  # of each maxim at least, and of endings in all
TRIES = 40  # positions in which to look for a maxim's pairs
EQUAL, WRONG = 0.2, 0.5  # thirds: what the book's cards cost at most, and the tempting one at least
PUPIL = sparring.care_for(6)  # how often this opponent solves a puzzle is its ease
FOLDER = Path(learning.__file__).parent
HEADING = f"# Written by tests.benchmarks.puzzles: {', '.join(Puzzle._fields)}\n"


def puzzle_of(topic, number, plays, answers):
    return Puzzle(topic, "0", str(number), "".join(plays) or "-", "".join(answers))


def right_cards(view):
    return [card for card in view.legal if not appraise(view).is_error(card)]


def shows(maxim, view, answers):
    """Whether the book's cards are right, and nearly all that break this maxim are wrong."""
    reading = read(view)
    breakers = {card for card, broken in reading.broken.items() if broken == maxim}
    few = len(answers) <= len(view.legal) / 2 or len(view.legal) == 3
    return few and 3 * len(breakers & {*answers}) < len(breakers) and {*reading.cards} <= {*answers}


def clear_maxims(view, costs=None):
    """Those that the position shows, with a wide gap in these costs or else the coach's."""
    costs = costs or {card: appraise(view).cost(card) for card in view.legal}
    reading, answers = read(view), [card for card in costs if costs[card] < ERROR]
    if max(costs.get(card, 0) for card in reading.cards) >= EQUAL:
        return []
    dear = {maxim for card, maxim in reading.broken.items() if costs.get(card, 0) >= WRONG}
    return [maxim for maxim in reading.applied if maxim in dear and shows(maxim, view, answers)]


def second_of_pair(puzzle):
    """The puzzle as a pair, if one other card makes a wrong card right and the right ones wrong."""
    (first,) = puzzle.exercises()
    view, reading, found = first.view, read(first.view), []
    discard = view.plays[-1:] if not view.led and view.plays else ()
    for old, new in product((*view.hand, *view.plays), view.out):
        if old == reading.cards[0] or (old.suit is not new.suit and old not in discard):
            continue
        with suppress(IllegalCard):
            other = first.with_cards({old: new, new: old}).view
            if other.seat != view.seat or {*other.hand} - {new} != {*view.hand} - {old}:
                continue
            changed = read(other)
            turns_on = changed.broken.get(reading.cards[0]), reading.broken.get(changed.cards[0])
            if all(turns_on) and puzzle.topic in turns_on:
                rough = sparring.costs(other)
                gap = min(rough.get(card, WRONG) for card in first.answers)
                if gap >= EQUAL and all(rough.get(card, 0) < EQUAL for card in changed.cards):
                    found.append((gap, old + new, other))
    for _gap, change, other in sorted(found, key=lambda each: -each[0])[:2]:
        answers, cost = right_cards(other), appraise(other).cost
        if all(cost(c) < EQUAL for c in read(other).cards) and not {*answers} & {*first.answers}:
            return puzzle._replace(change=change, changed_answers="".join(answers))
    return None


def still_holds(puzzle):
    """With the topic that today's book gives it. None if the book or the coach disagrees."""
    first, *second = puzzle.exercises()
    if not puzzle.has_monte:
        return puzzle
    for each in (first, *second):
        if not {*read(each.view).cards} <= {*each.answers} == {*right_cards(each.view)}:
            return None
    shown = [maxim for maxim in IDS if shows(maxim, first.view, first.answers)]
    if puzzle.topic in shown:
        return puzzle
    return puzzle._replace(topic=shown[-1]) if shown and not second else None


def more_for_maxims(folder, puzzles):
    """Adds to `puzzles`, which are by name, until each maxim has its pairs and its singles."""
    have = Counter((puzzle.topic, bool(puzzle.change)) for puzzle in puzzles.values())
    tries, decks = Counter(), {(each.topic, each.number) for each in puzzles.values()}
    pools = (load(folder, *pair) for pair in product(("beginner", "heuristic"), OPPONENTS))
    for deal in (deal for deals in zip(*pools, strict=False) for deal in deals):
        for view, _card, costs in (each for each in deal.choices() if each[0].monte_count):
            for maxim in clear_maxims(view, costs):
                answers = [card for card in costs if costs[card] < ERROR]
                puzzle = puzzle_of(maxim, deal.number, view.plays, answers)
                if puzzle.name in puzzles or (maxim, puzzle.number) in decks:
                    continue
                pair = None
                if have[maxim, True] < PAIRS and tries[maxim] < TRIES:
                    tries[maxim] += 1
                    pair = second_of_pair(puzzle)
                wanted = pair or have[maxim, False] < SINGLES
                if wanted and answers == right_cards(view) and maxim in clear_maxims(view):
                    puzzles[puzzle.name] = pair or puzzle
                    have[maxim, bool(pair)] += 1
                    decks.add((maxim, puzzle.number))
    print(*(f"{m}: {have[m, True]} pairs, {have[m, False]} singles" for m in IDS), sep="\n")


def endings():
    """One from a deal at most, with three to seven cards in hand."""
    for number in count(800_000):
        deal = Deal.numbered(number)
        while len(deal.plays) < 35:
            deal = deal.play(ai.opponent("heuristic")(deal.view(deal.turn)).card)
        for place in random.Random(number).sample(range(26, 36), 10):
            view = (before := deal.rewound(place)).view(before.turn)
            answers = right_cards(view)
            if len(answers) <= len(view.legal) / 2 and goal(view) - view.thirds[view.seat] >= 3:
                tempting = min(
                    {*view.legal} - {*answers}, key=lambda c: (appraise(view).cost(c), c)
                )
                yield puzzle_of(topic_of(grade(view, tempting)), number, view.plays, answers)
                break


def ease(puzzle):
    """The pupil's chance of a right card at every turn, over a few of the right lines."""
    rng, chances, first = random.Random(puzzle.number), [], puzzle.exercises()[0]
    for _ in range(3):
        deal, chance = first.deal, 1.0
        while not deal.finished:
            view = deal.view(deal.turn)
            if deal.turn != first.deal.turn:
                deal = deal.play(ai.opponent("expert")(view).card)
                continue
            costs = sparring.costs(view)
            odds = sparring.odds(view, costs, PUPIL)
            if view.monte_count:
                return sum(odds.get(card, 0) for card in first.answers)
            chance *= sum(odds[card] for card in odds if not costs[card])
            deal = deal.play(rng.choice([card for card in costs if not costs[card]]))
        chances.append(chance)
    return mean(chances)


def burden(puzzle):
    """How hard it is for a learner who knows only its maxim, and did not see the earlier tricks."""
    first = puzzle.exercises()[0]
    if first.is_ending:
        return abs(len(first.view.hand) - 3) - ease(puzzle)
    test, known = MAXIMS[IDS.index(puzzle.topic)].test, Knowledge(first.view)
    marks = {card: test(Facts(known, card)) for card in first.view.legal}
    misled = mean(card not in first.answers for card in marks if marks[card] == max(marks.values()))
    blurred = any(read(first.view).broken.get(card) == puzzle.topic for card in first.answers)
    return 20 * (misled + blurred) + len(first.view.tricks)


def for_lesson(topic, puzzles):
    """A plain case and then a pair, or else three plain cases."""
    cases = sorted((puzzle for puzzle in puzzles if puzzle.topic == topic), key=burden)
    pair = [puzzle for puzzle in cases if puzzle.change][:1]
    return [puzzle for puzzle in cases if not puzzle.change][: 3 - 2 * len(pair)] + pair


def write(file, puzzles):
    lines = (" ".join(puzzle).strip() + "\n" for puzzle in puzzles)
    (FOLDER / file).write_text(HEADING + "".join(lines))


def find(folder):
    lessons = puzzles_in("lessons.txt")
    taught = [puzzle for puzzle in lessons if puzzle.topic in (*RULES, *ENDING)]
    known = [*puzzles_in("puzzles.txt"), *(each for each in lessons if each not in taught)]
    puzzles = {puzzle.name: puzzle for puzzle in map(still_holds, known) if puzzle}
    more_for_maxims(folder, puzzles)
    new_endings = (each for each in endings() if each.name not in {p.name for p in taught})
    while sum(not puzzle.has_monte for puzzle in puzzles.values()) < ENDINGS:
        puzzles.setdefault((puzzle := next(new_endings)).name, puzzle)
    for lesson in (lesson for lesson in LESSONS if lesson not in {p.topic for p in taught}):
        if lesson in RULES:
            taught += [puzzle_of(lesson, *found) for found in basics.positions(lesson)]
        else:
            taught += [puzzles.pop(each.name) for each in for_lesson(lesson, puzzles.values())]
    taught.sort(key=lambda puzzle: LESSONS.index(puzzle.topic))
    write("lessons.txt", (puzzle._replace(difficulty="0") for puzzle in taught))
    rated = []
    for marks in ((True, True), (True, False), (False, False)):
        kind = [each for each in puzzles.values() if (each.has_monte, bool(each.change)) == marks]
        if any(puzzle.difficulty == "0" for puzzle in kind):
            kind = [
                puzzle._replace(difficulty=str(DIFFICULTIES[len(DIFFICULTIES) * rank // len(kind)]))
                for rank, puzzle in enumerate(sorted(kind, key=ease, reverse=True))
            ]
        rated += kind
    write("puzzles.txt", sorted(rated))


def solves(name, exercise: Exercise):
    deal, seat, player = exercise.deal, exercise.deal.turn, ai.opponent(name)
    if not exercise.is_ending:
        return player(exercise.view).card in (exercise.answers or right_cards(exercise.view))
    while not deal.finished:
        view = deal.view(deal.turn)
        deal = deal.play((player if deal.turn == seat else ai.opponent("expert"))(view).card)
    return deal.thirds[seat] == goal(exercise.view)


def bots():
    puzzles = puzzles_in("puzzles.txt")
    pairs, singles = (sum(p.has_monte and bool(p.change) == b for p in puzzles) for b in (1, 0))
    print(f"{pairs} pairs, {singles} single cards and {len(puzzles) - pairs - singles} endings")
    for name in ("random", "beginner", "heuristic"):
        shares = (
            mean(solves(name, p.exercises()[0]) for p in puzzles if p.difficulty == str(difficulty))
            for difficulty in DIFFICULTIES
        )
        print(f"{name:10}", *(f"{share:.0%}" for share in shares), flush=True)


if __name__ == "__main__":
    use_compiled_solver()
    {"find": find, "bots": bots}[sys.argv[1]](*sys.argv[2:])
