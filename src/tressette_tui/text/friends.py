"""What is said of a game with a friend.

"Your friend" stands in for a missing name, so a name starts its sentence. No number follows a
name: after one in the other script, it would change sides.
"""

from typing import TYPE_CHECKING

from tressette_tui.game import Terms
from tressette_tui.game.friends.people import Score
from tressette_tui.game.friends.report import Report
from tressette_tui.game.friends.tickets import Surprise, Ticket
from tressette_tui.text.catalogue import _
from tressette_tui.text.labels import rules_name, shortened
from tressette_tui.wire.friends import LONGEST_NAME, Reason

if TYPE_CHECKING:
    from tressette_tui.game.friends.client import TableClient


def called(name: str) -> str:
    if name.isdigit():  # a second friend without a name
        name = _("Your friend") + f" {name}"
    return shortened(name, LONGEST_NAME) or _("Your friend")


def friend(report: Report | None) -> str:
    return called(report.friend_name if report else "")


def invites(name: str) -> str:
    return _("{name} invites you to play Tressette.", name=called(name))


def terms(terms: Terms) -> str:
    rules = rules_name(terms.rules)
    if not terms.rules.whole_points:
        return _("Rules: {rules}, one deal at a time.", rules=rules)
    places = {"rules": rules, "target": terms.target}
    calling = " " + _("You may call out.") if terms.rules.calling_out else ""
    if terms.rules.drawn_declarations:
        return (
            _("Rules: {rules}, a match to {target}, with drawn declarations.", **places) + calling
        )
    if terms.rules.declarations:
        return _("Rules: {rules}, a match to {target}, with declarations.", **places) + calling
    return _("Rules: {rules}, a match to {target}, without declarations.", **places) + calling


def trouble(client: "TableClient") -> str:
    """Why the game cannot go on just now, if it cannot."""
    sent, name = client.report and client.report.sent, friend(client.report)
    if sent and sent.closed:
        return _("{name} has left the table.", name=name)
    if client.refused and client.refused not in (Reason.UNREACHABLE, Reason.TOO_MANY):
        return refusal(client.refused)
    if not (sent and client.online):
        return _("No connection. Your game is safe; trying again…")
    if sent.cannot_save:
        return refusal(Reason.CANNOT_SAVE)
    away = not (sent.friend.connected or sent.ready)  # an offer can wait for them
    return _("{name} is not connected.", name=name) if away else ""


def surprise(ticket: Ticket) -> str:
    return {
        None: "",
        Surprise.WENT_BACK: _("The server lost the last moves. Play goes on from here."),
        Surprise.MOVED_ON: _("The game has moved on since you were last here."),
        Surprise.DEALT_AGAIN: _("The cards were dealt again, for the new device."),
        Surprise.DECK_CHANGED: refusal(Reason.DECK_CHANGED),
    }[ticket.surprise]


def offer(report: Report | None) -> str:
    """Who has asked for the next deal."""
    name = friend(report)
    if report and report.sent.ready:
        if not report.sent.friend.connected:
            return _("{name} has yet to answer. Your offer waits, even if you leave.", name=name)
        return _("{name} has yet to answer…", name=name)
    if not (report and report.sent.friend.ready):
        return ""
    if report.game_over:
        return _("{name} asks for a rematch.", name=name)
    return _("{name} is ready for the next deal.", name=name)


def score(score: Score) -> str:
    won, lost = score.deals
    deals = _("Deals: {won} won, {lost} lost.", won=won, lost=lost)
    if not any(score.matches):
        return deals
    won, lost = score.matches
    return deals + " " + _("Matches: {won} won, {lost} lost.", won=won, lost=lost)


def seat_asked(report: Report | None, number: int) -> tuple[str, str]:
    """The question, and what a yes would do."""
    return _("{name} is on a new device?", name=friend(report)), _(
        "Someone asks for their seat. Agree only if your friend tells you the number {number}."
        " An undecided deal is dealt again.",
        number=number,
    )


def tab_title(report: Report | None) -> str:
    if report and report.wants_player:
        return "● " + _("Your turn · Tressette")
    return ""


def standing(ticket: Ticket) -> tuple[str, str]:
    """Who it is with, and where it stands."""
    report = ticket.report
    if not (report and report.state):
        return _("Your invitation") if ticket.hosting else _("An invitation"), _("No answer yet")
    if not ticket.live:
        where = _("Table closed") if report.sent.closed else _("Seat lost")
    elif report.sent.asked:
        where = _("Asks for their seat")
    elif not report.record:
        where = _("Your turn") if report.my_turn else _("Their turn")
    elif report.wants_player:
        where = _("Wants to play")
    else:
        over = _("Play again") if report.game_over else _("Play on")
        where = _("No answer yet") if report.sent.ready else over
    return called(report.friend_name), where


def refusal(reason: Reason) -> str:
    return {
        Reason.LONG_NAME: _("A name can be no longer than {n} letters.", n=LONGEST_NAME),
        Reason.UNKNOWN_INVITATION: _(
            "There is no such invitation. Check the link, or ask for a new one."
        ),
        Reason.USED: _("This invitation has already been used. Ask for a new one."),
        Reason.DECLINED: _("Your friend has not agreed. Ask them for a new invitation."),
        Reason.CLOSED: _("This table has been closed. Ask for a new invitation."),
        Reason.CANCELLED: _("This invitation was cancelled. Ask for a new one."),
        Reason.EXPIRED: _("This has expired: an invitation waits a week, and a table two years."),
        Reason.UNKNOWN_TOKEN: _("Your seat has gone to another device, or the server has lost it."),
        Reason.FULL: _("There is no room for another table just now. Please try later."),
        Reason.TOO_MANY: _("That was too many requests. Please wait a little."),
        Reason.UNREACHABLE: _(
            "There is no answer. Check that your friend's game is open,"
            " and that you are both on the same network."
        ),
        Reason.CERTIFICATE: _(
            "The server's certificate cannot be verified. Check the link, and this computer's date."
        ),
        Reason.CANNOT_SAVE: _("The server cannot save. Play waits until it can."),
        Reason.DECK_CHANGED: _("The server changed the sealed deck. This deal does not count."),
        Reason.OTHER_WINDOW: _("This game is being played in another window."),
    }.get(reason) or _("The server's answer is not a game of Tressette.")


def cannot_listen(port: int) -> str:
    return _(
        "Port {port} could not be opened. Another program, or another window of this game,"
        " may be using it.",
        port=port,
    )
