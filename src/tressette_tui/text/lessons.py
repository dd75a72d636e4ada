"""The words of the lessons."""

from typing import NamedTuple

from tressette_tui.engine import Card, Suit
from tressette_tui.text import amounts
from tressette_tui.text.catalogue import _
from tressette_tui.text.names import card_name, suit_name


class Script(NamedTuple):
    title: str
    idea: str
    task: str
    praise: str


def script(lesson: str) -> Script:
    coppe = suit_name(Suit.COPPE)
    return {
        "follow": Script(
            _("Following suit"),
            _("A trick is one card from each player. If you hold the suit led, you must play it."),
            _("The opponent led {suit}: play one too.", suit=coppe),
            _("Right. The stronger card of the suit led takes the trick."),
        ),
        "order": Script(
            _("3, 2 and ace"),
            _("The 3 is the strongest card, then the 2, then the ace. They beat every other card."),
            _("Take this trick."),
            _("Right. A 2 looks small, but only the 3 of its suit beats it."),
        ),
        "thirds": Script(
            _("Counting thirds"),
            _("The dots on a card are its thirds of a point. A trick's winner gets both cards."),
            _("You cannot beat a 3: give away as little as you can."),
            _("Right. An ace is worth 3 thirds; a 2, a 3 or a court card 1; and 4–7 nothing."),
        ),
        "monte": Script(
            _("The monte"),
            _("After a trick both players draw from the monte. The winner draws first, and leads."),
            _("Take this trick, to draw first."),
            _("Right. You drew the card marked as new, and the monte is two cards shorter."),
        ),
        "keep-three": Script(
            _("Keep your 3s"),
            _("The 3 and the 2 beat the ace, so do not sacrifice a 3 for the sake of an ace."),
            _("Take this trick the best way."),
            _("Right. Played second, your ace is a sure point, and you still hold the 3."),
        ),
        "safe-ace": Script(
            _("When an ace is safe"),
            _(
                "Lead an ace when its suit is exhausted. The opponent has twice failed to follow"
                " {suit}.",
                suit=coppe,
            ),
            _("Lead the ace that is safe."),
            _("Right. Nothing could capture that ace, and its point is yours."),
        ),
        "discard": Script(
            _("Throw your 4–7"),
            _("Without the suit led you may play any card, but it cannot take the trick."),
            _("Throw a card that costs you nothing."),
            _("Right. Your valuable cards remain for the tricks that you are sure of."),
        ),
        "last-trick": Script(
            _("The last trick"),
            _("The last trick is worth 3 thirds more. Two tricks remain, and the score is close."),
            _("Lead so that you take the last one."),
            _("Right. You kept the 3 for the last trick, and its point won you the deal."),
        ),
    }[lesson]


def correction(lesson: str, card: Card) -> str:
    """Why a card that may be played is not the answer."""
    name = card_name(card)
    if lesson in ("thirds", "discard"):
        return _(
            "{card} would hand the opponent {thirds}.",
            card=name,
            thirds=amounts.thirds(card.thirds),
        )
    if lesson == "last-trick":
        return _("{card} takes this trick, but then your other card loses the last.", card=name)
    if lesson == "keep-three" and card.rank == "3":
        return _("{card} takes it, but a weaker card would too, and score more.", card=name)
    if lesson != "safe-ace":
        return _("{card} is weaker than the card led, so it loses the trick.", card=name)
    if card.rank == "A":
        return _(
            "The 3 and the 2 of {suit} are still out, and would capture it.",
            suit=suit_name(card.suit),
        )
    return _("{card} is not an ace. One of your aces is a sure point now.", card=name)
