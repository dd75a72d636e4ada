"""Following a player's tables from every other screen, so that an offer or a turn finds them."""

import asyncio
from functools import partial

from textual import work

from tressette_tui.game.friends.client import watch
from tressette_tui.game.friends.people import friends
from tressette_tui.game.friends.tickets import Ticket
from tressette_tui.screens.base_app import BaseApp, WaitingFriend
from tressette_tui.screens.friends.seating import go_back_to, in_reach, transport_for
from tressette_tui.screens.friends.waiting import table_in
from tressette_tui.screens.scene import Scene
from tressette_tui.text import friends as says
from tressette_tui.text.catalogue import _


@work(group="arrival", exclusive=True)
async def keep_watch(app: BaseApp) -> None:
    """To be started again whenever the tables change, or the player goes to or from one."""
    store, here = app.settings.store, table_in(app)
    watched = [
        watch(store, transport_for(app, ticket), ticket, partial(_changed, app))
        for ticket in _tables(app)
        if (ticket.report or ticket.hosting) and in_reach(app, ticket)
        if not (here and here.client.ticket.key == ticket.key)
    ]
    _changed(app, news=False)
    await asyncio.gather(*watched)


def _tables(app: BaseApp) -> list[Ticket]:
    return [t for friend in friends(app.settings.store) for t in friend.tables if t.live]


def _changed(app: BaseApp, news: bool) -> None:
    if table_in(app) or not app.screen_stack:
        return  # one friend at a time
    app.waiting_friend, app.tab_title = None, ""
    if wanted := next((ticket for ticket in _tables(app) if ticket.news), None):
        waits = _("{name} is waiting.", name=says.friend(wanted.report))
        app.waiting_friend = WaitingFriend(waits, partial(go_back_to, app, wanted, again=True))
        app.tab_title = f"● {waits}"
    if news:
        app.bell()
    if isinstance(app.screen, Scene):
        app.screen.redraw()
