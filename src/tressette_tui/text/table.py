"""What is said at the table."""

from collections.abc import Sequence

from tressette_tui.engine import Card, Declaration, Fault, IllegalCard, Trick, View
from tressette_tui.game.seat import SeatState
from tressette_tui.text import amounts
from tressette_tui.text.catalogue import _
from tressette_tui.text.labels import friend_name
from tressette_tui.text.names import card_name, suit_name
from tressette_tui.text.phrases import the_card, the_suit


def what_to_do(view: View) -> str:
    if not view.legal:
        if name := friend_name.get():
            return _("{name} is thinking…", name=name)
        return _("The opponent is thinking…")
    if view.led is None:
        return _("Your turn: lead any card.")
    if view.legal[0].suit == view.led.suit:
        return _("Your turn: follow {suit}.", suit=the_suit(view.led.suit))
    return _("Your turn: you have no {suit}, so play any card.", suit=suit_name(view.led.suit))


def title(state: SeatState) -> str:
    """Nothing for an ordinary deal."""
    if state.daily:
        return _("Deal of the day")
    if state.extra:
        return _("Extra deal")
    return "" if state.counts else _("Not counted")


def previous_trick(trick: Trick) -> str:
    lead, reply = card_name(trick.lead), card_name(trick.reply)
    return _("Before: {lead}, {reply}", lead=lead, reply=reply)


def refusal(error: IllegalCard) -> str:
    if error.fault is not Fault.MUST_FOLLOW:
        return _("That card cannot be played now.")
    return _(
        "Not {card}: you hold {suit}, so you must follow suit.",
        card=the_card(error.card),
        suit=suit_name(error.legal[0].suit),
    )


def trick_taken(trick: Trick, seat: int) -> str:
    worth = amounts.thirds(trick.thirds)
    if trick.winner == seat:
        return _("You take the trick: {thirds}.", thirds=worth)
    if name := friend_name.get():
        return _("{name} takes the trick: {thirds}.", name=name, thirds=worth)
    return _("The opponent takes the trick: {thirds}.", thirds=worth)


def drew(card: Card, mine: bool) -> str:
    if mine:
        return _("You drew {card}.", card=the_card(card))
    if name := friend_name.get():
        return _("{name} drew {card}.", name=name, card=the_card(card))
    return _("The opponent drew {card}.", card=the_card(card))


def declares(declarations: Sequence[Declaration], mine: bool) -> str:
    worth = amounts.points(sum(made.points for made in declarations))
    if len(declarations) > 2:
        if mine:
            return _("You have declared {points}.", points=worth)
        if name := friend_name.get():
            return _("{name} has declared {points}.", name=name, points=worth)
        return _("The opponent has declared {points}.", points=worth)
    what = _(", ").join(map(_declaration, declarations))
    if mine:
        return _("You declare {declaration} ({points}).", declaration=what, points=worth)
    if name := friend_name.get():
        return _(
            "{name} declares {declaration} ({points}).", name=name, declaration=what, points=worth
        )
    return _("The opponent declares {declaration} ({points}).", declaration=what, points=worth)


def _declaration(made: Declaration) -> str:
    if made.is_napoletana:
        return _("a napoletana in {suit}", suit=suit_name(made.cards[0].suit))
    return {
        ("A", 3): _("three aces"),
        ("2", 3): _("three 2s"),
        ("3", 3): _("three 3s"),
        ("A", 4): _("four aces"),
        ("2", 4): _("four 2s"),
        ("3", 4): _("four 3s"),
    }[made.cards[0].rank, len(made.cards)]
