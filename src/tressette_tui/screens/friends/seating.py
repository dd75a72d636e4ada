"""Taking a player to a friend's table: by a new invitation, or back to a game that is waiting."""

from collections.abc import Callable
from functools import partial

from textual import work

from tressette_tui.game import Terms
from tressette_tui.game.actions import Ready
from tressette_tui.game.friends.client import TableClient
from tressette_tui.game.friends.invitations import Invitation
from tressette_tui.game.friends.people import MOST_FRIENDS, friends
from tressette_tui.game.friends.tickets import Ticket, forget_old_tickets
from tressette_tui.game.friends.transport import CannotListen, Transport
from tressette_tui.screens import places
from tressette_tui.screens.base_app import BaseApp
from tressette_tui.screens.friends.waiting import WaitingPage, table_in
from tressette_tui.screens.pages.questions import Question
from tressette_tui.text import friends as says
from tressette_tui.text.catalogue import _
from tressette_tui.wire.friends import Refused


def transport_for(app: BaseApp, ticket: Ticket) -> Transport:
    if not ticket.origin:
        return app.own_server.transport
    from tressette_tui.game.friends.http import HttpTransport  # the history needs no aiohttp

    return HttpTransport(ticket.origin)


def in_reach(app: BaseApp, ticket: Ticket) -> bool:
    """Not if it is on a terminal's own server, until that is open at its port."""
    return not ticket.port or ticket.port == app.own_server.port


def has_room(app: BaseApp) -> bool:
    """For another friend. If not, the player is told."""
    forget_old_tickets(app.settings.store)
    if full := len(friends(app.settings.store)) >= MOST_FRIENDS:
        app.tell(
            _("You have {n} friends and invitations. Please remove one first.", n=MOST_FRIENDS)
        )
    return not full


def invite(app: BaseApp, terms: Terms, name: str) -> None:
    under_way = any(each.group == "inviting" and not each.is_finished for each in app.workers)
    if has_room(app) and not under_way:
        _with_server(app, 0, partial(_lay_table, app, terms, name))


@work(group="inviting")
async def _lay_table(app: BaseApp, terms: Terms, name: str, origin: str) -> None:
    try:
        code, secret = await app.own_server.transport.invite(terms, name)
    except Refused as refusal:
        app.tell(says.refusal(refusal.reason))
    else:
        ticket = Ticket(code, port=app.own_server.port, hosting=True, secret=secret, terms=terms)
        sit(app, ticket, origin)


def go_back_to(app: BaseApp, ticket: Ticket, again: bool = False) -> None:
    """`again` also asks for the next deal, if the last one is over."""
    report = ticket.report
    if report and report.sent.closed:
        app.tell(_("{name} has closed your table. Invite them again.", name=says.friend(report)))
    elif (ticket.lost or not (report or ticket.hosting)) and in_reach(app, ticket):
        app.go(places.join, Invitation(ticket.origin, ticket.code))
    elif ticket.origin:
        sit(app, ticket, again=again)
    else:
        _with_server(app, ticket.port, partial(sit, app, ticket, again=again))


def sit(app: BaseApp, ticket: Ticket, origin: str = "", again: bool = False) -> None:
    """`origin` is where a friend finds the server, for the link of an open invitation."""
    here = table_in(app)
    if here and here.client.ticket.key == ticket.key:
        return
    try:
        client = TableClient(app.settings.store, transport_for(app, ticket), ticket)
    except Refused as refusal:
        app.tell(says.refusal(refusal.reason))
        return
    if again and client.seat and not (client.report and client.report.sent.asked):
        client.seat.act(Ready())
    app.waiting_friend = None
    app.to_table()
    app.open(WaitingPage(client, origin))
    places.watch_friends(app)


def _with_server(app: BaseApp, port: int, then: Callable[[str], object]) -> None:
    def go_on() -> None:
        try:
            then(app.own_server.open(port))
        except CannotListen as error:
            app.tell(says.cannot_listen(error.port))

    def agree() -> None:
        app.pop_screen()
        go_on()

    if not app.own_server.must_ask:
        go_on()
        return
    question = _("Open a port to your home network?")
    consequence = _(
        "Your friend connects to this computer. Until you quit, anyone on your network"
        " can reach the game here, and nothing is encrypted."
        " Only someone with your link can sit at your table."
    )
    app.open(Question(question, consequence, _("Open the port"), agree, no=_("Not now")))
