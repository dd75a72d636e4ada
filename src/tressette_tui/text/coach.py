"""What the coach says of a card and of a deal. `text.hints` has a hint's sentence."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from tressette_tui.ai.book import KEEPS_PAIRS, read
from tressette_tui.coach.grades import Grade, Graded, Luck, lesson_of, moments
from tressette_tui.coach.lines import Line
from tressette_tui.coach.reasons import Comparison, Odds, Prize, Why
from tressette_tui.engine import View
from tressette_tui.engine.rules import TOTAL_THIRDS
from tressette_tui.text import amounts, book
from tressette_tui.text.catalogue import _, ngettext, right_to_left
from tressette_tui.text.hints import hint_line as hint_line
from tressette_tui.text.hints import purpose
from tressette_tui.text.labels import friend_name
from tressette_tui.text.names import short_list
from tressette_tui.text.phrases import the_card, the_cards

if TYPE_CHECKING:
    from tressette_tui.coach.hint import Hint

_LUCKY = 1.5  # thirds
_LISTED = 2  # cards that tie with a hint's are named, up to so many


def hint_detail(hint: "Hint") -> list[str]:
    """Short paragraphs for whoever asks why: the maxim or the count, the odds and the price."""
    view, against, lines = hint.view, hint.against, []
    if not view.monte_count and view.out:
        lines.append(_("Every card still out is theirs: {cards}.", cards=short_list(view.out)))
    elif hint.maxim == KEEPS_PAIRS and read(view).pairs:
        lines.append(book.with_drawn_declarations())
    elif hint.maxim:
        lines.append(f"{book.sentence(hint.maxim)} {book.reason(hint.maxim)}")
    elif against:
        lines.append(_("The book would play {card}.", card=the_card(against.worse)))
    if against and (against.cause or against.why is Why.KEEPS_PAIR):
        lines.append(" ".join([_cost(view, against, against.cost), *_odds(view, against)]))
    if hint.as_good:
        lines.append(_("Just as good: {cards}.", cards=the_cards(hint.as_good[:_LISTED], "or")))
    return lines or [_("You must follow suit.")]


def grade_name(graded: Graded) -> str:
    return {
        Grade.BEST: _("Best"),
        Grade.GOOD: _("Good"),
        Grade.NO_DIFFERENCE: _("No difference"),
        Grade.INACCURACY: _("Inaccuracy"),
        Grade.MISTAKE: _("Mistake"),
        Grade.BLUNDER: _("Blunder"),
        Grade.FORCED: _("Forced"),
    }[graded.grade]


def verdict(graded: Graded) -> str:
    """What a card costs, without naming the better one."""
    card, comparison = the_card(graded.card), graded.comparison
    if graded.grade is Grade.FORCED:
        return _("{card:The} is the only card that you may play.", card=card)
    if comparison is None:
        return _("{card:The} is the best card.", card=card)
    if graded.grade is Grade.NO_DIFFERENCE:
        return _("{card:The} changes little here, but keep what counts while you can.", card=card)
    if graded.threw_win:
        return _("{card:The} throws the win away.", card=card)
    if graded.is_error:
        return _cost(graded.view, comparison, graded.cost)
    if graded.grade is Grade.BEST:
        return _("{card:The} is just as good.", card=card)
    return _("{card:The} is nearly as good.", card=card)


def advice(graded: Graded) -> str:
    """The better card, with the maxim that an error breaks or else with what that card is for."""
    assert graded.comparison
    best = the_card(graded.best)
    off_book = graded.best in read(graded.view).broken
    if graded.maxim and not off_book:
        return _("{maxim}: play {card}.", maxim=book.name(graded.maxim), card=best)
    why = purpose(graded.view, graded.comparison)
    if graded.maxim:
        better = _("Better still, play {card}, {why}.", card=best, why=why)
        return f"{book.name(graded.maxim)}. {better}"
    if off_book and graded.is_error:
        return _("An exception: play {card}, {why}.", card=best, why=why)
    return _("Play {card}, {why}.", card=best, why=why)


def what_about(graded: Graded) -> list[str]:
    """A line on what any legal card costs, then the better card and the odds."""
    if not (graded.comparison and (graded.comparison.cause or graded.reason is Why.KEEPS_PAIR)):
        return [verdict(graded)]
    return [verdict(graded), advice(graded), " ".join(_odds(graded.view, graded.comparison))]


def _cost(view: View, comparison: Comparison, cost: float) -> str:
    card, whole = the_card(comparison.worse), round(cost)
    if not view.monte_count:
        return ngettext(
            "{card:The} costs {n} third.", "{card:The} costs {n} thirds.", whole, card=card
        )
    if cost < 0.75:
        return _("{card:The} costs less than a third.", card=card)
    return ngettext(
        "{card:The} costs about {n} third.", "{card:The} costs about {n} thirds.", whole, card=card
    )


def _odds(view: View, comparison: Comparison) -> Iterator[str]:
    """The prize that the better card gains and the one that it pays, or in the ending its line."""
    if comparison.why is Why.KEEPS_PAIR:
        cards = the_cards((comparison.worse, *comparison.cards))
        yield _("You hold {cards}: one draw can make them a declaration.", cards=cards)
        return
    assert comparison.cause
    if comparison.lines:
        tricks = (short_list((t.lead, t.reply)) for t in Line(view, comparison.lines[0]).tricks)
        yield _("Best play: {cards}.", cards=" · ".join(tricks))
        return
    places = {"card": the_card(comparison.better), **_chances(comparison.cause.odds)}
    if comparison.cause.odds.prize == comparison.better:
        yield _("Played now, {card} scores {high} of the time instead of {low}.", **places)
    else:
        yield _("With {card} you get {prize} {high} of the time instead of {low}.", **places)
    if comparison.price:
        yield _("The price: you get {prize} less often.", **_chances(comparison.price))


def stated(odds: Odds) -> tuple[float, float]:
    """The two chances as they are said: in steps of 5%, unless that would blur the difference."""
    steps = 20 if abs(odds.better - odds.worse) >= 0.075 else 100
    return round(steps * odds.better) / steps, round(steps * odds.worse) / steps


def _chances(odds: Odds) -> dict[str, object]:
    high, low = (amounts.percent(min(max(chance, 0.01), 0.99)) for chance in stated(odds))
    return {"prize": prize_name(odds.prize), "high": high, "low": low}


def prize_name(prize: Prize) -> str:
    return str(the_card(prize)) if prize else _("the last trick")


def takeaway(grades: Sequence[Graded], called_too_soon: bool = False) -> str:
    """The one thing to remember from a deal."""
    if called_too_soon:
        return _("Remember: count your points before you call out.")
    lesson = lesson_of(grades)
    if lesson == "counting":
        return _("Remember: once the monte is empty, count their hand.")
    if lesson:
        return _("Remember: {maxim}.", maxim=book.name(lesson))
    if any(graded.is_error for graded in grades):
        return _("Your only errors were ones that no maxim covers.")
    return _("You made no error in this deal.")


def rule_of(lesson: str) -> str:
    """What a deal's lesson says, in a sentence."""
    return book.ending()[1] if lesson == "counting" else book.sentence(lesson)


def given_up(grades: Sequence[Graded], called_too_soon: bool) -> list[str]:
    """What the player's cards cost. It is left unsaid after a false call, which lost the deal."""
    if called_too_soon:
        return []
    total = round(sum(graded.cost for graded in grades))
    if not total:
        return [_("You gave up next to nothing.")]
    return [ngettext("You gave up about {n} third.", "You gave up about {n} thirds.", total)]


def luck_rows(luck: Luck) -> list[tuple[str, str]]:
    """A sum in thirds, from an even share to those taken."""

    def signed(part: float) -> str:
        # The mark keeps the sign on the left of its number in a line that runs from the right.
        mark = "\u200e" if right_to_left() else ""
        sign = "+" if part > 0 else "-" if part < 0 else ""
        return mark + sign + amounts.decimal(abs(part))

    name = friend_name.get()
    return [
        (_("Half of all the thirds"), amounts.decimal(TOTAL_THIRDS / 2)),
        (_("The cards dealt"), signed(luck.deal)),
        (_("The cards drawn"), signed(luck.draws)),
        (_("Your errors"), signed(luck.own_play)),
        (
            _("{name}'s errors", name=name) if name else _("The opponent's errors"),
            signed(luck.other_play),
        ),
        (_("The thirds that you took"), amounts.decimal(luck.taken)),
    ]


def review_lines(
    grades: Sequence[Graded], luck: Luck | None, called_too_soon: bool = False
) -> list[str]:
    """A short review, for a reader with no screen."""
    lines = [takeaway(grades, called_too_soon)]
    if lesson := lesson_of(grades, called_too_soon):
        lines.append(rule_of(lesson))
    lines += given_up(grades, called_too_soon)
    for graded in moments(grades):
        trick = _("Trick {number}", number=graded.trick)
        lines.append(f"{trick}. {verdict(graded)} {advice(graded)}")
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
        skill = _("The two of you played about equally well.")
    elif name := friend_name.get():
        skill = _("You played better.") if play > 0 else _("{name} played better.", name=name)
    else:
        skill = (
            _("You played better than the opponent.")
            if play > 0
            else _("The opponent played better than you.")
        )
    return f"{cards} {skill}"
