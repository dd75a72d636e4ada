"""What the coach says."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tressette_tui.coach.reasons import Reason, Why
from tressette_tui.engine import Rules, View
from tressette_tui.text import amounts
from tressette_tui.text.catalogue import _, ngettext
from tressette_tui.text.names import card_list, card_name, suit_name

if TYPE_CHECKING:
    from tressette_tui.coach.hint import Hint
    from tressette_tui.coach.review import Graded

_NEAR_TIE_CHANCE = 0.01
_NEAR_TIE_POINTS = 0.05


def sentence(reason: Reason) -> str:
    """It follows the name of the best card, so only a drawback has to name a card again."""
    card = card_name(reason.cards[0]) if reason.cards else ""
    others = card_list(reason.cards[1:])
    suit = suit_name(reason.suit) if reason.suit else ""
    return {
        Why.ONLY_CARD: _("It is the only card that you may play."),
        Why.ALL_EQUAL: _("Every card that you may play is equally good."),
        Why.CATCHES_ACE: _("It is sure to capture the opponent's ace."),
        Why.ACE_HOME: _("It takes this trick, and brings its own point safely home."),
        Why.FIGURE_HOME: _("It takes this trick, and brings its own third safely home."),
        Why.LEAVES_LEAD: _("It lets this trick go, so the opponent must lead the next."),
        Why.WEAKEST: _("You cannot take this trick, and have nothing weaker to play."),
        Why.FORCES_TOP: _(
            "Only {others} can beat it: it wins, or it drives out a top card.", others=others
        ),
        Why.TAKES_TRICK: _("It is your lowest card that takes this trick."),
        Why.KEEPS_TOP: _(
            "There is no ace to capture here, so save {others} for a richer trick.", others=others
        ),
        Why.WORTHLESS: _("It is worth nothing, so it risks none of your thirds."),
        Why.ACE_SAFE: _(
            "The opponent cannot hold the 3 or the 2 of {suit}, so your ace is safe.", suit=suit
        ),
        Why.SUIT_EXHAUSTED: _(
            "The opponent failed to follow {suit}, and has drawn one card at most since.", suit=suit
        ),
        Why.SURE_WINNER: _("The opponent cannot beat it, so you keep the lead."),
        Why.LONG_SUIT: _(
            "No suit of yours is longer than {suit}: lead it to wear down the opponent's.",
            suit=suit,
        ),
        Why.LAST_TRICK: _("After it, best play gives you the last trick and its point."),
        Why.WINS_DEAL: _("After it you can force a win."),
        Why.ACE_EXPOSED: _(
            "The opponent may hold {others}, which would capture your ace.", others=others
        ),
        Why.TOP_SPENT: _(
            "{card} is one of your strongest cards, and is not sure to capture an ace here.",
            card=card,
        ),
        Why.GIVES_THIRDS: _(
            "{card} loses this trick, and hands over its own value too.", card=card
        ),
        Why.UNGUARDS: _(
            "{card} leaves {others} alone in its suit, open to capture.", card=card, others=others
        ),
    }[reason.why]


def hint_lines(hint: "Hint | None", view: View) -> list[str]:
    """None is a hint that is still being worked out."""
    if hint is None:
        return [_("The coach is thinking…")]
    why = sentence(hint.reason) if hint.reason else _margin(hint, view.rules)
    return [_("Hint: {card}.", card=card_name(hint.card)), why]


def _margin(hint: "Hint", rules: Rules) -> str:
    if hint.thirds_margin:
        more = amounts.thirds(hint.thirds_margin)
        return _("With best play it takes {thirds} more than the next best card.", thirds=more)
    if hint.margin < (_NEAR_TIE_POINTS if rules.whole_points else _NEAR_TIE_CHANCE):
        return _("Another card is about as good.")
    if rules.whole_points:
        return _(
            "It scores about {points} points more than the next best card.",
            points=amounts.decimal(hint.margin),
        )
    return _(
        "It wins {percent} more often than the next best card.",
        percent=amounts.percent(hint.margin),
    )


def is_error(graded: "Graded") -> bool:
    """Whether there is something to say of it: thirds thrown away count even in a won ending."""
    return graded.grade in ("inaccuracy", "mistake", "blunder") or graded.thirds_lost > 0


def grade_name(graded: "Graded") -> str:
    if graded.thirds_lost and graded.grade in ("best", "good"):
        return _("Slip")
    return {
        "best": _("Best"),
        "good": _("Good"),
        "inaccuracy": _("Inaccuracy"),
        "mistake": _("Mistake"),
        "blunder": _("Blunder"),
        "forced": _("Forced"),
    }[graded.grade]


def cost(graded: "Graded", rules: Rules) -> str:
    """What an error gave up, without naming the better card."""
    card = card_name(graded.card)
    if graded.thirds_lost and (rules.whole_points or not graded.lost):
        return _(
            "{card} throws away {thirds}.", card=card, thirds=amounts.thirds(graded.thirds_lost)
        )
    if rules.whole_points:
        return _(
            "{card} gives up about {points} points.", card=card, points=amounts.decimal(graded.lost)
        )
    if graded.exact:
        return _("{card} turns a sure win into a loss against best play.", card=card)
    share = amounts.percent(graded.lost)
    return _("{card} cuts your chance of winning by {percent}.", card=card, percent=share)


def better(graded: "Graded", rules: Rules) -> tuple[str, str]:
    """The better card, and why: a reason if one holds, or else just what was lost."""
    why = sentence(graded.reason) if graded.reason else cost(graded, rules)
    return _("Better: {card}.", card=card_name(graded.best)), why


def luck(quality: float, rules: Rules) -> str:
    if rules.whole_points:
        return _(
            "Luck: the hand you were dealt was worth {points} points.",
            points=amounts.decimal(quality),
        )
    share = amounts.percent(quality)
    if quality >= 0.6:
        return _("Luck: a strong hand, which wins {percent} of deals.", percent=share)
    if quality <= 0.4:
        return _("Luck: a weak hand, which wins {percent} of deals.", percent=share)
    return _("Luck: an ordinary hand, which wins {percent} of deals.", percent=share)


def skill(grades: Sequence["Graded"], rules: Rules) -> str:
    lost = sum(graded.lost for graded in grades)
    if rules.whole_points:
        return _("Play: your choices gave up {points} points in all.", points=amounts.decimal(lost))
    return ngettext(
        "Play: in all, your choices gave up {n} percentage point of chance.",
        "Play: in all, your choices gave up {n} percentage points of chance.",
        round(100 * lost),
    )


def tally(grades: Sequence["Graded"]) -> tuple[str, str]:
    """Every error is in one of the counts, so they add up to the number that the drill shows."""
    marks = [graded.grade.value for graded in grades if is_error(graded)]
    grave = {"mistakes": marks.count("mistake"), "blunders": marks.count("blunder")}
    slight = {
        "inaccuracies": marks.count("inaccuracy"),
        "slips": marks.count("best") + marks.count("good"),
    }
    return (
        _("Blunders: {blunders} · Mistakes: {mistakes}", **grave),
        _("Inaccuracies: {inaccuracies} · Slips: {slips}", **slight),
    )
