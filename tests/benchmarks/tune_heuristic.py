"""Tunes the heuristic's weights, and writes them to its weights module.

    python -m tests.benchmarks.tune_heuristic [--steps N] [--seed N] [--resume]

The heuristic plays each deck several times, now and then trying a card that it rates a little
lower. The weights move toward the cards of the better tries (a policy gradient). The firm rules
hold throughout. Decks are shuffled here, so none is one of the arena's.
"""

import argparse
import random
from pathlib import Path

import numpy as np

from tressette_tui.ai import heuristic, heuristic_weights, simple
from tressette_tui.ai.knowledge import Knowledge
from tressette_tui.engine import DECK, STANDARD, TRADITIONAL, Deal

TABLES = {"lead": heuristic_weights.LEAD_WEIGHTS, "reply": heuristic_weights.REPLY_WEIGHTS}
WEIGHTS = {
    (kind, late): {name: pair[late] for name, pair in table.items()}
    for kind, table in TABLES.items()
    for late in (False, True)
}
DECKS_A_STEP, TRIES = 16, 6
HEADER = f'"""{heuristic_weights.__doc__}"""\n'


def explore(view, rng, slope):
    """A card drawn by its score. Adds to `slope` the change that would make it likelier."""
    if len(view.legal) == 1:
        return view.legal[0]
    situation = "reply" if view.led else "lead", not view.monte_count
    options = heuristic.options(Knowledge(view))
    weights = WEIGHTS[situation]
    terms = np.array([[option[name] for name in weights] for option in options.values()], float)
    scores = terms @ list(weights.values())
    odds = np.exp(scores - scores.max())
    (pick,) = rng.choices(range(len(options)), odds.tolist())
    slope[situation] += terms[pick] - odds @ terms / odds.sum()
    return list(options)[pick]


def zeros():
    return {situation: np.zeros(len(weights)) for situation, weights in WEIGHTS.items()}


def attempt(deal, seat, other, rng):
    """Plays the deal, exploring. Gives the thirds taken and the slope."""
    slope = zeros()
    while not deal.finished:
        view = deal.view(deal.turn)
        if deal.turn == seat:
            deal = deal.play(explore(view, rng, slope))
        else:
            deal = deal.play(other(view).card)
    return deal.thirds[seat], slope


def gradient(rng):
    total, taken = zeros(), []
    for _ in range(DECKS_A_STEP):
        deal = Deal(tuple(rng.sample(DECK, 40)), rng.choice((STANDARD, STANDARD, TRADITIONAL)))
        seat, other = rng.randrange(2), rng.choice((simple.greedy, simple.greedy, heuristic.choose))
        tries = [attempt(deal, seat, other, rng) for _ in range(TRIES)]
        mean = np.mean([thirds for thirds, _ in tries])
        taken.append(mean)
        for thirds, slope in tries:
            for situation in total:
                total[situation] += (thirds - mean) * slope[situation]
    return total, np.mean(taken)


def tune(steps, rng):
    """Adam, with a step that shrinks to nothing."""
    speed, size, taken = zeros(), zeros(), []
    for step in range(1, steps + 1):
        slopes, thirds = gradient(rng)
        for situation, slope in slopes.items():
            speed[situation] += 0.2 * (slope - speed[situation])
            size[situation] += max(0.03, 1 / step) * (slope**2 - size[situation])
            change = 0.25 * (1 - step / steps) * speed[situation] / np.sqrt(size[situation] + 1e-9)
            for name, amount in zip(WEIGHTS[situation], change, strict=True):
                WEIGHTS[situation][name] += float(amount)
        publish()
        taken.append(thirds)
        if step % 25 == 0:
            print(f"step {step}: {np.mean(taken[-25:]):.2f} thirds a deal", flush=True)


def publish():
    """Hands the weights to the heuristic, which is one of the opponents here."""
    for kind, table in TABLES.items():
        table.update({n: (WEIGHTS[kind, False][n], WEIGHTS[kind, True][n]) for n in table})


def source():
    text = HEADER
    for kind, table in TABLES.items():
        rounded = {name: tuple(round(w, 1) + 0.0 for w in pair) for name, pair in table.items()}
        rows = "".join(f'    "{name}": {pair},\n' for name, pair in rounded.items())
        text += f"\n{kind.upper()}_WEIGHTS = {{\n{rows}}}\n"
    return text


def main():
    parser = argparse.ArgumentParser(description="Tune the heuristic's weights.")
    parser.add_argument("--steps", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", action="store_true", help="start from the present weights")
    args = parser.parse_args()
    if not args.resume:
        for situation, weights in WEIGHTS.items():
            WEIGHTS[situation] = dict.fromkeys(sorted(weights), 0.0)
    publish()
    tune(args.steps, random.Random(args.seed))
    Path(heuristic_weights.__file__).write_text(source(), encoding="utf-8")


if __name__ == "__main__":
    main()
