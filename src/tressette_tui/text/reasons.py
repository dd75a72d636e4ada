"""Why one card is better than another, in sentences: the idea, then the odds, then the price."""

from tressette_tui.coach.reasons import Cause, Comparison, Odds, Why
from tressette_tui.engine import Card, View
from tressette_tui.engine.cards import in_order
from tressette_tui.text import amounts, endings
from tressette_tui.text.catalogue import _
from tressette_tui.text.phrases import the_card, the_cards, the_ranks, the_suit

Places = dict[str, object]

_DOOMED = 0.25  # the chance of scoring a card, below which it is as good as lost
_CAN_WAIT = 0.6  # and above which there is no hurry
_SAFE = 0.97
_OF_THE_BETTER_CARD = (Why.DRIVES_OUT, Why.LEAD_NOW)  # these leave a principle nothing to add


def explain(view: View, comparison: Comparison, brief: bool = False) -> list[str]:
    """`brief` leaves out what a hint has no room for."""
    if not view.monte_count:
        return endings.explain(view, comparison, brief)
    places: Places = {"better": the_card(comparison.better), "worse": the_card(comparison.worse)}
    if comparison.why is Why.NEAR_TIE:
        tie = _("A near tie: {worse} is about as good as {better}.", **places)
        return [tie, *_fate_of_ace(view, comparison, places)]
    if comparison.why is Why.SURER_WIN:
        return [_surer(comparison), *_fate_of_ace(view, comparison, places)]
    if not comparison.cause:
        places |= zip(("high", "low"), map(amounts.decimal, comparison.thirds), strict=True)
        return [
            _("After {better} you can expect {high} thirds in all; after {worse}, {low}.", **places)
        ]
    sentences = _cause(view, comparison, comparison.cause, places)
    if comparison.why is Why.KEEPS_CATCHER and view.led and comparison.better.beats(view.led):
        sentences.insert(0, _("{better:The} is enough to take this trick.", **places))
    if comparison.why is Why.LETS_HOME and not brief:
        sentences += _safer_low_lead(view, comparison.better)
    price = _price(view, comparison, places, brief)
    return sentences + (price if brief else _also(comparison) + price + principle(comparison))


def stated(odds: Odds) -> tuple[float, float]:
    """The two chances as they are said: in steps of 5%, unless that would blur the difference."""
    steps = 20 if abs(odds.better - odds.worse) >= 0.075 else 100
    return round(steps * odds.better) / steps, round(steps * odds.worse) / steps


def _chances(odds: Odds) -> Places:
    """`high` is the chance after the better card, and `low` after the worse; never 0 or 100%."""
    high, low = (amounts.percent(min(max(chance, 0.01), 0.99)) for chance in stated(odds))
    return {"high": high, "low": low}


def _cause(view: View, comparison: Comparison, cause: Cause, places: Places) -> list[str]:
    prize, places = cause.odds.prize, places | _chances(cause.odds)
    places |= {"cards": the_cards(comparison.cards, "or"), "suit": the_suit(comparison.worse.suit)}
    if prize:
        places["card"] = the_card(prize)
    if whole := _with_its_odds(view, comparison, places):
        return [whole]
    if idea := _idea(comparison, places):
        if prize is None:
            return [
                idea,
                _("You then take the last trick {high} of the time instead of {low}.", **places),
            ]
        if prize in view.hand:
            return [
                idea,
                _("You then score {card:your} {high} of the time instead of {low}.", **places),
            ]
        return [idea, _("You then win {card} {high} of the time instead of {low}.", **places)]
    if prize is None:
        odds = _(
            "After {better} you take the last trick {high} of the time; after {worse}, {low}.",
            **places,
        )
    elif prize in view.hand:
        odds = _(
            "After {better} you score {card:your} {high} of the time; after {worse}, {low}.",
            **places,
        )
    else:
        odds = _(
            "After {better} you win {card} {high} of the time; after {worse}, {low}.", **places
        )
    return [odds] if comparison.principle else [_("No simple rule decides this."), odds]


def _with_its_odds(view: View, comparison: Comparison, places: Places) -> str | None:
    """The reasons that name the prize themselves."""
    better, worse = comparison.better, comparison.worse
    match comparison.why:
        case Why.GIVES_THIRDS:
            return _(
                "{worse:The} goes to the opponent with this trick."
                " Keep it, and you score it {high} of the time.",
                **places,
            )
        case Why.ACE_EXPOSED | Why.CARD_EXPOSED:
            return _(
                "Led now, {worse:your} can fall to {cards}: you score it {low} of the time."
                " Kept for later, {high}.",
                **places,
            )
        case Why.ACE_HOME | Why.FIGURE_HOME if view.led and worse.beats(view.led):
            return _(
                "Either card takes the trick, so use it to score {better}."
                " Kept for later, it scores only {low} of the time.",
                **places,
            )
        case Why.ACE_HOME | Why.FIGURE_HOME:
            return _(
                "Take the trick and score {better} while you can."
                " Kept for later, it scores only {low} of the time.",
                **places,
            )
        case Why.LEAD_NOW if comparison.cards:
            return _(
                "Lead {better:your} before the opponent draws a higher card:"
                " now you score it {high} of the time. Kept for later, {low}.",
                **places,
            )
        case Why.LEAD_NOW:
            return _(
                "Nothing can beat {better} now, so score it."
                " Kept for later, it scores only {low} of the time.",
                **places,
            )
        case Why.CATCHES_ACE | Why.CATCHES_CARD:
            return _("{better:The} captures {card}; {worse} leaves it to the opponent.", **places)
        case Why.LETS_HOME if better.suit == worse.suit:
            return _(
                "Lead high: the opponent can take {worse} with {card}, and score it."
                " After {better} you win {card} {high} of the time instead of {low}.",
                **places,
            )
        case Why.LETS_HOME:
            return _(
                "{worse:The} is too low a lead: the opponent can take it with {card},"
                " and score that. Leave that suit alone for now, and you win {card} {high}"
                " of the time instead of {low}.",
                **places,
            )
        case Why.DRAWS_OUT:
            return _(
                "The opponent must follow suit, and may have to give up {card} under {better}:"
                " you win it {high} of the time instead of {low}.",
                **places,
            )
        case Why.KEEPS_CATCHER:
            return _(
                "Keep {worse:your} to capture {card} later:"
                " you then win it {high} of the time instead of {low}.",
                **places,
            )
    return None


def _idea(comparison: Comparison, places: Places) -> str | None:
    match comparison.why:
        case Why.KEEPS_LEAD:
            return _(
                "Cash your winners first: {worse} will probably lose the"
                " lead, and you may not get it back in time.",
                **places,
            )
        case Why.DRIVES_OUT:
            return _(
                "To beat {better} the opponent must spend {cards}, which"
                " clears the way for your higher cards.",
                **places,
            )
        case Why.KEEPS_GUARD:
            guarded, *threats = comparison.cards
            places = places | {"card": the_card(guarded), "cards": the_cards(threats, "or")}
            return _(
                "Keep {worse} as a guard: if the opponent leads {cards}, you"
                " can play it and save {card:your}.",
                **places,
            )
        case Why.KEEPS_WINNER:
            return _("Nothing can beat {worse:your}: keep it to win the lead back later.", **places)
        case Why.KEEPS_STRENGTH:
            return _(
                "Keep {worse:your} for the later fight in {suit}:"
                " it beats the opponent's small cards.",
                **places,
            )
        case Why.KEEPS_LENGTH:
            return _(
                "Keep your long suit, {suit}: once the opponent has none,"
                " even its small cards win tricks.",
                **places,
            )
        case Why.WEARS_DOWN:
            places = places | {"suit": the_suit(comparison.better.suit)}
            return _(
                "Lead your long suit, {suit}: once the opponent has none,"
                " even its small cards win tricks.",
                **places,
            )
    return None


def principle(comparison: Comparison) -> list[str]:
    """What speaks for the better card itself, unless the reason has said it."""
    if not comparison.principle or comparison.why in _OF_THE_BETTER_CARD:
        return []
    card, suit = the_card(comparison.better), the_suit(comparison.better.suit)
    match comparison.principle.why:
        case Why.ACE_SAFE:
            return [_("{card:Your} is safe: the opponent cannot hold the 3 or the 2.", card=card)]
        case Why.SUIT_EXHAUSTED:
            return [
                _(
                    "{card:The} is a good lead: the opponent could not follow"
                    " {suit}, and has drawn one card at most since.",
                    card=card,
                    suit=suit,
                )
            ]
        case Why.FORCES_TOP:
            own, *threats = comparison.principle.cards
            backing, cards = the_card(own), the_cards(threats, "or")
            return [
                _(
                    "{card:The} wins, or else drives out {cards}, which makes"
                    " {backing:your} stronger.",
                    cards=cards,
                    card=card,
                    backing=backing,
                )
            ]
    return [
        _(
            "{card:The} keeps the lead, and you still hold the best card of {suit}.",
            card=card,
            suit=suit,
        )
    ]


def _safer_low_lead(view: View, better: Card) -> list[str]:
    """Or else a warning against one low lead would seem to hold against the other."""
    if better.thirds or any(out.rank in "JQ" for out in view.out if out.beats(better)):
        return []
    places = {"suit": the_suit(better.suit), "cards": the_ranks("JQ", "or")}
    return [_("A low lead in {suit} is safer: there the opponent cannot hold {cards}.", **places)]


def _also(comparison: Comparison) -> list[str]:
    cards = the_cards(in_order(filter(None, comparison.also)))
    if None not in comparison.also:
        return [_("You also get {cards} more often.", cards=cards)] if comparison.also else []
    if len(comparison.also) == 1:
        return [_("You also take the last trick more often.")]
    return [_("You also get {cards} more often, and the last trick.", cards=cards)]


def _price(view: View, comparison: Comparison, places: Places, brief: bool) -> list[str]:
    price, better = comparison.price, comparison.better
    if price:
        places = places | _chances(price) | {"card": the_card(price.prize or better)}
        if price.prize == comparison.worse and price.worse > 0.9 and price.better >= _CAN_WAIT:
            return [_can_wait(view, comparison, places)]
        if price.prize == better and comparison.why is Why.GIVES_THIRDS and not price.better:
            return [
                _(
                    "{better:The} is the smaller loss: kept, it scores only {low} of the time.",
                    **places,
                )
            ]
    if comparison.gives_up_trick and (brief or not price or price.prize in (view.led, better)):
        return [_("The price is that you give up this trick.")]
    if not price or brief:
        return []
    if price.prize is None:
        return [
            _(
                "In return you give up something smaller:"
                " you take the last trick only {high} of the time instead of {low}.",
                **places,
            )
        ]
    return [
        _(
            "In return you give up something smaller:"
            " you get {card} only {high} of the time instead of {low}.",
            **places,
        )
    ]


def _can_wait(view: View, comparison: Comparison, places: Places) -> str:
    said = comparison.why is Why.KEEPS_WINNER  # that nothing can beat it
    if said or any(out.beats(comparison.worse) for out in view.out):
        return _("{worse:Your} can wait: later it still scores {high} of the time.", **places)
    return _(
        "No card left can beat {worse:your}, so it can wait:"
        " later it still scores {high} of the time.",
        **places,
    )


def _fate_of_ace(view: View, comparison: Comparison, places: Places) -> list[str]:
    """What becomes of an ace that is no error, played or kept."""
    if not comparison.cause:
        return []
    places = places | _chances(comparison.cause.odds)
    if not view.led and min(comparison.cause.odds.better, comparison.cause.odds.worse) > _SAFE:
        return [_("Your ace is as good as safe, whether you lead it now or keep it.")]
    if not view.led:
        return [_("Led now, your ace scores {low} of the time; kept for later, {high}.", **places)]
    if comparison.worse.beats(view.led):
        return [
            _("{worse:Your} can wait: later it still scores {high} of the time.", **places),
        ]
    if comparison.cause.odds.better < _DOOMED:
        return [_("Even if you keep it, your ace scores only {high} of the time.", **places)]
    return [_("Keeping {better} wins back what the ace loses.", **places)]


def _surer(comparison: Comparison) -> str:
    cards = comparison.better, comparison.worse
    (high, surer), (low, other) = sorted(zip(comparison.values, cards, strict=True), reverse=True)
    return _(
        "{surer:The} brings no more thirds than {other}, but wins the deal more often:"
        " {high} against {low}.",
        surer=the_card(surer),
        other=the_card(other),
        high=amounts.percent(high),
        low=amounts.percent(low),
    )
