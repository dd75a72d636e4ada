"""What happens in a line of play, in sentences."""

from tressette_tui.coach.lines import Line
from tressette_tui.coach.reasons import Prize
from tressette_tui.text.catalogue import _
from tressette_tui.text.names import short_list
from tressette_tui.text.phrases import the_card


def opening(line: Line) -> list[str]:
    """A heading and a sentence, for the start of a line."""
    heading = _("What if you play {card}?", card=the_card(line.plays[0]))
    if line.draws:
        return [heading, _("One typical way, with hidden cards that the coach imagined.")]
    return [heading, _("Both hands are known, and both sides play their best.")]


def progress(line: Line, tricks: int) -> str:
    """Where a line stands after so many of its tricks."""
    trick, seat = line.tricks[tricks - 1], line.start.seat
    thirds = line.view(2 * tricks - bool(line.start.led)).thirds
    return _(
        "After {card}: {cards}, you {mine}, opponent {theirs}.",
        card=short_list(line.plays[:1]),
        cards=short_list((trick.lead, trick.reply)),
        mine=thirds[seat],
        theirs=thirds[1 - seat],
    )


def turning_point(line: Line, prize: Prize) -> str:
    """Who gets the prize that only one of two lines wins."""
    won = line.fates()[prize]
    what = the_card(prize) if prize else _("the last trick")
    if won:
        return _("Here you get {prize}.", prize=what)
    return _("Here the opponent gets {prize}.", prize=what)
