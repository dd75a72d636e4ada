"""The book in words, with an example of each maxim. `ai.book` has the maxims themselves."""

from tressette_tui.ai.book import When
from tressette_tui.engine import Card, View
from tressette_tui.text.catalogue import _
from tressette_tui.text.help import tips

# The cards played so far, and the part of the hand that matters.
_EXAMPLES = {
    "cash-a-safe-ace": ("3c 2c", "Ac 6c Ks 5b"),
    "run-your-suit": ("Ad Qd Jd 7d", "3d 2d Kd 5s"),
    "lead-their-void": ("Kb 4d", "5b Qc 7s"),
    "keep-your-stopper": ("", "3c 6c 7s"),
    "lead-from-a-sequence": ("", "Kd Qd Kb 5s"),
    "keep-top-cards": ("", "2c As Qb"),
    "lead-high": ("", "Ks 7s 4d"),
    "three-waits-for-the-ace": ("Kc", "3c 5c"),
    "bring-points-home": ("5d", "2d Jd 6d"),
    "win-cheaply": ("5b", "2b 7b 4b"),
    "lose-cheaply": ("3s", "As Qs 5s"),
    "throw-worthless": ("2d", "Jc Kb 7b 4b 5s"),
}
# The tip that each of these maxims sharpens, by its place. The last tip is for the ending.
_TIPS = {"three-waits-for-the-ace": 0, "cash-a-safe-ace": 1, "throw-worthless": 2, None: 3}


def example(maxim: str) -> View:
    """A position in which this maxim decides."""
    plays, hand = (tuple(map(Card, cards.split())) for cards in _EXAMPLES[maxim])
    return View(len(plays) % 2, hand, plays)


def title() -> str:
    return _("The book")


def tip(maxim: str | None) -> str:
    """The one of the four tips that stands beside a maxim, or with None beside the ending."""
    return _("Tip: {tip}", tip=tips()[_TIPS[maxim]]) if maxim in _TIPS else ""


def introduction() -> str:
    return _(
        "Twelve maxims, for as long as the monte lasts. Go down the list: each narrows your choice,"
        " unless it would leave no card. A card is out if it is neither played nor in your hand."
    )


def heading(when: When) -> str:
    return {
        When.LEAD: _("When you lead"),
        When.FOLLOW: _("When you follow suit"),
        When.DISCARD: _("When you cannot follow"),
    }[when]


def ending() -> tuple[str, str]:
    """A heading and a sentence."""
    return _("When the monte is empty"), _("Count: every card still out is in the opponent's hand.")


def with_drawn_declarations() -> str:
    return _("With drawn declarations, first keep any two that a draw can complete.")


def name(maxim: str) -> str:
    return _wording()[maxim][0]


def sentence(maxim: str) -> str:
    return _wording()[maxim][1]


def reason(maxim: str) -> str:
    return _wording()[maxim][2]


def _wording() -> dict[str, tuple[str, str, str]]:
    return {
        "cash-a-safe-ace": (
            _("Cash a safe ace"),
            _("Lead an ace once the opponent cannot hold its 3 or 2."),
            _("With both played or yours, it is a sure point. Later you may not get the lead."),
        ),
        "run-your-suit": (
            _("Run your suit"),
            _("Lead your sure winners in a suit if they equal or outnumber its cards out."),
            _("In any order: the opponent runs dry, and must throw cards while you keep the lead."),
        ),
        "lead-their-void": (
            _("Lead their void"),
            _("Lead a suit that the opponent failed to follow in the last two tricks."),
            _("Even a low card should win there. If draws are shown, look out for a higher one."),
        ),
        "keep-your-stopper": (
            _("Keep your stopper"),
            _("Do not lead a suit in which you hold the best card left."),
            _("That card stops the opponent's run, and wins you back the lead."),
        ),
        "lead-from-a-sequence": (
            _("Lead from a sequence"),
            _("Lead from two cards of a suit with nothing out between them."),
            _("The one that stays does the work of both."),
        ),
        "keep-top-cards": (
            _("Keep your top cards"),
            _("Do not lead a 3, a 2 or an ace."),
            _("Led, they catch only a low card, or are caught themselves."),
        ),
        "lead-high": (
            _("Lead high"),
            _("Lead the card that the fewest cards out can beat."),
            _("A low lead lets the opponent win with a figure, and score it."),
        ),
        "three-waits-for-the-ace": (
            _("The 3 waits for the ace"),
            _("Keep your 3 while the ace of its suit is out."),
            _("Do not spend it on less: while you hold it, that ace cannot be led safely."),
        ),
        "bring-points-home": (
            _("Bring points home"),
            _("Win with a figure, or better with an ace whose 3 and 2 you lack."),
            _("Kept, it may fall to a higher card. An ace beside your own 3 or 2 can wait."),
        ),
        "win-cheaply": (
            _("Win cheaply"),
            _("Take the trick with your lowest winner."),
            _("You get the lead, and your higher cards stay for later."),
        ),
        "lose-cheaply": (
            _("Lose cheaply"),
            _("If you cannot win, play your lowest, and an ace last of all."),
            _("Whatever you add to a lost trick is a gift."),
        ),
        "throw-worthless": (
            _("Throw what is worthless"),
            _("Throw a 4–7, from your longest suit."),
            _("It gives nothing away, and your short suits keep their guards."),
        ),
    }
