"""The book in words. `ai.book` has the maxims themselves."""

from typing import NamedTuple

from tressette_tui.ai.book import When
from tressette_tui.text.catalogue import _


class Wording(NamedTuple):
    name: str
    sentence: str
    reason: str


def heading(when: When) -> str:
    return {
        When.LEAD: _("When you lead"),
        When.FOLLOW: _("When you follow suit"),
        When.DISCARD: _("When you cannot follow"),
    }[when]


def name(maxim: str) -> str:
    return _wording()[maxim].name


def sentence(maxim: str) -> str:
    return _wording()[maxim].sentence


def reason(maxim: str) -> str:
    return _wording()[maxim].reason


def _wording() -> dict[str, Wording]:
    return {
        "run-your-suit": Wording(
            _("Run your suit"),
            _("Run a suit when you hold its best two, and more of it than are out."),
            _("The opponent soon has none, and must throw cards away while you keep the lead."),
        ),
        "lead-their-void": Wording(
            _("Lead their void"),
            _("Lead a suit that the opponent has just failed to follow."),
            _("Even a low card is likely to win there."),
        ),
        "keep-your-stopper": Wording(
            _("Keep your stopper"),
            _("Do not open a suit in which you hold the best card."),
            _("That card wins back the lead whenever the opponent opens the suit."),
        ),
        "lead-from-a-sequence": Wording(
            _("Lead from a sequence"),
            _("Lead one of two touching cards."),
            _("The one that stays does the work of both."),
        ),
        "keep-top-cards": Wording(
            _("Keep your top cards"),
            _("Do not lead a 3, a 2 or an ace."),
            _("Led, they catch only a low card, or are caught themselves."),
        ),
        "lead-above-figures": Wording(
            _("Lead above the figures"),
            _("Lead high enough that no figure can take it."),
            _("The opponent must then spend a top card, or leave you the trick."),
        ),
        "save-your-ace": Wording(
            _("Save your ace"),
            _("Give up an ace only when you have nothing else."),
            _("It is worth a whole point: three times any other card."),
        ),
        "three-waits-for-the-ace": Wording(
            _("The 3 waits for the ace"),
            _("Keep your 3 while the ace of its suit is out."),
            _("While you hold it, that ace cannot be led safely."),
        ),
        "bring-a-figure-home": Wording(
            _("Bring a figure home"),
            _("Win with a figure when you can."),
            _("It scores a third now, and would probably be lost later."),
        ),
        "win-cheaply": Wording(
            _("Win cheaply"),
            _("Otherwise win with your lowest winner."),
            _("You get the lead, and your higher cards stay for later."),
        ),
        "lose-cheaply": Wording(
            _("Lose cheaply"),
            _("If you cannot win, play your lowest."),
            _("Whatever you add to a lost trick is a gift."),
        ),
        "throw-worthless": Wording(
            _("Throw what is worthless"),
            _("Throw a 4–7."),
            _("A card of another suit never wins, so give nothing with it."),
        ),
    }
