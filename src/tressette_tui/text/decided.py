"""What is said of a deal that ends before its last card: decided, conceded, called or left."""

from tressette_tui.engine import Record
from tressette_tui.engine.rules import TOTAL_THIRDS
from tressette_tui.game.seat import SeatState
from tressette_tui.text import amounts
from tressette_tui.text.catalogue import _
from tressette_tui.text.labels import friend_name


def standing(state: SeatState, hide_count: bool = False) -> str:
    """Why the rest of the deal need not be played, or nothing if it must."""
    me, winner = state.view.seat, None if hide_count else state.decided
    if winner == me:
        return _("You have won the match already.") if state.match else _("You have won already.")
    if winner is not None:
        return _("The match is lost already.") if state.match else _("This deal is lost already.")
    if state.takes_rest == me:
        return _("All the remaining tricks are yours.")
    return "" if state.takes_rest is None else _("You can take no more tricks.")


def stops_counting() -> str:
    return _("With help, this deal won't count.")


def before_leaving(state: SeatState, on_table: SeatState) -> tuple[str, str]:
    """The question, and what a yes would do to the game in that state."""
    question = _("Leave this match?") if state.match else _("Leave this deal?")
    if state is not on_table:
        question = _("Leave your own game, which is waiting?")
    if not state.counts_if_left:
        return question, _("You can take it up again from the history.")
    if state.decided == state.view.seat:
        return question, _("It is decided, and will count as won.")
    return question, _("It is decided, and will count as lost.")


def before_conceding(state: SeatState) -> tuple[str, str]:
    rest = amounts.thirds(TOTAL_THIRDS - sum(state.view.thirds))
    consequence = _("You give up all that is left: {thirds}.", thirds=rest)
    if state.match:
        consequence += " " + _("The points count in the match.")
    return _("Concede this deal?"), consequence


def may_call() -> str:
    return _("You have the points for the match.")


def before_calling() -> tuple[str, str]:
    risk = _("With the points, you win the match. Without, you give away this deal's 11.")
    return _("Call out?"), risk


def how_it_ended(record: Record) -> str:
    """Nothing for a deal that the two played to its last card."""
    if record.conceded is not None:
        mine = record.conceded == (record.seat or 0)
        if not mine and (name := friend_name.get()):
            return _("{name} conceded the rest.", name=name)
        return _("You conceded the rest.") if mine else _("The opponent conceded the rest.")
    if record.called is not None:
        mine = record.called == (record.seat or 0)
        if record.result.called_out is not None:
            if not mine and (name := friend_name.get()):
                return _("{name} called out.", name=name)
            return _("You called out.") if mine else _("The opponent called out.")
        short = amounts.points((record.needed or 0) - record.deal.result.points[record.called])
        if mine:
            return _("You called out {points} short.", points=short)
        if name := friend_name.get():
            return _("{name} called out {points} short.", name=name, points=short)
        return _("The opponent called out {points} short.", points=short)
    if record.auto_from is None:
        return ""
    return _(
        "The game played the rest for you, from trick {number}.", number=record.auto_from // 2 + 1
    )
