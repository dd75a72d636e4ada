"""What the coach says of a card, a hint and a deal. `text.reasons` has the reasons themselves."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tressette_tui.coach.grades import Grade, Graded, Luck, costliest_maxim, moments
from tressette_tui.coach.reasons import Why
from tressette_tui.engine import Card
from tressette_tui.engine.rules import TOTAL_THIRDS
from tressette_tui.text import amounts, book
from tressette_tui.text.catalogue import _, right_to_left
from tressette_tui.text.endings import no_difference
from tressette_tui.text.names import card_name
from tressette_tui.text.phrases import the_card, the_cards
from tressette_tui.text.reasons import explain, principle

if TYPE_CHECKING:
    from tressette_tui.coach.hint import Hint

_NO_WORSE = (Why.NEAR_TIE, Why.NO_DIFFERENCE, Why.SURER_WIN)
_LUCKY = 1.5  # thirds
_LISTED = 2  # cards that tie with a hint's are named, up to so many


def thirds(amount: float, exact: bool) -> str:
    if exact:
        return amounts.thirds(round(amount))
    return _("about {amount} thirds", amount=amounts.decimal(amount))


def hint_lines(hint: "Hint | None") -> list[str]:
    """A heading, then a paragraph for each reason. None is a hint not yet worked out."""
    if hint is None:
        return [_("The coach is thinking…")]
    return [_("Hint: {card}.", card=card_name(hint.card)), *why_best(hint)]


def best_card_lines(hint: "Hint") -> list[str]:
    """The same, for looking back."""
    if len(hint.view.legal) == 1:
        return [_("{card:The} is the only card that you may play.", card=the_card(hint.card))]
    return [_("{card:The} is the best card.", card=the_card(hint.card)), *why_best(hint)]


def why_best(hint: "Hint") -> list[str]:
    view = hint.view
    if len(view.legal) == 1:
        return [_("It is the only card that you may play.")]
    if not hint.reasons:
        if view.monte_count:
            return [_("A near tie: every card that you may play is about as good.")]
        return [no_difference(view, round(hint.thirds))]
    paragraphs = [
        " ".join(
            [_("Why not {card}?", card=the_card(each.worse)), *explain(view, each, brief=True)]
        )
        for each in hint.reasons
    ]
    if said := next(filter(None, map(principle, hint.reasons)), None):
        paragraphs[:0] = said
    named = [each.worse for each in hint.reasons]
    as_good = [card for card in hint.as_good if card not in named]
    if as_good and hint.matters:
        cards = str(the_cards(as_good[:_LISTED], "or"))
        if len(as_good) > _LISTED:
            cards = _("{cards}, among others", cards=cards)
        tie = _("About as good: {cards}.", cards=cards)
        paragraphs.append(tie if view.monte_count else _("Just as good: {cards}.", cards=cards))
    if not hint.matters:
        paragraphs.insert(0, _("A close choice: no card here is an error."))
    return paragraphs


def grade_name(graded: Graded) -> str:
    if graded.reason in (Why.NO_DIFFERENCE, Why.NEAR_TIE):
        return _("No difference")
    return {
        Grade.BEST: _("Best"),
        Grade.GOOD: _("Good"),
        Grade.INACCURACY: _("Inaccuracy"),
        Grade.MISTAKE: _("Mistake"),
        Grade.BLUNDER: _("Blunder"),
        Grade.FORCED: _("Forced"),
    }[graded.grade]


def verdict(graded: Graded) -> str:
    """What a card costs, without naming the better one."""
    card = the_card(graded.card)
    if graded.grade is Grade.FORCED:
        return _("{card:The} is the only card that you may play.", card=card)
    if graded.comparison is None:
        return _("{card:The} is the best card.", card=card)
    if graded.comparison.why in _NO_WORSE:
        return explain(graded.view, graded.comparison)[0]
    cost = thirds(graded.cost, graded.exact)
    if graded.threw_win:
        return _("{card:The} costs {thirds}, and throws the win away.", card=card, thirds=cost)
    if graded.is_error:
        return _("{card:The} costs {thirds}.", card=card, thirds=cost)
    return _("{card:The} is close: it costs only {thirds}.", card=card, thirds=cost)


def better(card: Card) -> str:
    return _("Better: {card}.", card=card_name(card))


def card_lines(graded: Graded, brief: bool = False) -> list[str]:
    """A heading with the card's cost, then its cause. It answers "why not this card?" too."""
    heading, comparison = verdict(graded), graded.comparison
    if comparison is None:
        return [heading]
    sentences = explain(graded.view, comparison, brief)
    if comparison.why in _NO_WORSE:
        return sentences
    return [f"{heading} {better(graded.best)}", " ".join(sentences)]


def given_up(grades: Sequence[Graded]) -> str:
    total = sum(graded.cost for graded in grades)
    return _("Your cards gave up {thirds} in all.", thirds=thirds(total, exact=False))


def tally(grades: Sequence[Graded]) -> str:
    marks = [graded.grade for graded in grades]
    return _(
        "Blunders: {blunders} · Mistakes: {mistakes} · Inaccuracies: {inaccuracies}",
        blunders=marks.count(Grade.BLUNDER),
        mistakes=marks.count(Grade.MISTAKE),
        inaccuracies=marks.count(Grade.INACCURACY),
    )


def luck_rows(luck: Luck) -> list[tuple[str, str]]:
    """A sum in thirds, from an even share to those taken."""

    def signed(part: float) -> str:
        # The mark keeps the sign on the left of its number in a line that runs from the right.
        return (
            "\u200e" * right_to_left()
            + ("+" if part > 0 else "-" * (part < 0))
            + amounts.decimal(abs(part))
        )

    return [
        (_("Half of all the thirds"), amounts.decimal(TOTAL_THIRDS / 2)),
        (_("The cards dealt"), signed(luck.deal)),
        (_("The cards drawn"), signed(luck.draws)),
        (_("Your errors"), signed(luck.own_play)),
        (_("The opponent's errors"), signed(luck.other_play)),
        (_("The thirds that you took"), amounts.decimal(luck.taken)),
    ]


def review_lines(grades: Sequence[Graded], luck: Luck | None) -> list[str]:
    """A short review, for a reader with no screen."""
    lines = [given_up(grades)]
    for graded in moments(grades):
        lines.append(
            " ".join([_("Trick {number}", number=graded.trick) + ".", *card_lines(graded)])
        )
    if luck:
        lines += [luck_summary(luck), *(f"{label}: {part}" for label, part in luck_rows(luck))]
    return lines


def luck_summary(luck: Luck) -> str:
    """Says which way luck went, and whether it or the play counted for more."""
    chance, play = luck.deal + luck.draws, luck.own_play + luck.other_play
    if luck.deal < -_LUCKY and luck.draws > _LUCKY:
        cards = _("You were dealt the weaker hand, but the draws went your way.")
    elif luck.deal > _LUCKY and luck.draws < -_LUCKY:
        cards = _("You were dealt the stronger hand, but the draws went against you.")
    elif abs(chance) < _LUCKY:
        cards = _("The luck of the cards was about even.")
    else:
        cards = (
            _("You were lucky with the cards.")
            if chance > 0
            else _("You were unlucky with the cards.")
        )
    if abs(play) < 1:
        skill = _("You and the opponent played about equally well.")
    else:
        skill = (
            _("You played better than the opponent.")
            if play > 0
            else _("The opponent played better than you.")
        )
    return f"{cards} {skill}"


def hint_line(hint: "Hint") -> str:
    """One sentence about the card to play."""
    return _("Hint: {card}.", card=card_name(hint.card))


def hint_detail(hint: "Hint") -> list[str]:
    """Short paragraphs for whoever asks why."""
    return why_best(hint)


def what_about(graded: Graded) -> list[str]:
    """Short paragraphs on any legal card: its cost, the maxim that it breaks, and the odds."""
    return card_lines(graded)


def takeaway(grades: Sequence[Graded]) -> str:
    """The one line to remember from a deal."""
    maxim = costliest_maxim(grades)
    return book.sentence(maxim) if maxim else given_up(grades)
