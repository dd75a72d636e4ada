"""The words of the lessons. After the first eight, it is the coach who explains each card."""

from typing import NamedTuple

from tressette_tui.engine import Card, Suit
from tressette_tui.text import amounts
from tressette_tui.text.catalogue import _
from tressette_tui.text.phrases import the_card, the_suit


def title(lesson: str) -> str:
    return {
        "follow": _("Following suit"),
        "order": _("3, 2 and ace"),
        "thirds": _("Counting thirds"),
        "monte": _("The monte"),
        "keep-three": _("Keep your 3s"),
        "safe-ace": _("When an ace is safe"),
        "discard": _("Throw your 4–7"),
        "last-trick": _("The last trick"),
        "bring-home": _("Bring your cards home"),
        "lead-high": _("Lead high enough"),
        "guard": _("Guard your ace"),
        "duck": _("When to duck"),
        "long-suit": _("Long suits"),
        "counting": _("Count the other hand"),
        "last-fight": _("Fight for the last trick"),
    }[lesson]


class Script(NamedTuple):
    idea: str
    task: str
    praise: str


def script(lesson: str, suit: Suit) -> Script:
    """For one of the first eight. `suit` is that of the answer."""
    return {
        "follow": Script(
            _("A trick is one card from each player. If you hold the suit led, you must play it."),
            _("The opponent led {suit}: play one too.", suit=the_suit(suit)),
            _("Right. The stronger card of the suit led takes the trick."),
        ),
        "order": Script(
            _("The 3 is the strongest card, then the 2, then the ace. They beat every other card."),
            _("Take this trick."),
            _("Right. After the 3, the 2 and the ace come the court cards, then 7 down to 4."),
        ),
        "thirds": Script(
            _("The dots on a card are its thirds of a point. A trick's winner gets both cards."),
            _("You cannot beat a 3: give away as little as you can."),
            _("Right. An ace is worth 3 thirds; a 2, a 3 or a court card 1; and 4–7 nothing."),
        ),
        "monte": Script(
            _("After a trick both players draw from the monte. The winner draws first, and leads."),
            _("Take this trick, to draw first."),
            _("Right. You drew the card marked as new, and the monte is two cards shorter."),
        ),
        "keep-three": Script(
            _("The 3 and the 2 beat the ace, so do not sacrifice a 3 for the sake of an ace."),
            _("Take this trick the best way."),
            _("Right. Played second, your ace is a sure point, and you still hold the 3."),
        ),
        "safe-ace": Script(
            _(
                "Lead an ace when its suit is exhausted. The opponent has just failed to follow"
                " {suit}.",
                suit=the_suit(suit),
            ),
            _("Lead the ace that is safe."),
            _("Right. Only the one card drawn since could have beaten it, and its point is yours."),
        ),
        "discard": Script(
            _("Without the suit led you may play any card, but it cannot take the trick."),
            _("Throw a card that costs you nothing."),
            _("Right. Your valuable cards remain for the tricks that you are sure of."),
        ),
        "last-trick": Script(
            _("The last trick is worth 3 thirds more. Two tricks remain, and the score is close."),
            _("Lead so that you take the last one."),
            _("Right. You kept your winner for the last trick, and its point won you the deal."),
        ),
    }[lesson]


def correction(lesson: str, card: Card) -> str:
    """In one of the first eight, why a card that may be played is not the answer."""
    name = the_card(card)
    if lesson in ("thirds", "discard"):
        thirds = amounts.thirds(card.thirds)
        return _("With {card} you would hand the opponent {thirds}.", card=name, thirds=thirds)
    if lesson == "last-trick":
        return _("With {card} you take this trick, but then lose the last.", card=name)
    if lesson == "keep-three" and card.rank == "3":
        return _("You can take it with a weaker card than {card}, and score more.", card=name)
    if lesson != "safe-ace":
        return _("With {card} you lose the trick: the card led is stronger.", card=name)
    if card.rank == "A":
        return _(
            "The 3 and the 2 of {suit} are still out, and would capture it.",
            suit=the_suit(card.suit),
        )
    return _("That is not an ace. One of your aces is almost a sure point now.")


def teaching(lesson: str) -> tuple[str, ...]:
    """The paragraphs that open one of the later lessons."""
    return {
        "bring-home": (
            _(
                "A card is home once it lies in a trick that you took. Until then it can be lost,"
                " and aces and court cards are lost most often."
            ),
            _(
                "When you play second you can see whether a card wins. So take the trick with the"
                " card that is hardest to score later: an ace, or a court card."
            ),
        ),
        "lead-high": (
            _(
                "A low lead looks free, but it lets the opponent win the trick with an ace or a"
                " court card, and score it."
            ),
            _(
                "Lead a card that those cannot beat, or a suit in which none of them is left. The"
                " opponent must then spend a 3 or a 2, or leave the trick to you."
            ),
        ),
        "guard": (
            _(
                "You must follow suit. If an ace is your only card of its suit, the opponent leads"
                " the 3 or the 2 and captures it."
            ),
            _(
                "A low card beside it is a guard: you play that instead. Keep a guard for each"
                " higher card that is still out. A 2 or a re can need one too."
            ),
        ),
        "duck": (
            _("To duck is to lose a trick that you could take. What counts is thirds, not tricks."),
            _(
                "Duck when the trick is worth little, and your winner has better work to do: to"
                " capture an ace, or to get you the lead when you need it."
            ),
        ),
        "long-suit": (
            _(
                "Once the opponent has none of a suit, each card of it that you lead takes a trick,"
                " even a 4, and the opponent must throw something on it."
            ),
            _(
                "So keep the suit in which you hold more cards than the opponent, and lead it to"
                " drive out their last ones."
            ),
        ),
        "counting": (
            _(
                "When the monte is empty, nothing is hidden: the opponent holds exactly the cards"
                " that you have not seen. The tracker lists them."
            ),
            _(
                "Go through them suit by suit. Which of your cards win? Who leads afterwards, and"
                " what must you then give up?"
            ),
        ),
        "last-fight": (
            _("The last trick is worth as much as an ace, and it often decides the deal."),
            _(
                "Plan backwards: choose the card that will take it, and see how you get the lead in"
                " time. It can be right to lose a trick now, and keep your winner."
            ),
        ),
    }[lesson]
