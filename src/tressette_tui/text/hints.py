"""A hint's one sentence: the card, and the fact on this table that makes it right."""

from typing import TYPE_CHECKING

from tressette_tui.ai import book
from tressette_tui.ai.knowledge import Knowledge
from tressette_tui.coach.reasons import Comparison, Why
from tressette_tui.engine import Card, View
from tressette_tui.engine.rules import DRAWING_TRICKS
from tressette_tui.text.catalogue import _, ngettext
from tressette_tui.text.phrases import Phrase, the_card, the_ranks, the_suit

if TYPE_CHECKING:
    from tressette_tui.coach.hint import Hint

_NAMED = 3  # higher cards, at most


def hint_line(hint: "Hint") -> str:
    view, card = hint.view, the_card(hint.card)
    if len(view.legal) == 1:
        return _("{card:The} is the only card that you may play.", card=card)
    if hint.maxim:
        return by_maxim(view, hint.card, hint.maxim)
    if not (view.monte_count and hint.against):
        return _by_counting(hint)
    why = purpose(view, hint.against)
    if hint.exception:
        return _("An exception: play {card}, {why}.", card=card, why=why)
    return _("A close call: play {card}, {why}.", card=card, why=why)


def by_maxim(view: View, card: Card, maxim: str) -> str:
    """For one of the book's cards, and a maxim that leads to it."""
    known = Knowledge(view)
    facts = book.Facts(known, card)
    places: dict[str, object] = {"card": the_card(card), "suit": the_suit(card.suit)}
    if view.led:
        places["led"] = the_ranks(view.led.rank)
    if ruled_out := [each for each, broke in book.read(view).broken.items() if broke == maxim]:
        places["kept"] = _beside(max(ruled_out, key=lambda each: each.strength), card)
    if maxim == book.KEEPS_PAIRS and (pairs := book.read(view).pairs):
        places["kept"] = _beside(pairs[0], card)
        return _("Play {card}: one draw can make {kept:your} a declaration.", **places)
    match maxim:
        case "cash-a-safe-ace":
            return _("Cash a safe ace: they hold nothing above {card:your}.", **places)
        case "run-your-suit" if facts.out:
            return ngettext(
                "Run your suit: lead {card}, as your winners cover the one card out.",
                "Run your suit: lead {card}, as your winners cover the {n} cards out.",
                len(facts.out),
                **places,
            )
        case "run-your-suit":
            return _("Run your suit: lead {card}, as only you have any left.", **places)
        case "lead-their-void":
            return _("Lead their void with {card}: they have just failed to follow it.", **places)
        case "keep-your-stopper":
            return _("Lead {card}, and keep your stopper: nothing beats {kept:your}.", **places)
        case "lead-from-a-sequence":
            places["twin"] = the_ranks(facts.touching[0].rank)
            return _("Lead {card} from a sequence: {twin:your} does the same work.", **places)
        case "keep-top-cards":
            return _("Lead {card}, and keep your top cards: {kept:your} can wait.", **places)
        case "lead-high" if 0 < len(facts.above) <= _NAMED:
            places["above"] = the_ranks((each.rank for each in facts.above), "or")
            return _("Lead high with {card}: only {above} can beat it.", **places)
        case "lead-high":
            return _("Lead high with {card}: no card you can spare is harder to beat.", **places)
        case "three-waits-for-the-ace":
            return _("Play {card}: your 3 waits for the ace, which is still out.", **places)
        case "bring-points-home":
            return _("Bring points home: {card:your} beats {led}, and scores now.", **places)
        case "win-cheaply":
            return _("Win cheaply with {card}: it is your lowest card above {led}.", **places)
        case "lose-cheaply":
            return _("Lose cheaply with {card}: you have nothing above {led}.", **places)
    if card.thirds:
        return _("Throw {card}: you cannot follow, and have nothing cheaper.", **places)
    return _("Throw {card}: you cannot follow, and it is worth nothing.", **places)


def purpose(view: View, comparison: Comparison) -> str:
    """What the better card is for, as the clause that ends a sentence about it."""
    better, worse, cause = comparison.better, comparison.worse, comparison.cause
    places: dict[str, object] = {"worse": _beside(worse, better)}
    if cause and (prize := cause.odds.prize):
        places |= {"prize": _beside(prize, better), "rank": the_ranks(prize.rank)}
    places["above"] = the_ranks((each.rank for each in comparison.cards), "or")
    match comparison.why:
        case Why.ACE_HOME | Why.FIGURE_HOME:
            return _("to score it while you can")
        case Why.CATCHES_ACE | Why.CATCHES_CARD:
            return _("to capture {rank}", **places)
        case Why.GIVES_THIRDS:
            return _("keeping {worse:your} to score later", **places)
        case Why.ACE_EXPOSED | Why.CARD_EXPOSED:
            return _("since {worse:your} could be captured", **places)
        case Why.LETS_HOME:
            return _("since {worse} lets them score {rank}", **places)
        case Why.DRIVES_OUT:
            return _("to drive out {above}", **places)
        case Why.KEEPS_CATCHER:
            return _("keeping {worse:your} to catch {rank}", **places)
        case Why.KEEPS_GUARD:
            return _("to keep {card:your} guarded", card=the_card(comparison.cards[0]))
        case Why.KEEPS_LEAD if len(view.tricks) == DRAWING_TRICKS - 1:
            return _("to be on lead when the monte ends")
        case Why.KEEPS_LEAD:
            return _("to be on lead next")
        case Why.KEEPS_WINNER:
            return _("keeping {worse:your} as a stopper", **places)
        case Why.KEEPS_PAIR:
            return _("keeping {worse:your} for a declaration", **places)
        case Why.NEAR_TIE | Why.NO_DIFFERENCE:
            return _("which does as well as {worse}", **places)
        case Why.SURER_WIN:
            return _("weighing thirds against a surer win")
    if not (cause and cause.odds.prize):
        return _("to fight for the last trick")
    if cause.odds.prize == better:
        return _("which scores best if played now")
    if cause.odds.prize in view.hand:
        return _("to help {prize:your} score", **places)
    return _("to go after {prize}", **places)


def _by_counting(hint: "Hint") -> str:
    """In the ending: something that the other hand is known to hold, and what is then sure."""
    view, card, against = hint.view, hint.card, hint.against
    places: dict[str, object] = {"card": the_card(card)}
    places["sure"] = ngettext("{n} third is sure", "{n} thirds are sure", round(hint.thirds))
    if not (against and against.cause):
        return _("Play {card}: with any card, {sure}.", **places)
    why, worse, prize = against.why, against.worse, against.cause.odds.prize
    places["worse"] = the_ranks(worse.rank)
    if why is Why.KEEPS_GUARD:
        places |= {"top": the_ranks(against.cards[0].rank), "held": the_card(against.cards[1])}
        return _("Play {card}: they hold {held}, so keep {top:your} guarded.", **places)
    if why in (Why.ACE_EXPOSED, Why.CARD_EXPOSED):
        places["held"] = _beside(against.cards[0], card)
        return _("Play {card}: they hold {held}, so {worse:your} must wait.", **places)
    if why is Why.KEEPS_CATCHER and prize:
        places["held"] = _beside(prize, card)
        return _("Play {card}: they hold {held}, so keep {worse:your} over it.", **places)
    lost = view.led if view.led and not card.beats(view.led) else None
    if lost and worse.suit is not lost.suit and not any(out.beats(worse) for out in view.out):
        places["worse"] = _beside(worse, card)
        return _("Play {card}: they have nothing above {worse:your}, so keep it.", **places)
    suit = (lost or card).suit
    theirs = [each for each in view.out if each.suit is suit]
    places |= {"suit": the_suit(suit), "best": the_ranks(each.rank for each in theirs[:1])}
    if not theirs:
        return _("Play {card}: they have no {suit} left, and {sure}.", **places)
    if lost:
        return ngettext(
            "Play {card}: they hold {n} more in {suit}, and {sure}.",
            "Play {card}: they hold {n} more in {suit}, and {sure}.",
            len(theirs),
            **places,
        )
    if theirs[0].beats(card):
        return _("Play {card}: they hold {best} above it, yet {sure}.", **places)
    return _("Play {card}: their best there is {best}, and {sure}.", **places)


def _beside(card: Card, named: Card) -> Phrase:
    """A card in a sentence that has named another, whose suit then goes without saying."""
    return the_ranks(card.rank) if card.suit is named.suit else the_card(card)
