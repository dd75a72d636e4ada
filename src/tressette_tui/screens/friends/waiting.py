"""The page under a friend's table. It keeps the link up, and shows whatever is not a deal."""

from functools import partial
from time import monotonic

from textual import work

from tressette_tui.game.friends.link import Link
from tressette_tui.game.friends.terms import Invitation, Reason
from tressette_tui.game.friends.tickets import Ticket
from tressette_tui.screens.base_app import BaseApp
from tressette_tui.screens.draw.canvas import wrapped
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.footer import Command
from tressette_tui.screens.friends.drawing import draw_qr, qr_cells, write_link
from tressette_tui.screens.friends.table import FriendResultPage, FriendScreen, end_game
from tressette_tui.screens.pages.page import Page
from tressette_tui.screens.pages.sheet import Sheet
from tressette_tui.screens.places import Place
from tressette_tui.screens.scene import Scene
from tressette_tui.text import friends as says
from tressette_tui.text.catalogue import _

_LONG_WAIT = 5  # seconds, after which the player may be looking elsewhere
_BESIDE_CODE = 30  # the least room for words


class WaitingPage(Page):
    """First it shows the invitation, and at last why the game has ended."""

    WIDTH = 76

    def __init__(self, link: Link, origin: str) -> None:
        super().__init__()
        self.link, self._invitation = link, Invitation(origin, link.ticket.code)
        self._url = str(self._invitation)
        self._at_table = False
        self._waiting_since: float | None = None

    def on_mount(self) -> None:
        self.link.on_change = self._changed
        self.attend(True)
        self._changed()

    def on_unmount(self) -> None:
        self.link.on_change = lambda: None
        self.link.leave(for_now=self.app.return_code is not None)
        self.app.tab_title = ""
        if self._inviting and not self.link.ended and self.app.return_code is None:
            _tell_of_arrival(self.app, self.link.ticket)

    def attend(self, present: bool) -> None:
        """A visitor whose tab has closed is away, although their screens live on."""
        self.workers.cancel_group(self, "table")
        if present:
            self._follow()

    def heading(self) -> str:
        return _("Play a friend")

    def own_commands(self) -> list[Command]:
        app = self.app
        if self.link.ended and self.link.failure is not Reason.GARBLED:
            return [Command("escape backspace enter", _("Back"), app.to_table, 9)]
        cancel = _("Cancel the invitation") if self._inviting else _("End the game")
        return [
            Command("escape backspace", _("Later"), app.to_table, 9),
            Command("x", cancel, lambda: end_game(app, self.link)),
            *app.quit_command(4),
        ]

    def write(self, sheet: Sheet) -> None:
        link = self.link
        if link.failure:
            sheet.paragraph(says.refusal(link.failure), Ink.ALERT, "centre", bold=True)
        elif link.report and link.report.closed and link.report.state and not link.closing:
            sheet.paragraph(says.trouble(link.report, True), Ink.GOLD, "centre", bold=True)
            sheet.gap()
            sheet.paragraph(_("An unfinished deal is neither won nor lost."), align="centre")
        elif self._inviting:
            self._write_invitation(sheet)
        else:
            sheet.paragraph(_("Connecting…"), Ink.SOFT, "centre")

    @property
    def _inviting(self) -> bool:
        return self.link.ticket.hosting and not self.link.seat

    def _write_invitation(self, sheet: Sheet) -> None:
        # The header, the footer and the link take a row each.
        code = qr_cells(self._url, sheet.width, self.app.size.height - 3)
        width, (first, *rest) = len(code[0]), self._words()
        if sheet.canvas.flows or sheet.width - width < _BESIDE_CODE:
            sheet.paragraph(first[0], first[1], "centre", bold=True)
            sheet.gap()
            draw_qr(sheet.block(len(code)).centred(width), self._url, code)
            write_link(sheet, self._url)
            for text, ink in rest:
                sheet.paragraph(text, ink, "centre")
            return
        block = sheet.block(len(code))
        draw_qr(block.part(0, 0, width, len(code)), self._url, code)
        room = sheet.width - width - 3
        lines = [(line, ink) for text, ink in (first, *rest) for line in (*wrapped(text, room), "")]
        if len(lines) > len(code) + 1:
            lines = [line for line in lines if line[0]]
        for y, (line, ink) in enumerate(lines, max(0, len(code) - len(lines) + 1) // 2):
            block.part(width + 3, y).text(line, ink, bold=ink is Ink.GOLD)
        if self.app.size.height > len(code) + 3:
            sheet.gap()
        write_link(sheet, self._url)

    def _words(self) -> list[tuple[str, Ink]]:
        if self._invitation.is_for_this_computer:
            reach = _("This link works only on this computer."), Ink.ALERT
        elif self.link.ticket.port:
            reach = _("You must both be on the same network, with this game open."), Ink.TEXT
        else:
            reach = _("Keep this page open, and the game starts by itself."), Ink.TEXT
        once = _(
            "It works once, within a week: in a browser, or with {command}.",
            command="tressette join",
        )
        return [
            (_("Have your friend scan the code, or send them the link."), Ink.GOLD),
            reach,
            (says.terms(self.link.ticket.terms), Ink.SOFT),
            (once, Ink.SOFT),
        ]

    @work(group="table")
    async def _follow(self) -> None:
        await self.link.run()

    def _changed(self) -> None:
        link, app = self.link, self.app
        if self not in app.screen_stack:
            return
        if link.seat and not self._at_table and not (link.ended and not link.seat.state.record):
            self._at_table = True
            app.open(FriendScreen(link))
        app.tab_title = says.tab_title(link.report)
        self._ring_if_wanted(wanted=bool(app.tab_title))
        if isinstance(app.screen, FriendScreen | FriendResultPage):
            app.screen.catch_up()
        elif isinstance(app.screen, Scene):
            app.screen.redraw()

    def _ring_if_wanted(self, wanted: bool) -> None:
        """A bell at every card would be a nuisance to two people on one sofa."""
        since = self._waiting_since
        self._waiting_since = None if wanted else since or monotonic()
        if wanted and since and (monotonic() - since > _LONG_WAIT or not self.app.app_focus):
            self.app.bell()


def table_in(app: BaseApp) -> WaitingPage | None:
    """The page that lies under a friend's table for as long as the player is there."""
    return next((page for page in app.screen_stack if isinstance(page, WaitingPage)), None)


@work(group="arrival")
async def _tell_of_arrival(app: BaseApp, ticket: Ticket) -> None:
    await app.venue.line.hall.arrival(ticket.code)
    if (here := table_in(app)) and here.link.ticket.key == ticket.key:
        return
    app.join_friend = partial(Place.BACK_TO_FRIEND.screen, app, ticket)
    app.tab_title = "● " + _("Your friend is waiting.")
    app.bell()
    if isinstance(app.screen, Scene):
        app.screen.redraw()
