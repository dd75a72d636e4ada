"""The ways to a friend's table: by a new invitation, or back to a game that is waiting."""

from collections.abc import Callable
from functools import partial

from tressette_tui.game.friends.lines import CannotListen, Line
from tressette_tui.game.friends.link import Link
from tressette_tui.game.friends.terms import Refused, Terms, new_token
from tressette_tui.game.friends.tickets import Ticket, forget_old_tickets, waiting_tickets
from tressette_tui.screens.base_app import BaseApp
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.things import Action
from tressette_tui.screens.footer import Command
from tressette_tui.screens.friends.waiting import WaitingPage, table_in
from tressette_tui.screens.pages.page import Page
from tressette_tui.screens.pages.sheet import Sheet
from tressette_tui.text import friends as says
from tressette_tui.text.catalogue import _

MOST_WAITING = 10  # games, after which a player cannot invite to another


class PortQuestion(Page):
    WIDTH = 52

    def __init__(self, go_on: Action) -> None:
        super().__init__()
        self._go_on = go_on

    def heading(self) -> str:
        return _("Play a friend")

    def own_commands(self) -> list[Command]:
        return [
            Command("escape backspace n", _("Not now"), self.close, button=False),
            Command("y", _("Open the port"), self._agree, button=False),
        ]

    def write(self, sheet: Sheet) -> None:
        sheet.paragraph(_("Open a port to your home network?"), Ink.GOLD, "centre", bold=True)
        sheet.gap()
        text = _(
            "Your friend connects to this computer. Until you quit, anyone on your network"
            " can reach the game here, and nothing is encrypted."
            " Only someone with your link can sit at your table."
        )
        sheet.paragraph(text, align="centre")
        sheet.gap()
        sheet.link(_("Not now"), self.close)
        sheet.link(_("Open the port"), self._agree)

    def _agree(self) -> None:
        self.close()
        self._go_on()


class RefusalPage(Page):
    WIDTH = 52

    def __init__(self, why: str) -> None:
        super().__init__()
        self._why = why

    def heading(self) -> str:
        return _("Play a friend")

    def write(self, sheet: Sheet) -> None:
        sheet.paragraph(self._why, Ink.ALERT, "centre", bold=True)


def line_for(app: BaseApp, ticket: Ticket) -> Line:
    if not ticket.origin:
        return app.venue.line
    from tressette_tui.game.friends.remote import RemoteLine  # a host's history needs no aiohttp

    return RemoteLine(ticket.origin)


def invite(app: BaseApp, terms: Terms, name: str) -> None:
    store = app.settings.store

    def lay_table(origin: str) -> None:
        secret = new_token()
        code = app.venue.line.invite(terms, name, secret)
        ticket = Ticket(code, port=app.venue.port, hosting=True, secret=secret, terms=terms)
        sit(app, ticket, origin)

    forget_old_tickets(store)
    if len(waiting_tickets(store)) < MOST_WAITING:
        _with_server(app, 0, lay_table)
    else:
        why = _("You have {n} games waiting. Finish or end one of them first.", n=MOST_WAITING)
        app.open(RefusalPage(why))


def go_back_to(app: BaseApp, ticket: Ticket) -> None:
    if ticket.origin:
        sit(app, ticket)
    else:
        _with_server(app, ticket.port, partial(sit, app, ticket))


def sit(app: BaseApp, ticket: Ticket, origin: str = "") -> None:
    """`origin` is where a friend finds the server, for the link of an open invitation."""
    here = table_in(app)
    if here and here.link.ticket.key == ticket.key:
        return
    try:
        link = Link(app.settings.store, line_for(app, ticket), ticket)
    except Refused as refusal:
        app.open(RefusalPage(says.refusal(refusal.reason)))
        return
    app.join_friend = None
    app.to_table()
    app.open(WaitingPage(link, origin))


def _with_server(app: BaseApp, port: int, then: Callable[[str], object]) -> None:
    def go_on() -> None:
        try:
            then(app.venue.open(port))
        except CannotListen as error:
            app.open(RefusalPage(says.cannot_listen(error.port)))
        except Refused as refusal:
            app.open(RefusalPage(says.refusal(refusal.reason)))

    if app.venue.must_ask:
        app.open(PortQuestion(go_on))
    else:
        go_on()
