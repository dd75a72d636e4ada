"""The help: the rules in force, the four tips and the keys."""

from tressette_tui.engine import Rules, Suit
from tressette_tui.text.catalogue import _


def how_to_play(rules: Rules) -> list[str]:
    draw = _("After each trick both draw from the monte, the winner first, until it is empty.")
    return [
        _("Each plays one card. The stronger of the suit led takes the trick, and leads next."),
        _("Follow suit if you can. There is no trump: another suit never takes the trick."),
        draw + " " + _("Each card drawn is shown.") if rules.shown_draws else draw,
    ]


def scoring(rules: Rules, target: int) -> list[str]:
    total = _("The last trick adds 3 thirds: 35 in all, or 11⅔ points.")
    if not rules.whole_points:
        return [total + " " + _("18 thirds win the deal.")]
    declarations = _(
        "Declarations in the cards dealt: the ace, 2 and 3 of a suit (a napoletana), or three"
        " aces, 2s or 3s, score 3 points. All four score 4."
    )
    lines = [total + " " + _("Only whole points count.")]
    if rules.declarations:
        lines.append(declarations)
    if rules.drawn_declarations:
        lines.append(drawn_declarations())
    lines.append(
        _("The match goes to {target}. If both get there, the higher wins.", target=target)
    )
    return [*lines, calling_out()] if rules.calling_out else lines


def drawn_declarations() -> str:
    return _("A drawn card that completes a napoletana or a set in your hand scores it at once.")


def calling_out() -> str:
    return _("On lead with enough points, call out to win the match. A wrong call gives away 11.")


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


def keys() -> dict[str, str]:
    return {
        "1…0": _("Play that card. A click plays it too."),
        "← →": _("Choose a card."),
        _("Enter"): _("Play the chosen card."),
        "h": _("Ask for a hint. The deal will not count."),
        "w": _("Ask why."),
        "u": _("Take back your card. The deal will not count."),
        "t": _("See which cards have gone."),
        "f": _("Finish a decided deal: the rest plays itself."),
        "n": _("Name the cards in Italian or in Arabic."),
        "l": _("Learn: lessons, practice and your level."),
        "a": _("Fix Arabic that looks wrong."),
        "m": _("Open the menu."),
        "q": _("Quit. The deal waits for you."),
    }
