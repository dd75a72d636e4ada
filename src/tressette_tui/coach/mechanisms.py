"""How a choice between two cards reaches the prize that it changes.

The prize is found first, by measure. A mechanism is a fact of the position that leads to that
prize and that holds for one of the two cards only.
"""

from collections.abc import Iterator
from itertools import takewhile

from tressette_tui.ai.knowledge import Knowledge
from tressette_tui.coach.appraisal import Appraisal
from tressette_tui.coach.lines import Line
from tressette_tui.coach.principles import threats
from tressette_tui.coach.reasons import Cause, Prize, Why
from tressette_tui.engine import Card, View
from tressette_tui.engine.rules import TRICKS

Mechanism = tuple[Why, tuple[Card, ...]]  # with the other cards that its sentence names

OUTCOME_ONLY = (Why.SAVES_CARD, Why.WINS_CARD, Why.LAST_TRICK_ODDS)
_LIKELY = 0.12  # a reply that is at least this likely is worth a sentence
_PROBABLE = 0.6
_LONG = 3  # cards


def while_drawing(appraisal: Appraisal, worse: Card, cause: Cause) -> Mechanism:
    """The most direct mechanism that applies, or else a code for the outcome alone."""
    known, prize = Knowledge(appraisal.view), cause.odds.prize
    now = _in_this_trick(appraisal, known, worse, prize) if prize else iter(())
    found = next(now, None) or next(_later(known, appraisal.best, worse, prize), None)
    if found:
        return found
    if prize is None:
        return Why.LAST_TRICK_ODDS, ()
    return Why.SAVES_CARD if prize in known.view.hand else Why.WINS_CARD, ()


def _in_this_trick(
    appraisal: Appraisal, known: Knowledge, worse: Card, prize: Card
) -> Iterator[Mechanism]:
    view, better = appraisal.view, appraisal.best
    if led := view.led:
        if prize == worse and not worse.beats(led):
            yield Why.GIVES_THIRDS, ()
        if prize == better and better.beats(led):
            yield Why.ACE_HOME if better.rank == "A" else Why.FIGURE_HOME, ()
        if prize == led and better.beats(led) and not worse.beats(led):
            yield Why.CATCHES_ACE if led.rank == "A" else Why.CATCHES_CARD, ()
        return

    def chance(lead: Card, *replies: Card) -> float:
        return sum(appraisal.forecasts[lead].replies.get(reply, 0) for reply in replies)

    if prize == worse and threats(known, worse):
        yield Why.ACE_EXPOSED if worse.rank == "A" else Why.CARD_EXPOSED, threats(known, worse)
    loses_lead = appraisal.forecasts[worse].takes_trick < 1 - _PROBABLE
    if not threats(known, better) and loses_lead and prize in view.hand and _is_top(view, prize):
        yield Why.KEEPS_LEAD, ()
    if prize == better and not threats(known, better):
        yield Why.LEAD_NOW, ()
    likely = appraisal.forecasts[better].takes_trick > _PROBABLE and worse.suit != better.suit
    if prize == better and likely and not set(threats(known, better)) & set(known.held):
        yield Why.LEAD_NOW, threats(known, better)
    if (
        prize.beats(worse)
        and chance(worse, prize) - chance(better, prize) * prize.beats(better) >= _LIKELY
    ):
        yield Why.LETS_HOME, ()
    if better.beats(prize) and not worse.beats(prize) and chance(better, prize) >= _LIKELY:
        yield Why.DRAWS_OUT, ()
    if prize in view.hand and prize.beats(better):
        beaters = threats(known, prize)
        likelier = chance(better, *beaters) - chance(worse, *beaters)
        if beaters == threats(known, better) and likelier >= _LIKELY:
            yield Why.DRIVES_OUT, beaters


def _later(known: Knowledge, better: Card, worse: Card, prize: Prize) -> Iterator[Mechanism]:
    """What the worse card does if it is kept."""
    view = known.view
    if prize and prize in view.out and worse.beats(prize) and not better.beats(prize):
        yield Why.KEEPS_CATCHER, ()
    same_suit = prize is not None and prize != worse and prize.suit == worse.suit
    if (prize is None or same_suit) and _is_top(view, worse) and not _is_top(view, better):
        yield Why.KEEPS_WINNER, ()
    suit = [card for card in view.hand if card.suit == worse.suit]
    for card in suit if better.suit != worse.suit else ():
        above = tuple(out for out in view.out if out.beats(card))
        # A guarded 2 or ace is also what catches a card, or takes back the lead.
        at_stake = prize == card or (card.rank in "2A" and (not prize or card.beats(prize)))
        # With many more low cards than threats, one less leaves the card as well guarded.
        thin = sum(map(card.beats, suit)) <= len(above) + (prize == card)
        if at_stake and card.beats(worse) and above and thin:
            yield Why.KEEPS_GUARD, (card, *above)
    if prize and prize in suit and worse.beats(prize) and better.suit != worse.suit:
        above = tuple(out for out in view.out if out.beats(prize))
        if len(above) == 1 and worse.beats(above[0]) and not any(map(prize.beats, suit)):
            yield Why.KEEPS_GUARD, (prize, *above)
    if same_suit and worse.thirds and not better.thirds and not _is_top(view, worse):
        yield Why.KEEPS_STRENGTH, ()
    if prize is None and _is_long(view, worse) and not _is_long(view, better):
        yield Why.KEEPS_LENGTH, ()
    if prize is None and not view.led and _is_long(view, better) and not _is_long(view, worse):
        yield Why.WEARS_DOWN, ()


def _is_top(view: View, card: Card) -> bool:
    return not any(out.beats(card) for out in view.out)


def _is_long(view: View, card: Card) -> bool:
    """Whether the player is likely to hold more of the card's suit than the opponent ever will."""
    held, out = (sum(each.suit == card.suit for each in cards) for cards in (view.hand, view.out))
    return held >= max(_LONG, out - 1)


def in_ending(best: Line, other: Line, prize: Prize) -> Mechanism:
    """The idea of the best line, read from it and from the line that starts with the worse card."""
    return next(_ideas(best, other, prize), (Why.TAKES_MORE, ()))


def _ideas(best: Line, other: Line, prize: Prize) -> Iterator[Mechanism]:
    view, better, worse = best.start, best.plays[0], other.plays[0]
    got, missed, kept = best.fates(), other.fates(), best.deciding(worse)
    first, first_other = best.tricks[0], other.tricks[0]
    assert kept
    if view.led and prize == view.led:
        yield Why.CATCHES_ACE if view.led.rank == "A" else Why.CATCHES_CARD, ()
    if not view.led and prize == worse and first_other.reply.beats(worse):
        yield Why.ACE_EXPOSED if worse.rank == "A" else Why.CARD_EXPOSED, (first_other.reply,)
    for card in view.hand if better.suit != worse.suit or better.beats(worse) else ():
        fell = other.deciding(card)
        thin = sum(map(card.beats, view.hand)) <= sum(out.beats(card) for out in view.out)
        if (
            card.beats(worse)
            and thin
            and got[card]
            and fell
            and fell.lead in view.out
            and fell.lead.beats(card)
        ):
            yield Why.KEEPS_GUARD, (card, fell.lead)
    if prize and kept == best.deciding(prize) and worse.beats(prize):
        yield Why.KEEPS_CATCHER, ()
    cheaper = better.thirds < worse.thirds or not better.thirds
    if view.led and not (cheaper or got[better] or missed[better]) and got[worse] > missed[worse]:
        yield Why.LOST_ANYWAY, ()
    beaters = tuple(out for out in view.out if out.beats(better))
    if not view.led and beaters and prize == better and first.winner == view.seat:
        yield Why.DARES_CAPTURE, beaters
    if view.led and prize == better and got[better]:
        yield Why.ACE_HOME if better.rank == "A" else Why.FIGURE_HOME, ()
    if got[worse] and kept.number == TRICKS and not missed[None]:
        yield Why.KEEPS_WINNER, ()
    unfollowed = kept.lead == worse and kept.reply.suit != worse.suit
    if view.led and unfollowed and not missed[worse] and worse.rank != "A":
        yield Why.KEEPS_LENGTH, ()
    if view.led and prize == worse and not worse.beats(view.led):
        yield Why.GIVES_THIRDS, ()
    if not view.led and not got[better] and first.reply != first_other.reply:
        only = sum(out.beats(better) for out in view.out) == 1
        if only and any(first.reply.beats(card) and card.beats(better) for card in view.hand):
            yield Why.DRIVES_OUT, (first.reply,)
    if not view.led and first_other.reply == prize and prize and prize.beats(worse):
        yield Why.LETS_HOME, ()
    run = list(takewhile(lambda trick: trick.winner == view.seat, best.tricks))
    discards = any(trick.lead.suit == better.suit != trick.reply.suit for trick in run)
    cashes = not view.led and _is_top(view, better) and not missed[worse]
    if cashes and discards:
        yield Why.RUNS_SUIT, ()
    won = best.deciding(prize)
    if not run and missed[worse] and won and won.leader != view.seat:
        yield Why.PASSES_LEAD, ()
    if cashes:
        yield Why.KEEPS_LEAD, ()
    if missed[worse] and got[worse] and kept.reply == worse:
        yield Why.KEEPS_STRENGTH, ()
