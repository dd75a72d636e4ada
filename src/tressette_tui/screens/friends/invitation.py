"""The pages before a game: inviting a friend, and accepting an invitation."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from textual import events, work

from tressette_tui.engine import Rules
from tressette_tui.engine.match import TARGETS
from tressette_tui.engine.records.record import plain
from tressette_tui.engine.rules import RULE_SETS
from tressette_tui.game import Terms
from tressette_tui.game.friends.client import ask_for_seat, take_seat
from tressette_tui.game.friends.invitations import Invitation, Preview
from tressette_tui.game.friends.people import friends
from tressette_tui.game.friends.tickets import Ticket, ticket_for, tickets
from tressette_tui.screens import places
from tressette_tui.screens.base_app import BaseApp
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.footer import Command
from tressette_tui.screens.friends.people import FriendPage, friend_links
from tressette_tui.screens.friends.seating import go_back_to, has_room, invite, sit, transport_for
from tressette_tui.screens.friends.waiting import table_in
from tressette_tui.screens.pages.blocks import (
    Block,
    Button,
    Field,
    Gap,
    Heading,
    Link,
    Paragraph,
    Title,
    choice,
)
from tressette_tui.screens.pages.house_rules import HouseRulesPage
from tressette_tui.screens.pages.menu import language_choice
from tressette_tui.screens.pages.page import Page
from tressette_tui.screens.pages.questions import Question
from tressette_tui.text import friends as says
from tressette_tui.text import labels
from tressette_tui.text.catalogue import _
from tressette_tui.wire.friends import LONGEST_NAME, Reason, Refused, Side

_NAME = "player-name"
_ASK_EVERY = 1.0  # seconds


class NamingPage(Page):
    """A page with the player's name on it."""

    WIDTH = 52

    def __init__(self, name: str | None) -> None:
        super().__init__()
        self._typed = (self.app.settings.store.setting(_NAME) or "") if name is None else name

    def name_field(self) -> Field:
        return Field(_("Your name (optional)"), self._typed, self._rename, LONGEST_NAME)

    def chosen_name(self) -> str:
        """It is remembered for the next game."""
        name = plain(self._typed, LONGEST_NAME)
        self.app.settings.store.remember(_NAME, name)
        return name

    def _rename(self, name: str) -> None:
        self._typed = name[:LONGEST_NAME]


class InvitePage(NamingPage):
    def __init__(self, terms: Terms | None = None, name: str | None = None) -> None:
        super().__init__(name)
        self._terms = terms or replace(self.app.sitting.next_terms, opponent="")

    def close(self) -> None:
        """Whoever has seen the list and leaves it is not told again who is waiting."""
        store = self.app.settings.store
        for ticket in tickets(store):
            if ticket.news:
                replace(ticket, news=False).save(store)
        super().close()
        places.watch_friends(self.app)

    def heading(self) -> str:
        return _("Play a friend")

    def blocks(self) -> list[Block]:
        how = _("Your friend gets a link, and plays in a browser with nothing to install.")
        met = any(friend.met for friend in friends(self.app.settings.store))
        blocks: list[Block] = [
            Paragraph(how, centred=not met),
            self.name_field(),
            Button(_("Invite a friend"), self.invite, _("No hints, no undo and no clock."), True),
            *self._choices(),
        ]
        known = friend_links(self.app)
        if met:
            change = Link(_("Rename or remove"), self.app.opener(FriendPage), ink=Ink.SOFT)
            blocks = [
                Heading(_("Your friends")),
                *known,
                change,
                Heading(_("Someone new")),
                *blocks,
            ]
        else:
            blocks += known  # only invitations
        if not self.app.visitor:
            blocks.append(Paragraph(_("Were you invited? Paste the link here."), Ink.SOFT, True))
        return blocks

    def invite(self) -> None:
        invite(self.app, self._terms, self.chosen_name())

    def on_paste(self, event: events.Paste) -> None:
        # A visitor must not be able to make the server call on other machines.
        if not self.app.visitor:
            try:
                open_invitation(self.app, Invitation.read(event.text), self.chosen_name())
            except Refused:
                self._rename(self._typed + plain(event.text, LONGEST_NAME))
                self.redraw()

    def _choices(self) -> Iterator[Block]:
        def set_rules(rules: Rules) -> None:
            self._terms = replace(self._terms, rules=rules)

        def set_target(target: int) -> None:
            self._terms = replace(self._terms, target=target)

        rules = self._terms.rules
        sets, note = [*RULE_SETS.values()], labels.rules_summary(rules)
        yield choice(_("Rules"), RULE_SETS[rules.name], sets, labels.rules_name, set_rules, note)
        if rules.whole_points:
            yield choice(_("Points to win"), self._terms.target, TARGETS, str, set_target)
            yield Link(_("House rules"), self.app.opener(HouseRulesPage, rules, set_rules))


class JoinPage(NamingPage):
    """Who invites, and to what. Looking at it takes no seat."""

    def __init__(self, invitation: Invitation, name: str | None = None) -> None:
        super().__init__(name)
        self.invitation = invitation
        self._ticket = Ticket(invitation.code, invitation.origin)
        self._transport = transport_for(self.app, self._ticket)
        self._preview: Preview | None = None
        self._refused: Reason | None = None
        self._joining = False
        self._number = 0  # shown while the friend is asked for a seat

    def on_mount(self) -> None:
        self._look()

    def heading(self) -> str:
        return _("An invitation")

    def own_commands(self) -> list[Command]:
        label = _("Not now") if self._preview else _("Back")
        return [Command("escape", label, self.close, 9)]

    def blocks(self) -> list[Block]:
        blocks: list[Block] = []
        if preview := self._preview:
            blocks += [
                Title(says.invites(preview.host_name)),
                Paragraph(says.terms(preview.terms), centred=True),
                Paragraph(labels.rules_summary(preview.terms.rules), Ink.SOFT, centred=True),
                self.name_field(),
                Button(_("Sit down"), self._sit_down, main=True),
                language_choice(self.app.settings),
            ]
        if self._number:
            tell = _("Tell your friend this number. They agree at your table, under Play a friend.")
            return [Title(str(self._number)), Paragraph(tell, centred=True)]
        if self._refused:
            blocks.append(Paragraph(says.refusal(self._refused), Ink.ALERT, True, True))
            if not preview:
                if self._refused.may_pass:
                    blocks.append(Button(_("Try again"), self._look))
                if self._refused is Reason.USED:
                    blocks += self._ways_back()
                blocks += [Gap(), Link(_("Play the computer"), self.app.to_table)]
        elif self._joining or not preview:
            blocks.append(Paragraph(_("Connecting…"), Ink.SOFT, centred=True))
        return blocks

    def _ways_back(self) -> list[Block]:
        how = _("Is the seat yours, from another device? Your friend can give it back.")
        return [
            Paragraph(how, centred=True),
            Link(_("I was invited"), partial(self._ask, "guest")),
            Link(_("I sent the invitation"), partial(self._ask, "host")),
        ]

    @work(group="joining", exclusive=True)
    async def _ask(self, side: Side) -> None:
        store = self.app.settings.store
        while True:
            try:
                self._number = await ask_for_seat(store, self._transport, self._ticket, side)
                if not self._number:
                    sit(self.app, ticket_for(store, *self.invitation) or self._ticket)
                    return
            except Refused as refusal:
                if not (self._number and refusal.reason.may_pass):
                    self._refused, self._number = refusal.reason, 0
                    self.redraw()
                    return
            self.redraw()
            await asyncio.sleep(_ASK_EVERY)

    @work(exclusive=True)
    async def _look(self) -> None:
        self._refused = None
        self.redraw()
        try:
            self._preview = await self._transport.preview(self.invitation.code)
        except Refused as refusal:
            self._refused = refusal.reason
            # The program may have been stopped between getting the seat and hearing of it.
            kept = ticket_for(self.app.settings.store, *self.invitation)
            if refusal.reason is Reason.USED and kept and kept.asked:
                self._ask(kept.asked)
            elif refusal.reason is Reason.USED and kept and not kept.lost:
                self._sit_down()
        self.redraw()

    def _sit_down(self) -> None:
        if not self._joining and has_room(self.app):
            self._joining, self._refused = True, None
            self._join()

    @work(group="joining")
    async def _join(self) -> None:
        store = self.app.settings.store
        try:
            ticket = await take_seat(store, self._transport, self._ticket, self.chosen_name())
        except Refused as refusal:
            self._refused, self._joining = refusal.reason, False
            if not refusal.reason.may_pass:
                self._preview = None
            self.redraw()
        else:
            sit(self.app, ticket)


def open_invitation(app: BaseApp, invitation: Invitation, name: str | None = None) -> None:
    """For a player who has a seat from it already, it leads back there.

    Its origin is empty if it is to the server that the player is visiting.
    """
    ticket = ticket_for(app.settings.store, *invitation)
    here = table_in(app)
    if not (ticket and ticket.live and (ticket.report or ticket.hosting)):
        if not (isinstance(app.screen, JoinPage) and app.screen.invitation == invitation):
            app.open(JoinPage(invitation, name))
    elif here and here.client.ticket.key != ticket.key and not here.client.ended:
        if not isinstance(app.screen, Question):
            waits, go = _("The game waits among your friends."), partial(go_back_to, app, ticket)
            app.go(Question, _("Go to your other table?"), waits, _("Leave the table"), go)
    else:
        go_back_to(app, ticket)
