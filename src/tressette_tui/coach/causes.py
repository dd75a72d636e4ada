"""Compares two cards: which prize the better one gains, and what on the table leads to that."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from statistics import fmean

from tressette_tui.ai.knowledge import Knowledge
from tressette_tui.ai.network.forecast import Forecast, stories
from tressette_tui.coach.appraisal import NEAR_TIE, Appraisal
from tressette_tui.coach.lines import Line, best_line
from tressette_tui.coach.reasons import ACCOUNTS, Account, Cause, Comparison, Odds, Prize, Why
from tressette_tui.engine import Card, View

_LIKEWISE = 0.5  # a card may be named if it gains this share of what its suit's first card does
_LEAST_GAP = 0.02  # between two odds, for them to read as different
_PRICE = 0.25  # thirds that are worth a sentence
_MOST_NAMED = 2  # higher cards, in a sentence
_LIKELY, _PROBABLE = 0.12, 0.6  # for a reply, and for taking a trick

Fates = Mapping[Prize, float]


def compare(appraisal: Appraisal, worse: Card, better: Card | None = None) -> Comparison:
    """`better` is the advised card, unless another is given."""
    better = better or appraisal.advised
    view, first, second = appraisal.view, appraisal.forecasts[better], appraisal.forecasts[worse]
    plain = Comparison(better, worse, Why.NEAR_TIE, first.thirds - second.thirds)
    if appraisal.exact and plain.cost <= 0:
        return replace(plain, why=Why.NO_DIFFERENCE)
    if appraisal.exact:
        most = best_line(view, better, int(first.thirds))
        less = best_line(view, worse, int(second.thirds), like=most)
        plain = replace(plain, lines=(most, less))
        first, second = _along(Line(view, most), first), _along(Line(view, less), second)
    elif appraisal.is_as_good(worse):
        return plain
    elif appraisal.cost(worse) < NEAR_TIE or appraisal.is_surer(worse, appraisal.best):
        return replace(plain, why=Why.SURER_WIN)
    causes, known = _causes(first.fates, second.fates), Knowledge(view)
    declaring = plain.cost - sum(gain_in(each, first.fates, second.fates) for each in ACCOUNTS)
    partners = known.partners(worse)
    if partners and better not in partners and declaring > causes[0].thirds:
        return replace(plain, why=Why.KEEPS_PAIR, cards=partners)
    ways = (
        (cause, why, cards)
        for cause in causes
        for why, cards in _ways(known, better, worse, first, second, cause.odds.prize)
    )
    cause, why, cards = next(ways, (causes[0], _outcome(view, causes[0].odds.prize), ()))
    losses = (Odds(prize, chance, second.fates[prize]) for prize, chance in first.fates.items())
    dearest = min(losses, key=lambda odds: odds.gain)
    price = dearest if -dearest.gain >= _PRICE else None
    return replace(plain, why=why, cause=cause, cards=cards, price=price)


def with_surer_odds(view: View, comparison: Comparison) -> Comparison:
    """Averages the cause's odds with a second estimate, from deals played to the monte's end.

    It takes about as long as a whole hint, so hints do without it.
    """
    cause = comparison.cause
    if not (cause and view.monte_count):
        return comparison
    prize, better, worse = cause.odds.prize, cause.odds.better, cause.odds.worse
    better = (better + fmean(each.chance for each in stories(view, comparison.better, prize))) / 2
    worse = (worse + fmean(each.chance for each in stories(view, comparison.worse, prize))) / 2
    if better - worse < _LEAST_GAP:
        return comparison
    return replace(comparison, cause=replace(cause, odds=Odds(prize, better, worse)))


def gain_in(account: Account, better: Fates, worse: Fates) -> float:
    return sum(Odds(prize, better[prize], worse[prize]).gain for prize in account.prizes)


def _along(line: Line, forecast: Forecast) -> Forecast:
    """An ending's forecast, filled in from its line of best play."""
    return forecast._replace(fates=line.fates(), replies={line.tricks[0].reply: 1.0})


def _causes(better: Fates, worse: Fates) -> list[Cause]:
    """One for each prize that changes much in the account that changes most, the greatest first."""
    account = max(ACCOUNTS, key=lambda each: round(gain_in(each, better, worse), 6))
    odds = (Odds(prize, better[prize], worse[prize]) for prize in account.prizes)
    most, *rest = sorted(odds, key=lambda each: -each.gain)
    named = [most, *(each for each in rest if each.gain > _LIKEWISE * most.gain)]
    return [Cause(account, gain_in(account, better, worse), each) for each in named]


def _outcome(view: View, prize: Prize) -> Why:
    if not view.monte_count:
        return Why.TAKES_MORE
    if prize is None:
        return Why.LAST_TRICK_ODDS
    return Why.SAVES_CARD if prize in view.hand else Why.WINS_CARD


def _ways(
    known: Knowledge, better: Card, worse: Card, first: Forecast, second: Forecast, prize: Prize
) -> Iterator[tuple[Why, tuple[Card, ...]]]:
    """Facts that lead to the prize and hold for one of the cards only, the most direct first."""
    view, led = known.view, known.view.led

    def threats(card: Card) -> tuple[Card, ...]:
        """The higher cards that the other player may hold."""
        return tuple(out for out in view.out if out.beats(card) and known.chance(out))

    def likelier(cards: tuple[Card, ...]) -> float:
        """How much more often the better card than the worse draws one of these in reply."""
        return sum(first.replies.get(card, 0) - second.replies.get(card, 0) for card in cards)

    if prize == better and better.rank not in "32" and first.takes_trick > _PROBABLE:
        yield Why.ACE_HOME if better.rank == "A" else Why.FIGURE_HOME, ()
    if led and prize == led and better.beats(led) and not worse.beats(led):
        yield Why.CATCHES_ACE if led.rank == "A" else Why.CATCHES_CARD, ()
    if led and prize == worse and not worse.beats(led):
        yield Why.GIVES_THIRDS, ()
    falls = prize == worse or (worse.rank == "A" and prize in threats(worse))
    if not led and falls and threats(worse):
        yield Why.ACE_EXPOSED if worse.rank == "A" else Why.CARD_EXPOSED, threats(worse)
    if not led and prize and prize.beats(worse) and likelier((prize,)) <= -_LIKELY:
        yield Why.LETS_HOME, ()
    if not led and prize and prize in view.hand and prize.beats(better):
        above = threats(prize)
        if above == threats(better) and len(above) <= _MOST_NAMED and likelier(above) >= _LIKELY:
            yield Why.DRIVES_OUT, above
    catches = bool(prize and prize in view.out and worse.beats(prize) and not better.beats(prize))
    if prize and catches and prize.rank == "A":
        yield Why.KEEPS_CATCHER, ()
    top, *guards = (card for card in view.hand if card.suit is worse.suit)
    # With more low cards than threats, one less leaves the top card as well guarded.
    thin = worse in guards and len(guards) <= len(threats(top)) and better.suit is not top.suit
    saved = prize == top if view.monte_count else first.fates[top] > second.fates[top]
    if thin and saved:
        yield Why.KEEPS_GUARD, (top, *threats(top))
    if first.takes_trick == 1 and second.takes_trick < 1 - _PROBABLE:
        yield Why.KEEPS_LEAD, ()
    stays_best = worse == top and not any(out.beats(top) for out in view.out)
    if stays_best and prize != worse and (prize is None or prize.suit is worse.suit):
        yield Why.KEEPS_WINNER, ()
    if catches and worse == top:
        yield Why.KEEPS_CATCHER, ()
