"""What is certain in an ending, and what happens in a line of play, in sentences."""

from tressette_tui.coach.lines import Line
from tressette_tui.coach.reasons import Comparison, Prize, Why, thirds_of
from tressette_tui.engine import View
from tressette_tui.engine.cards import in_order
from tressette_tui.engine.rules import DRAWING_TRICKS, TOTAL_THIRDS, WINNING_THIRDS
from tressette_tui.text import amounts
from tressette_tui.text.catalogue import _, ngettext
from tressette_tui.text.names import short_list
from tressette_tui.text.phrases import the_card, the_cards, the_suit

_RUN = 3  # tricks in a row that are worth a sentence


def no_difference(view: View, thirds: int) -> str:
    """For cards that all lead to so many thirds."""
    mine, theirs = view.thirds[view.seat], view.thirds[1 - view.seat]
    if thirds == mine:
        return _("No difference: the opponent takes the rest.")
    if thirds == TOTAL_THIRDS - theirs:
        return _("No difference: you take the rest.")
    return _("No difference: best play gives you {thirds} in all.", thirds=amounts.thirds(thirds))


def explain(view: View, comparison: Comparison, brief: bool) -> list[str]:
    """The idea or else an example, and what is certain. Only what is certain is promised."""
    high, low = map(int, comparison.thirds)
    if not (comparison.lines and comparison.cause):
        return [no_difference(view, high)]
    better, worse = the_card(comparison.better), the_card(comparison.worse)
    first, second = (Line(view, line) for line in comparison.lines)
    prize = comparison.cause.odds.prize
    idea = _idea(comparison, first, second)
    sentences = [
        *([idea] if idea else []),
        _(
            "{better:The} makes sure of {thirds} in all;"
            " after {worse} the opponent can hold you to {low}.",
            better=better,
            worse=worse,
            thirds=amounts.thirds(high),
            low=low,
        ),
    ]
    if brief and low < WINNING_THIRDS <= high and not view.rules.whole_points:
        sentences.append(_("That decides the deal."))
    if comparison.last_trick_forced and comparison.why is not Why.KEEPS_WINNER:
        sentences.append(_("After {card} you can make sure of the last trick.", card=better))
    elif not idea:
        loss = event(second, prize)
        sentences.append(_("For example, after {card}: {event}", card=worse, event=loss))
        if not brief:
            sentences.append(_("After {card}: {event}", card=better, event=event(first, prize)))
    if not brief and comparison.cause.thirds > high - low:
        sentences += _price(first, second)
    return sentences


def _price(first: Line, second: Line) -> list[str]:
    got, missed = second.fates(), first.fates()
    paid = [each for each in got if got[each] > missed[each] and thirds_of(each)]
    if None in paid:
        return [_("You lose the last trick that way, but gain more.")]
    cards = the_cards(in_order(filter(None, paid)))
    return [_("That way the opponent gets {cards}, but you gain more.", cards=cards)]


def _idea(comparison: Comparison, first: Line, second: Line) -> str | None:
    better, worse, cards = comparison.better, comparison.worse, comparison.cards
    prize = comparison.cause and comparison.cause.odds.prize
    places: dict[str, object] = {
        "better": the_card(better),
        "worse": the_card(worse),
        "card": the_card(prize or worse),
        "cards": the_cards(cards[-1:]),
        "suit": the_suit(worse.suit),
    }
    match comparison.why:
        case Why.CATCHES_ACE | Why.CATCHES_CARD:
            return _("{better:The} captures {card}; {worse} leaves it to the opponent.", **places)
        case Why.ACE_EXPOSED | Why.CARD_EXPOSED:
            return _(
                "The opponent holds {cards}, which captures {worse:your} if you lead it.", **places
            )
        case Why.KEEPS_GUARD:
            places["card"] = the_card(cards[0])
            return _(
                "Keep {worse} as a guard: if the opponent leads {cards}, you"
                " can play it and save {card:your}.",
                **places,
            )
        case Why.KEEPS_CATCHER:
            return _(
                "Keep {worse:your} over {card}: while you hold it, the"
                " opponent cannot safely play that card.",
                **places,
            )
        case Why.LOST_ANYWAY:
            return _(
                "Best play loses {better:your} either way. Give it up now,"
                " and keep {worse}, which you can still score.",
                **places,
            )
        case Why.DARES_CAPTURE:
            return _(
                "Lead {better:your} now, before it is trapped. The opponent can take it with"
                " {cards}, but without that card loses at least as much later.",
                **places,
            )
        case Why.ACE_HOME | Why.FIGURE_HOME:
            return _("Use this trick to score {better} while you can.", **places)
        case Why.KEEPS_WINNER:
            return _("Keep {worse:your} for the last trick, which is worth 3 thirds.", **places)
        case Why.KEEPS_LENGTH:
            return _(
                "Keep {worse:your}: once the opponent has no {suit}, it wins"
                " a trick when you lead it.",
                **places,
            )
        case Why.GIVES_THIRDS:
            return _(
                "{worse:The} goes to the opponent with this trick, though you"
                " could score it later.",
                **places,
            )
        case Why.DRIVES_OUT:
            return _(
                "To beat {better} the opponent must spend {cards}, which"
                " clears the way for your higher cards.",
                **places,
            )
        case Why.LETS_HOME if worse.rank == "A":
            return _(
                "The opponent holds {cards}, which captures {worse:your} if you lead it.",
                **places | {"cards": places["card"]},
            )
        case Why.LETS_HOME:
            return _(
                "{worse:The} is too low: the opponent takes it with {card}, and scores that.",
                **places,
            )
        case Why.RUNS_SUIT:
            places["suit"] = the_suit(better.suit)
            return _(
                "Play out your cards of {suit} while you have the lead:"
                " each time the opponent cannot follow, they have to throw another card away.",
                **places,
            )
        case Why.KEEPS_LEAD:
            return _("Cash your winners first: {worse} gives the lead away too soon.", **places)
        case Why.KEEPS_STRENGTH:
            return _("Keep {worse:your} to win the lead back later, when you need it.", **places)
        case Why.PASSES_LEAD:
            return _(
                "Offer the opponent this trick. If they take it they have to lead,"
                " and you choose your card after seeing theirs.",
                **places,
            )
    if _run(second) >= max(_RUN, _run(first) + 2):
        return ngettext(
            "After {worse} the opponent can take {n} trick.",
            "After {worse} the opponent can take {n} tricks in a row.",
            _run(second),
            worse=places["worse"],
        )
    return None


def _run(line: Line) -> int:
    """The opponent's tricks, from the first that they take until the player takes one."""
    runs = "".join(" x"[trick.winner != line.start.seat] for trick in line.tricks).split()
    return len(runs[0]) if runs else 0


def event(line: Line, prize: Prize) -> str:
    """What becomes of a prize in a line, as a clause that ends a sentence."""
    trick, seat = line.deciding(prize), line.start.seat
    assert trick
    won, taker = trick.winner == seat, trick.card_of(trick.winner)
    places: dict[str, object] = {
        "n": trick.number,
        "taker": the_card(taker),
        "lead": the_card(trick.lead),
    }
    if prize is None:
        if won:
            return _("{taker:your} takes the last trick.", **places)
        return _("the opponent takes the last trick with {taker}.", **places)
    places["card"] = the_card(prize)
    if prize == taker == trick.reply:
        if won:
            return _(
                "the opponent leads {lead} at trick {n}, and you score {card:your} on it.", **places
            )
        return _("you lead {lead} at trick {n}, and the opponent scores {card} on it.", **places)
    if prize == taker:
        ducked = [t.card_of(1 - seat) for t in line.tricks if t.number > trick.number]
        if won and trick.number > DRAWING_TRICKS and any(card.beats(prize) for card in ducked):
            return _(
                "you lead {card:your} at trick {n} and score it,"
                " since taking it would cost the opponent at least as much later.",
                **places,
            )
        if won:
            return _("you lead {card:your} at trick {n}, and score it.", **places)
        return _("the opponent leads {card} at trick {n}, and scores it.", **places)
    if prize.suit != taker.suit:
        if won:
            return _(
                "you lead {taker} at trick {n}; the opponent cannot follow, and gives up {card}.",
                **places,
            )
        return _(
            "the opponent leads {taker} at trick {n}; you cannot follow, and give up {card:your}.",
            **places,
        )
    if won:
        return _("{taker:your} captures {card} at trick {n}.", **places)
    return _("{card:your} falls to {taker} at trick {n}.", **places)


def opening(line: Line, other: Line) -> list[str]:
    """A heading and a sentence, for the start of a line."""
    heading = _(
        "This line starts with {card}, and the other with {other}.",
        card=the_card(line.plays[0]),
        other=the_card(other.plays[0]),
    )
    if line.draws:
        return [
            heading,
            _("This is one typical way that it goes, with hidden cards that the coach imagined."),
        ]
    return [heading, _("The monte is empty, so both hands are known. Both sides play their best.")]


def progress(line: Line, tricks: int) -> str:
    """Where a line stands after so many of its tricks."""
    trick, seat = line.tricks[tricks - 1], line.start.seat
    thirds = line.view(2 * tricks - bool(line.start.led)).thirds
    return _(
        "After {card}: {cards}, you {mine}, opponent {theirs}.",
        card=short_list(line.plays[:1]),
        cards=short_list((trick.lead, trick.reply)),
        mine=thirds[seat],
        theirs=thirds[1 - seat],
    )


def turning_point(line: Line, prize: Prize) -> str:
    return _("Here the lines part: {event}", event=event(line, prize))
