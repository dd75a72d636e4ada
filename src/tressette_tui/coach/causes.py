"""Compares two cards by what becomes of the thirds after each."""

from collections.abc import Mapping
from dataclasses import replace
from statistics import fmean

from tressette_tui.ai.knowledge import Knowledge
from tressette_tui.ai.network.forecast import stories
from tressette_tui.coach.appraisal import NEAR_TIE, Appraisal
from tressette_tui.coach.lines import Line, best_line, can_force_last_trick
from tressette_tui.coach.mechanisms import OUTCOME_ONLY, in_ending, while_drawing
from tressette_tui.coach.principles import principle_for
from tressette_tui.coach.reasons import ACCOUNTS, Account, Cause, Comparison, Odds, Prize, Why
from tressette_tui.engine import Card, View
from tressette_tui.engine.rules import WINNING_THIRDS

_LIKEWISE = 0.5  # a card may be named if it gains this share of what its suit's first card does
_MOST_NAMED, _WORTH_NAMING = 4, 0.1  # prizes, and thirds for each
_LEAST_GAP = 0.02  # between two odds, for them to read as different
_PRICE, _PRICE_SHARE = 0.25, 0.4  # a price is said from so many thirds, and this share of the gain

Fates = Mapping[Prize, float]


def compare(appraisal: Appraisal, worse: Card, account: Account | None = None) -> Comparison:
    """The best card against another, by the account that differs most unless one is given."""
    better = appraisal.best
    first, second = appraisal.forecasts[better], appraisal.forecasts[worse]
    plain = Comparison(
        better, worse, Why.TAKES_MORE, (first.thirds, second.thirds), (first.value, second.value)
    )
    if appraisal.exact:
        return _in_ending(appraisal.view, plain)
    if appraisal.is_as_good(worse):
        return replace(plain, why=Why.NEAR_TIE, cause=_own_fate(appraisal, worse))
    if appraisal.cost(worse) < NEAR_TIE or appraisal.is_surer(worse, better):
        return replace(plain, why=Why.SURER_WIN, cause=_own_fate(appraisal, worse))
    if not first.fates:
        return plain
    causes = _causes(first.fates, second.fates, account)
    if causes[0].thirds < NEAR_TIE and not appraisal.is_error(worse):
        return replace(plain, why=Why.NEAR_TIE)
    ways = [(cause, *while_drawing(appraisal, worse, cause)) for cause in causes]
    cause, why, cards = min(ways, key=lambda way: way[1] in OUTCOME_ONLY)
    price = _price(appraisal, worse, cause)
    return replace(
        plain,
        why=why,
        cause=cause,
        cards=cards,
        principle=principle_for(Knowledge(appraisal.view), better, worse),
        also=_also(first.fates, second.fates, cause, price) if price else (),
        price=price,
        gives_up_trick=second.takes_trick - first.takes_trick > 0.9,
    )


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


def _causes(better: Fates, worse: Fates, account: Account | None = None) -> list[Cause]:
    """One for each prize of the account that changes much, the greatest change first."""
    account = account or max(ACCOUNTS, key=lambda each: round(gain_in(each, better, worse), 6))
    odds = (Odds(prize, better[prize], worse[prize]) for prize in account.prizes)
    most, *rest = sorted(odds, key=lambda each: -each.gain)
    named = [most, *(each for each in rest if each.gain > _LIKEWISE * most.gain)]
    return [Cause(account, gain_in(account, better, worse), each) for each in named]


def _changes(better: Fates, worse: Fates) -> list[Odds]:
    """For every prize, from the greatest gain to the greatest loss."""
    prizes = (prize for account in ACCOUNTS for prize in account.prizes)
    odds = (Odds(prize, better[prize], worse[prize]) for prize in prizes)
    return sorted(odds, key=lambda each: -each.gain)


def _also(better: Fates, worse: Fates, cause: Cause, price: Odds) -> tuple[Prize, ...]:
    """Further gains, until those named clearly outweigh the price."""
    prizes, total = [], cause.odds.gain
    for odds in _changes(better, worse)[:_MOST_NAMED]:
        if odds != cause.odds and total < _PRICE - price.gain and odds.gain >= _WORTH_NAMING:
            prizes.append(odds.prize)
            total += odds.gain
    return tuple(prizes)


def _own_fate(appraisal: Appraisal, card: Card) -> Cause | None:
    """For an ace that is no error: what would become of it if it were kept."""
    kept, played = (appraisal.forecasts[each].fates for each in (appraisal.best, card))
    return (
        _causes(kept, played, Account("ace", card.suit))[0] if kept and card.rank == "A" else None
    )


def _price(appraisal: Appraisal, worse: Card, cause: Cause) -> Odds | None:
    first, second = appraisal.forecasts[appraisal.best], appraisal.forecasts[worse]
    # Whoever could score a card now asks first what will become of it.
    both_win = appraisal.view.led and first.takes_trick == 1 and worse.thirds
    if second.takes_trick > 0.9 and (worse.rank == "A" or both_win):
        return Odds(worse, first.fates[worse], second.fates[worse])
    dearest = _changes(first.fates, second.fates)[-1]
    return dearest if -dearest.gain >= max(_PRICE, _PRICE_SHARE * cause.odds.gain) else None


def _in_ending(view: View, plain: Comparison) -> Comparison:
    most, less = map(int, plain.thirds)
    if most == less:
        return replace(plain, why=Why.NO_DIFFERENCE)
    first = best_line(view, plain.better, most)
    second = best_line(view, plain.worse, less, like=first)
    cause = _causes(Line(view, first).fates(), Line(view, second).fates())[0]
    prize = cause.odds.prize
    why, cards = in_ending(Line(view, first), Line(view, second), prize)
    forced = prize is None and can_force_last_trick(view, plain.better)
    if why is Why.TAKES_MORE and forced:
        why = Why.LAST_TRICK
    elif why is Why.TAKES_MORE and less < WINNING_THIRDS <= most and not view.rules.whole_points:
        why = Why.WINS_DEAL
    lines = first, second
    return replace(plain, why=why, cause=cause, cards=cards, lines=lines, last_trick_forced=forced)
