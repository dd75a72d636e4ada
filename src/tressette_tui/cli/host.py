"""`tressette host`: invite a friend, with the server inside the game."""

from argparse import Namespace
from functools import partial
from typing import TYPE_CHECKING

from tressette_tui.cli.common import rules_asked
from tressette_tui.cli.play import home_server, run_table
from tressette_tui.cli.serve import cannot_listen
from tressette_tui.game import StartOptions, Terms
from tressette_tui.game.friends.people import friends
from tressette_tui.game.friends.tickets import Ticket
from tressette_tui.game.friends.transport import CannotListen

if TYPE_CHECKING:
    from tressette_tui.screens.app import TressetteApp


def run(args: Namespace) -> int:
    rules_asked(args)  # which refuses flags that do not go together
    return run_table(args, StartOptions(), prepare=partial(_prepare, args))


def _prepare(args: Namespace, app: "TressetteApp") -> None:
    from tressette_tui.screens.friends.invitation import InvitePage
    from tressette_tui.screens.friends.seating import go_back_to

    server = home_server(args.host, args.port)
    app.find_own_server = lambda: server
    tables = [] if args.new else [t for each in friends(app.settings.store) for t in each.tables]
    ticket = next((ticket for ticket in tables if _can_resume(ticket, args)), None)
    if args.host is not None:
        try:
            server.open(ticket.port if ticket else 0)
        except CannotListen as error:
            raise cannot_listen(args.host, error.port, error.__cause__) from None

    def start() -> None:
        if ticket and ticket.waiting:
            go_back_to(app, ticket)
            return
        page = InvitePage(_terms(args, app.sitting.next_terms), args.name)
        app.open(page)
        if not ticket:  # or else the player chooses between an old friend and a new one
            page.invite()

    app.at_start = start


def _can_resume(ticket: Ticket, args: Namespace) -> bool:
    """Whether this is a game that the terminal hosts, of the kind that the flags ask for."""
    if not (ticket.port and ticket.live) or args.port not in (None, 0, ticket.port):
        return False
    return _terms(args, ticket.terms) == ticket.terms


def _terms(args: Namespace, usual: Terms) -> Terms:
    """The terms that the flags ask for, with the rest from `usual`."""
    rules = rules_asked(args, usual.rules)
    return Terms(rules, args.target or usual.target) if rules.traditional else Terms()
