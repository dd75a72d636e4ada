"""Taking a player to a friend's table: by a new invitation, or back to a game that is waiting."""

from collections.abc import Callable
from functools import partial

from textual import work

from tressette_tui.game import Terms
from tressette_tui.game.friends.client import TableClient
from tressette_tui.game.friends.tickets import Ticket, forget_old_tickets, waiting_tickets
from tressette_tui.game.friends.transport import CannotListen, Transport
from tressette_tui.screens.base_app import BaseApp
from tressette_tui.screens.friends.waiting import WaitingPage, table_in
from tressette_tui.screens.pages.questions import Question
from tressette_tui.text import friends as says
from tressette_tui.text.catalogue import _
from tressette_tui.wire.friends import Refused

MOST_WAITING = 10  # games, after which a player cannot invite to another


def transport_for(app: BaseApp, ticket: Ticket) -> Transport:
    if not ticket.origin:
        return app.own_server.transport
    from tressette_tui.game.friends.http import HttpTransport  # the history needs no aiohttp

    return HttpTransport(ticket.origin)


def invite(app: BaseApp, terms: Terms, name: str) -> None:
    forget_old_tickets(app.settings.store)
    if len(waiting_tickets(app.settings.store)) >= MOST_WAITING:
        why = _("You have {n} games waiting. Finish or end one of them first.", n=MOST_WAITING)
        app.tell(why)
    elif not any(each.group == "inviting" and not each.is_finished for each in app.workers):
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


def go_back_to(app: BaseApp, ticket: Ticket) -> None:
    if ticket.origin:
        sit(app, ticket)
    else:
        _with_server(app, ticket.port, partial(sit, app, ticket))


def sit(app: BaseApp, ticket: Ticket, origin: str = "") -> None:
    """`origin` is where a friend finds the server, for the link of an open invitation."""
    here = table_in(app)
    if here and here.client.ticket.key == ticket.key:
        return
    try:
        client = TableClient(app.settings.store, transport_for(app, ticket), ticket)
    except Refused as refusal:
        app.tell(says.refusal(refusal.reason))
        return
    app.join_friend = None
    app.to_table()
    app.open(WaitingPage(client, origin))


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
