"""The best card, why it is better than the errors, and why not the card that tempts a learner."""

from dataclasses import dataclass
from itertools import combinations

from tressette_tui.ai.knowledge import Knowledge
from tressette_tui.coach.appraisal import NEAR_TIE, Appraisal, appraise
from tressette_tui.coach.causes import compare, gain_in
from tressette_tui.coach.reasons import ACCOUNTS, Comparison, Why
from tressette_tui.engine import Card, View

_MOST_REASONS = 3
_APART = 0.05  # in the chance of a prize: half a step of "so many times in 10"
_LEAST_SHARE = 0.4  # a cause must be at least this share of the greatest between its two cards
# These say something that only the best card does.
_OF_ONE_CARD = {Why.ACE_HOME, Why.FIGURE_HOME, Why.LEAD_NOW}
# These say what a lead does in its own suit.
_OF_ONE_SUIT = {Why.DRAWS_OUT, Why.DRIVES_OUT, Why.WEARS_DOWN}


@dataclass(frozen=True)
class Hint:
    view: View
    card: Card
    as_good: tuple[Card, ...]  # the other cards that tie with it, or nearly
    reasons: tuple[Comparison, ...]  # against the tempting card first, if there is one
    matters: bool  # whether any card is an error
    thirds: float  # in the whole deal: expected, or in the ending certain


def hint(view: View) -> Hint:
    """For the player whose turn it is."""
    appraisal = appraise(view)
    best, *others = appraisal.forecasts
    tempting = _tempting(view, best, others)
    as_good = sorted(filter(appraisal.is_as_good, others), key=lambda card: card != tempting)
    worse = [card for card in others if card not in as_good]
    # A tie needs no reason, but whoever holds an ace wants to hear how safe it is.
    why_not = tempting in worse or (tempting and tempting.rank == "A" and not appraisal.exact)
    reasons = [compare(appraisal, tempting)] if tempting and why_not else []
    errors = [card for card in worse if appraisal.is_error(card)]
    if appraisal.forecasts[best].fates:  # an ending has none
        reasons = _most_telling(appraisal, reasons, errors)
    if worse and all(reason.worse in as_good for reason in reasons):
        reasons.append(compare(appraisal, errors[0] if errors else worse[-1]))
    return Hint(
        view, best, tuple(as_good), tuple(reasons), bool(errors), appraisal.forecasts[best].thirds
    )


def _tempting(view: View, best: Card, others: list[Card]) -> Card | None:
    """What a learner would play: an ace that may win, or else the card that takes the trick."""
    led = view.led
    if not led:
        known = Knowledge(view)
        aces = [card for card in others if card.rank == "A"]
        return min(aces, key=known.chance_beaten, default=None)
    winners = [card for card in others if card.beats(led)]
    if best.beats(led):
        winners = [card for card in winners if card.rank == "A"]
    return min(winners, key=lambda card: (card.rank != "A", card.strength), default=None)


def unanswered(appraisal: Appraisal, reasons: list[Comparison], errors: list[Card]) -> list[Card]:
    """The errors that none of these reasons tells apart from the best card."""

    def also_true(reason: Comparison, card: Card) -> bool:
        if reason.why in (Why.NEAR_TIE, Why.SURER_WIN):
            return True
        if card == reason.worse or reason.why in _OF_ONE_CARD:
            return False
        if reason.why in _OF_ONE_SUIT and card.suit != reason.better.suit:
            return False
        odds = reason.cause.odds if reason.cause else None
        return not odds or appraisal.forecasts[card].fates[odds.prize] > odds.better - _APART

    return [card for card in errors if all(also_true(reason, card) for reason in reasons)]


def _most_telling(
    appraisal: Appraisal, given: list[Comparison], errors: list[Card]
) -> list[Comparison]:
    """Up to three reasons, with those given, that leave the fewest errors unanswered.

    One reason often tells the best card from some errors only. Of equally telling reasons, it
    takes the fewest, against the best of the errors.
    """
    options = []
    for card in errors:
        fates = appraisal.forecasts[appraisal.best].fates, appraisal.forecasts[card].fates
        gains = {account: gain_in(account, *fates) for account in ACCOUNTS}
        most = max(gains.values())
        least = min(most, max(NEAR_TIE, _LEAST_SHARE * most))
        plain = [each for each in gains if gains[each] >= least]
        options += [
            compare(appraisal, card, each) for each in sorted(plain, key=lambda a: -gains[a])
        ]
    answers = [set(errors) - set(unanswered(appraisal, [option], errors)) for option in options]
    left = set(unanswered(appraisal, given, errors))
    sizes = range(_MOST_REASONS - len(given) + 1)
    choices = (rows for size in sizes for rows in combinations(range(len(options)), size))
    chosen = min(choices, key=lambda rows: len(left.difference(*(answers[row] for row in rows))))
    return given + [options[row] for row in chosen]
