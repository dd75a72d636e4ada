"""The pages before a game: inviting a friend, and accepting an invitation."""

from dataclasses import replace
from functools import partial

from textual import events, work

from tressette_tui.engine import Rules
from tressette_tui.engine.match import TARGETS
from tressette_tui.engine.records.record import plain
from tressette_tui.engine.rules import RULE_SETS
from tressette_tui.game.friends.link import take_seat
from tressette_tui.game.friends.terms import (
    LONGEST_NAME,
    Invitation,
    Preview,
    Reason,
    Refused,
    Terms,
)
from tressette_tui.game.friends.tickets import Ticket, ticket_for, waiting_tickets
from tressette_tui.screens.base_app import BaseApp
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.things import Action
from tressette_tui.screens.footer import Command
from tressette_tui.screens.friends.drawing import write_name_field
from tressette_tui.screens.friends.ways import go_back_to, invite, line_for, sit
from tressette_tui.screens.pages.history import write_waiting_games
from tressette_tui.screens.pages.page import Page
from tressette_tui.screens.pages.sheet import Sheet
from tressette_tui.text import friends as says
from tressette_tui.text import labels
from tressette_tui.text.catalogue import LANGUAGES, _

_NAME = "player-name"
_BACKSPACE = ("\x7f", "\x08")


class NamingPage(Page):
    """A page with the player's name on it, which takes whatever is typed."""

    WIDTH = 52

    def __init__(self, name: str | None) -> None:
        super().__init__()
        self._typed = (self.app.settings.store.setting(_NAME) or "") if name is None else name

    def typed(self, character: str) -> bool:
        if character in _BACKSPACE:
            self._rename(self._typed[:-1])
        elif character.isprintable() and (self._typed or character != " "):
            self._rename(self._typed + character)
        else:
            return False
        return True

    def write_name(self, sheet: Sheet) -> None:
        write_name_field(sheet, self._typed, self._rename)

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
        setup = self.app.sitting.next_setup
        self._terms = terms or Terms(setup.rules, setup.target)
        self._waiting = waiting_tickets(self.app.settings.store)

    def heading(self) -> str:
        return _("Play a friend")

    def write(self, sheet: Sheet) -> None:
        text = _("Your friend gets a link, and plays in a browser with nothing to install.")
        sheet.paragraph(text, align="centre")
        sheet.gap()
        self.write_name(sheet)
        sheet.gap()
        note = _("No hints, no undo and no clock.")
        _main_item(sheet, _("Invite a friend"), self.invite, note)
        self._write_terms(sheet)
        write_waiting_games(sheet, self.app, self._waiting)
        if not self.app.visitor:
            sheet.gap()
            sheet.paragraph(_("Were you invited? Paste the link here."), Ink.SOFT, "centre")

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

    def _write_terms(self, sheet: Sheet) -> None:
        def set_rules(rules: Rules) -> None:
            self._terms = replace(self._terms, rules=rules)

        def set_target(target: int) -> None:
            self._terms = replace(self._terms, target=target)

        rules = self._terms.rules
        sets, note = [*RULE_SETS.values()], labels.rules_summary(rules)
        sheet.choice(_("Rules"), RULE_SETS[rules.name], sets, labels.rules_name, set_rules, note)
        if rules.whole_points:
            sheet.choice(_("Points to win"), self._terms.target, TARGETS, str, set_target)
            both = (Rules(True, True), Rules(True, False))
            sheet.choice(_("Declarations"), rules, both, _has_declarations, set_rules)


def _main_item(sheet: Sheet, label: str, action: Action, note: str = "") -> None:
    sheet.item(label, action, note=note).text(label, Ink.GOLD, "centre", bold=True)
    sheet.gap()


def _has_declarations(rules: Rules) -> str:
    return labels.yes_or_no(rules.declarations)


class JoinPage(NamingPage):
    """Who invites, and to what. Looking at it takes no seat."""

    def __init__(self, invitation: Invitation, name: str | None = None) -> None:
        super().__init__(name)
        self.invitation = invitation
        self._ticket = Ticket(invitation.code, invitation.origin)
        self._line = line_for(self.app, self._ticket)
        self._preview: Preview | None = None
        self._refused: Reason | None = None
        self._joining = False

    def on_mount(self) -> None:
        self._look()

    def heading(self) -> str:
        return _("An invitation")

    def typed(self, character: str) -> bool:
        return bool(self._preview) and super().typed(character)

    def own_commands(self) -> list[Command]:
        label = _("Not now") if self._preview else _("To the game")
        return [Command("escape", label, self.close, 9)]

    def write(self, sheet: Sheet) -> None:
        if preview := self._preview:
            text = _("{name} invites you to play Tressette.", name=says.called(preview.host_name))
            sheet.paragraph(text, Ink.GOLD, "centre", bold=True)
            sheet.gap()
            sheet.paragraph(says.terms(preview.terms), align="centre")
            sheet.paragraph(labels.rules_summary(preview.terms.rules), Ink.SOFT, "centre")
            sheet.gap()
            self.write_name(sheet)
            sheet.gap()
            _main_item(sheet, _("Sit down"), self._sit_down)
            choose = partial(self.app.settings.choose, "language")
            language = self.app.settings.language
            sheet.choice(_("Language"), language, [*LANGUAGES], LANGUAGES.__getitem__, choose)
        if self._refused:
            sheet.gap()
            sheet.paragraph(says.refusal(self._refused), Ink.ALERT, "centre", bold=True)
            if not preview:
                sheet.gap()
                if self._refused in (Reason.UNREACHABLE, Reason.TOO_MANY):
                    sheet.link(_("Try again"), self._look)
                sheet.link(_("Play the computer"), self.close)
        elif self._joining or not preview:
            sheet.paragraph(_("Connecting…"), Ink.SOFT, "centre")

    @work(exclusive=True)
    async def _look(self) -> None:
        self._refused = None
        self.redraw()
        try:
            self._preview = await self._line.preview(self.invitation.code)
        except Refused as refusal:
            self._refused = refusal.reason
            if refusal.reason is Reason.USED and self._has_asked_before():
                self._sit_down()
        self.redraw()

    def _has_asked_before(self) -> bool:
        """The program may have been stopped between taking the seat and hearing of it."""
        return bool(ticket_for(self.app.settings.store, *self.invitation))

    def _sit_down(self) -> None:
        if not self._joining:
            self._joining, self._refused = True, None
            self._join()

    @work(group="joining")
    async def _join(self) -> None:
        store = self.app.settings.store
        try:
            ticket = await take_seat(store, self._line, self._ticket, self.chosen_name())
        except Refused as refusal:
            self._refused, self._joining = refusal.reason, False
            if refusal.reason not in (Reason.UNREACHABLE, Reason.TOO_MANY):
                self._preview = None
            self.redraw()
        else:
            sit(self.app, ticket)


def open_invitation(app: BaseApp, invitation: Invitation, name: str | None = None) -> None:
    """For a player who has a seat from it already, it leads back there.

    Its origin is empty if it is to the server that the player is visiting.
    """
    ticket = ticket_for(app.settings.store, *invitation)
    if ticket and (ticket.report or ticket.hosting):
        go_back_to(app, ticket)
    elif not (isinstance(app.screen, JoinPage) and app.screen.invitation == invitation):
        app.to_table()
        app.open(JoinPage(invitation, name))
