"""The words of the lessons and of the exercises. A maxim's own words are in `text.book`."""

from tressette_tui.ai.book import read
from tressette_tui.engine import Card, View
from tressette_tui.engine.rules import WINNING_THIRDS
from tressette_tui.text import amounts, book
from tressette_tui.text.catalogue import _, ngettext
from tressette_tui.text.phrases import the_card, the_suit


def title(lesson: str) -> str:
    return {
        "win": _("How a deal is won"),
        "follow": _("Following suit"),
        "order": _("3, 2 and ace"),
        "thirds": _("Counting thirds"),
        "monte": _("The monte"),
        "counting": _("Count the other hand"),
        "last-trick": _("The last trick"),
    }.get(lesson) or book.name(lesson)


def teaching(lesson: str) -> tuple[str, str]:
    """What to remember, and why or how."""
    return {
        "win": (
            _("Take 18 of the 35 thirds, and the deal is yours."),
            _(
                "A trick is one card from each player. The stronger card takes both, with the"
                " thirds that they are worth. The last trick is worth 3 more."
            ),
        ),
        "follow": (
            _("If you hold the suit led, you must play it."),
            _("If not, play any card, but it cannot take the trick. There is no trump."),
        ),
        "order": (
            _("The 3 is the strongest card, then the 2, then the ace."),
            _("After them come the figures, and then 7 down to 4."),
        ),
        "thirds": (
            _("An ace is worth 3 thirds; a 2, a 3 or a figure 1; and 4–7 nothing."),
            _("Three thirds make a point. It is thirds that count, not tricks."),
        ),
        "monte": (
            _("After a trick both players draw from the monte. The winner draws first, and leads."),
            _("After ten tricks it is empty, and you play out the cards in your hand."),
        ),
        "counting": (
            _("Once the monte is empty, the opponent holds every card that you have not seen."),
            _("The tracker lists them. Go suit by suit: which of your cards are sure to win?"),
        ),
        "last-trick": (
            _("The last trick is worth as much as an ace."),
            _("Keep the card that will take it, even if you must lose a trick first."),
        ),
    }.get(lesson) or (book.sentence(lesson), book.reason(lesson))


def task(rule: str, view: View) -> str:
    """In a lesson on the rules, where the opponent has always led."""
    assert view.led
    missing = WINNING_THIRDS - view.thirds[view.seat]
    return {
        "win": ngettext(
            "You are {n} third short of 18. Take this trick with {card}.",
            "You are {n} thirds short of 18. Take this trick with {card}.",
            missing,
            card=the_card(max(view.legal, key=lambda card: card.strength)),
        ),
        "follow": _("The opponent led {suit}: play one too.", suit=the_suit(view.led.suit)),
        "order": _("Take this trick."),
        "thirds": _("You cannot beat a 3: give away as little as you can."),
        "monte": _("Take this trick, to draw first."),
    }[rule]


def praise(rule: str) -> str:
    return {
        "win": _("That makes 18: the deal is yours."),
        "follow": _("The stronger card of the suit led takes the trick."),
        "order": _("Remember: 3, 2, ace."),
        "thirds": _("You lost the trick, but added nothing to it."),
        "monte": _("You drew the card marked as new, and it is your lead."),
    }[rule]


def correction(rule: str, card: Card) -> str:
    if rule == "thirds":
        thirds = amounts.thirds(card.thirds)
        return _(
            "With {card} you would hand the opponent {thirds}.", card=the_card(card), thirds=thirds
        )
    return _("With {card} you lose the trick: the card led is stronger.", card=the_card(card))


def nudge(view: View, card: Card) -> str:
    """After a wrong card: what to think of, without the answer."""
    if maxim := read(view).broken.get(card):
        return book.sentence(maxim)
    if view.monte_count:
        return _("No maxim settles this one.")
    return _("Look at the opponent's cards, and think of the last trick.")


def difference(view: View, old: Card, new: Card) -> str:
    """What the second position of a pair has, in place of the first one's card."""
    cards = {"old": the_card(old), "new": the_card(new)}
    if new in view.hand:
        return _("One thing has changed: you hold {new}, not {old}.", **cards)
    if new == view.led:
        return _("One thing has changed: the opponent led {new}, not {old}.", **cards)
    return _("One thing has changed: {old} is still out, not {new}.", **cards)
