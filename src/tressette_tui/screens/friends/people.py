"""The rows of a player's friends, and the page on which one is renamed or removed."""

from functools import partial

from textual import work

from tressette_tui.engine.records.record import plain
from tressette_tui.game.friends.client import TableClient
from tressette_tui.game.friends.invitations import Invitation
from tressette_tui.game.friends.people import Friend, friends
from tressette_tui.game.friends.tickets import Ticket
from tressette_tui.screens.base_app import BaseApp
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.friends.seating import go_back_to, in_reach, transport_for
from tressette_tui.screens.friends.watching import keep_watch
from tressette_tui.screens.pages.blocks import Block, Button, Field, Link, Paragraph, Share, choice
from tressette_tui.screens.pages.page import Page
from tressette_tui.screens.pages.questions import Question
from tressette_tui.text import friends as says
from tressette_tui.text.catalogue import _
from tressette_tui.wire.friends import LONGEST_NAME, Refused


def friend_links(app: BaseApp, unfinished: bool = False) -> list[Link]:
    """One for each friend and invitation, or only for those with a game `unfinished`."""

    def link(friend: Friend, ticket: Ticket) -> Link:
        who, where = says.standing(ticket)
        wanted = ticket.live and ticket.report and ticket.report.wants_player
        detail = says.score(friend.score) if friend.met else ""
        if ticket is not friend.tickets[0]:
            detail = _("An earlier game.") + " " + says.terms(ticket.terms)
        go, ink = partial(go_back_to, app, ticket, again=True), Ink.GOLD if wanted else Ink.TEXT
        return Link(who, go, "", where, detail, ink)

    return [
        link(friend, ticket)
        for friend in friends(app.settings.store)
        for ticket in friend.tables
        if not unfinished or ticket.unfinished
    ]


class FriendPage(Page):
    WIDTH = 60

    def __init__(self) -> None:
        super().__init__()
        self._store, self._removing = self.app.settings.store, False
        self._choose(0)

    def heading(self) -> str:
        return _("Your friends")

    def blocks(self) -> list[Block]:
        if self._removing:
            return [Paragraph(_("Connecting…"), Ink.SOFT, centred=True)]
        friend, names = self._friend, [says.called(each.name) for each in self._friends]
        loses = _("They can no longer offer you a game. Your results stay in the history.")
        if any(ticket.unfinished for ticket in friend.tickets):
            loses = _("Your unfinished game ends.") + " " + loses
        question = _("Remove {name}?", name=says.called(friend.name))
        remove = self.app.opener(Question, question, loses, _("Remove"), self._remove, _("Not now"))
        blocks: list[Block] = [
            choice(_("Friend"), self._index, range(len(names)), names.__getitem__, self._choose),
            Field(_("Name"), self._typed, self._type, LONGEST_NAME),
            Button(_("Rename"), self._rename),
            Button(_("Remove"), remove),
        ]
        if (ticket := friend.tickets[0]).live and in_reach(self.app, ticket):
            link = Invitation(ticket.origin or self.app.own_server.open(ticket.port), ticket.code)
            how = _("On a new device, they can ask for their seat back with this link.")
            blocks += [Paragraph(how, centred=True), Share(str(link))]
        return blocks

    def _choose(self, index: int) -> None:
        self._friends = [friend for friend in friends(self._store) if friend.met]
        self._index, self._friend = index, self._friends[index]
        self._typed = self._friend.name

    def _type(self, name: str) -> None:
        self._typed = name

    def _rename(self) -> None:
        name, key = plain(self._typed, LONGEST_NAME), self._friend.tickets[0].key
        for each in friends(self._store):  # as they are now: a watched table may have moved on
            if any(ticket.key == key for ticket in each.tickets):
                self._friend = each
            elif each.met and each.name == name:
                self.app.tell(_("Another friend has that name."))
                return
        self._friend.rename(self._store, name)
        self.close()

    def _remove(self) -> None:
        self._removing = True
        self.app.pop_screen()
        _remove(self.app, self._friend, self)


@work
async def _remove(app: BaseApp, friend: Friend, page: Page) -> None:
    """Each table is closed first, so that the friend is told and a decided deal is counted.

    Until then the page stays, or the list behind it would still lead to those tables.
    """
    store = app.settings.store
    app.workers.cancel_group(app, "arrival")
    try:
        for ticket in friend.tickets:
            client = TableClient(store, transport_for(app, ticket), ticket)
            if ticket.live and in_reach(app, ticket):
                following = app.run_worker(client.run())
                await client.close_table()
                following.cancel()
            client.leave()
            ticket.delete(store)
    except Refused as refusal:
        app.tell(says.refusal(refusal.reason))
    if app.screen is page:
        page.close()
    keep_watch(app)
