"""The page under a friend's table. It stays connected, and shows whatever is not a deal."""

from time import monotonic

from textual import work

from tressette_tui.game.friends.client import TableClient
from tressette_tui.game.friends.invitations import Invitation
from tressette_tui.screens import places
from tressette_tui.screens.base_app import BaseApp
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.footer import Command
from tressette_tui.screens.friends.playing import FriendResultPage, FriendScreen, SeatQuestion
from tressette_tui.screens.pages.blocks import Block, Paragraph, QrCode, Share, Title
from tressette_tui.screens.pages.page import Page
from tressette_tui.screens.scene import Scene
from tressette_tui.text import friends as says
from tressette_tui.text.catalogue import _

_LONG_WAIT = 5  # seconds, after which the player may be looking elsewhere


class WaitingPage(Page):
    """First it shows the invitation, and at last why the game has ended."""

    WIDTH = 76

    def __init__(self, client: TableClient, origin: str) -> None:
        super().__init__()
        self.client, self._invitation = client, Invitation(origin, client.ticket.code)
        self._at_table, self._asked = False, 0
        self._waiting_since: float | None = None

    def on_mount(self) -> None:
        self.client.on_change = self._changed
        self.attend(True)
        self._changed()

    def on_unmount(self) -> None:
        self.client.on_change = lambda: None
        self.client.leave(for_now=self.app.return_code is not None)
        self.app.tab_title = ""
        if self.app.return_code is None and self.app.is_running:
            places.watch_friends(self.app)

    def attend(self, present: bool) -> None:
        """A visitor whose tab has closed is away, although their screens live on."""
        self.workers.cancel_group(self, "table")
        if present:
            self._follow()

    def heading(self) -> str:
        return _("Play a friend")

    def own_commands(self) -> list[Command]:
        app = self.app
        if self.client.ended:
            return [Command("escape backspace enter", _("Back"), app.to_table, 9)]
        cancel = Command("x", _("Cancel the invitation"), self._cancel)
        later = Command("escape backspace", _("Later"), app.to_table, 9)
        return [later, *([cancel] if self._inviting else ()), *app.quit_command(4)]

    def blocks(self) -> list[Block]:
        client, url = self.client, str(self._invitation)
        if client.failure:
            return [Paragraph(says.refusal(client.failure), Ink.ALERT, centred=True, bold=True)]
        if client.report and client.report.sent.closed and client.seat and not client.closing:
            unfinished = Paragraph(_("An unfinished deal is neither won nor lost."), centred=True)
            return [Title(says.trouble(client)), unfinished]
        if self._inviting:
            return [QrCode(url, self._words()), Share(url)]
        return [
            Paragraph(says.trouble(client) if client.refused else _("Connecting…"), Ink.SOFT, True)
        ]

    @property
    def _inviting(self) -> bool:
        return self.client.ticket.hosting and not self.client.seat

    def _words(self) -> list[Paragraph]:
        if self._invitation.is_for_this_computer:
            reach = Paragraph(_("This link works only on this computer."), Ink.ALERT)
        elif self.client.ticket.port:
            reach = Paragraph(_("You must both be on the same network, with this game open."))
        else:
            reach = Paragraph(_("Keep this page open, and the game starts by itself."))
        once = _(
            "It works once, within a week: in a browser, or with {command}.",
            command="tressette join",
        )
        scan = _("Have your friend scan the code, or send them the link.")
        return [
            Paragraph(scan, Ink.GOLD, bold=True),
            reach,
            Paragraph(says.terms(self.client.ticket.terms), Ink.SOFT),
            Paragraph(once, Ink.SOFT),
        ]

    @work(group="closing", exclusive=True)
    async def _cancel(self) -> None:
        await self.client.close_table()
        self.app.to_table()

    @work(group="table")
    async def _follow(self) -> None:
        await self.client.run()

    def _changed(self) -> None:
        client, app = self.client, self.app
        if self not in app.screen_stack:
            return
        if (
            client.seat
            and not self._at_table
            and not (client.ended and not client.seat.state.record)
        ):
            self._at_table = True
            app.open(FriendScreen(client))
        asked = client.report.sent.asked if client.report and client.online else self._asked
        if asked and asked != self._asked:
            app.call_later(app.go, SeatQuestion, client, asked)
        self._asked = asked
        app.tab_title = says.tab_title(client.report)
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
