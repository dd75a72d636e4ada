"""The help: the rules in force, the four tips and the keys."""

from tressette_tui.engine import Rules, Suit
from tressette_tui.text.catalogue import _


def how_to_play(rules: Rules) -> list[str]:
    draw = _("After each trick both players draw from the monte, the winner first.")
    if rules.shown_draws:
        draw = _(
            "After each trick both players draw from the monte, the winner first,"
            " and show the card drawn."
        )
    return [
        _("Each player gets 10 of the 40 cards. The other 20 lie face down: they are the monte."),
        _(
            "A trick is one card from each player. The strongest card of the suit led takes it,"
            " and its winner leads next."
        ),
        _(
            "You must follow suit if you can. If you cannot, play any card: there is no trump,"
            " so a card of another suit never takes the trick."
        ),
        draw,
        _("When the monte is empty, ten more tricks empty the hands."),
    ]


def scoring(rules: Rules, target: int) -> list[str]:
    values = _(
        "Cards count in thirds of a point, shown as dots. The last trick is worth 3 thirds more,"
        " which makes 35 thirds, or 11⅔ points."
    )
    if not rules.whole_points:
        return [values, _("18 thirds win the deal, so there is never a tie.")]
    declarations = _(
        "Declarations in the ten cards dealt are scored before your first card: the ace, 2 and 3"
        " of one suit (a napoletana) 3 points; three aces, 2s or 3s 3 points; all four 4 points."
    )
    return [
        values,
        _("Each player's thirds are rounded down to points, so the cards give 11 points a deal."),
        declarations if rules.declarations else _("Declarations are switched off."),
        _(
            "The match goes to {target}, checked at the end of a deal. If both players are there"
            " the higher wins; if they are level, another deal is played.",
            target=target,
        ),
        _(
            "Tables differ: some allow declarations completed by a draw, reward taking every point"
            " (cappotto), or let a player stop in mid-deal (chiamarsi fuori). This one does not."
        ),
    ]


def tips() -> list[str]:
    return [
        _("The 3 and the 2 beat the ace, so do not sacrifice a 3 for the sake of an ace."),
        _(
            "An ace is a sure point if you bring it out when its suit is exhausted from the"
            " opponent's hand, not in the first trick that comes."
        ),
        _(
            "Get rid of 4–7 when you do not need the trick, so that your valuable cards remain"
            " for the tricks that you are sure of."
        ),
        _("From the middle of the deal, watch the last trick: its point can turn a close result."),
    ]


def suit_meaning(suit: Suit) -> str:
    return {
        Suit.DENARI: _("coins"),
        Suit.COPPE: _("cups"),
        Suit.SPADE: _("swords"),
        Suit.BASTONI: _("clubs"),
    }[suit]


def key_list() -> list[tuple[str, str]]:
    return [
        ("1…0", _("Play the card in that place. A click plays it too.")),
        ("← →", _("Choose a card.")),
        (_("Enter"), _("Play the chosen card. Space does the same.")),
        ("n", _("Switch the card names between Italian and Arabic.")),
        ("h", _("Ask for a hint. The deal then counts as assisted.")),
        ("t", _("Show or hide the card tracker.")),
        ("u", _("Take back your last card. The deal then counts as assisted.")),
        ("f", _("Finish a deal that is decided: the game plays the rest.")),
        ("l", _("Learn: lessons, practice and your level.")),
        ("a", _("Mend Arabic that looks wrong.")),
        ("m", _("Open the menu: opponent, rules, language and history.")),
        ("q", _("Quit. The deal waits for you where it stands.")),
    ]
