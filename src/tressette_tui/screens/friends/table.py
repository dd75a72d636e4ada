"""A friend's table, with its menu and its result. Each follows the link as it changes."""

from dataclasses import replace
from functools import partial

from tressette_tui.engine import View
from tressette_tui.game.friends.link import Link
from tressette_tui.game.friends.report import Report
from tressette_tui.screens.base_app import BaseApp
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.things import Action
from tressette_tui.screens.footer import Command
from tressette_tui.screens.pages.menu import MenuPage
from tressette_tui.screens.pages.questions import Question
from tressette_tui.screens.pages.result import ResultPage
from tressette_tui.screens.pages.sheet import Sheet
from tressette_tui.screens.places import Place
from tressette_tui.screens.table.picture import Line, Picture
from tressette_tui.screens.table.play import PlayScreen
from tressette_tui.text import decided
from tressette_tui.text import friends as says
from tressette_tui.text.catalogue import _
from tressette_tui.text.labels import shortened

_NAME_ROOM = {True: 12, False: 20}  # cells in the header, by whether the window is narrow


def end_game(app: BaseApp, link: Link) -> None:
    """Closes the table for both players, and goes back to the computer's."""

    async def close() -> None:
        await link.close_table()
        app.to_table()

    if not link.closing:
        app.run_worker(close())


def _help(app: BaseApp, link: Link) -> Action:
    return partial(app.go, Place.HELP, link.ticket.terms)


def _latest(link: Link) -> Report:
    assert link.report
    return link.report


class FriendScreen(PlayScreen):
    def __init__(self, link: Link) -> None:
        assert link.seat
        super().__init__(link.seat)
        self._link = link
        self._offers = []  # they lead to other screens, away from someone who is waiting

    def on_screen_resume(self) -> None:
        self.call_later(self.catch_up)

    def catch_up(self) -> None:
        if self._link.ended and not (self._link.closing or self.seat.state.record):
            self.close()
        self.redraw()

    def view_to_play(self) -> View | None:
        view = super().view_to_play()
        return view if self._link.online and not self._link.request else None

    def caption(self, narrow: bool) -> str:
        if self.app.settings.store.unsaved:
            return super().caption(narrow)
        report = _latest(self._link)
        name = shortened(says.called(report.friend_name), _NAME_ROOM[narrow])
        if not (self._link.online and report.friend_connected):
            return _("{name} · away", name=name)
        return _("{name} · here", name=name)

    def picture(self) -> Picture:
        picture, report = super().picture(), _latest(self._link)
        trouble = says.trouble(report, self._link.online)
        if not trouble or picture.view != self.seat.view or report.record:
            return picture
        alert = Line(trouble, Ink.ALERT, bold=True)
        if report.my_turn and self._link.online:
            return replace(picture, asides=[alert, *picture.asides])
        wait = _("You can wait, or leave the game from the menu.")
        return replace(picture, lines=[alert], asides=[Line(wait, Ink.SOFT, click=self._open_menu)])

    def commands(self) -> list[Command]:
        own = {"m": self._open_menu, "?": _help(self.app, self._link)}
        commands = [
            replace(command, action=own[command.keys]) if command.keys in own else command
            for command in super().commands()
            if command.keys != "l"
        ]
        return [*commands, Command("escape", "", self._open_menu)]

    def show_result(self) -> None:
        self.app.open(FriendResultPage(self._link))

    def _open_menu(self) -> None:
        self.app.open(FriendMenu(self._link))


class FriendMenu(MenuPage):
    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link

    def write(self, sheet: Sheet) -> None:
        app, seat = self.app, self._link.seat
        note = _("The game waits in the history for a week.")
        sheet.link(_("Leave it for later"), app.to_table, note)
        if seat and seat.state.can_concede:
            question = (*decided.before_conceding(seat.state), _("Concede"), self._concede)
            note = _("The opponent gets the rest of this deal.")
            sheet.link(_("Concede"), lambda: app.open(FriendQuestion(*question)), note)
        note = _("An unfinished deal is neither won nor lost.")
        sheet.link(_("End the game"), self._ask_to_end, note)
        self._gap(sheet)
        self._write_display(sheet)
        self._gap(sheet)
        sheet.paragraph(says.terms(self._link.ticket.terms), Ink.SOFT, "centre")

    def _concede(self) -> None:
        assert self._link.seat
        self._link.seat.concede()
        self.app.pop_screen()
        self.close()

    def _ask_to_end(self) -> None:
        question = _("End the game for both of you?")
        consequence = _("An unfinished deal is neither won nor lost.")
        end = partial(end_game, self.app, self._link)
        self.app.open(FriendQuestion(question, consequence, _("End the game"), end))


class FriendQuestion(Question):
    pass


class FriendResultPage(ResultPage):
    """It stays until both players have asked for the next deal."""

    def __init__(self, link: Link) -> None:
        report = _latest(link)
        assert report.state and report.record
        super().__init__(report.record, False, report.state.match, report.state.player)
        self._link, self._tally = link, report.state.tally
        self.deafen(2 * self.app.settings.pace.guard)

    def on_screen_resume(self) -> None:
        self.call_later(self.catch_up)

    def catch_up(self) -> None:
        # Another deal, or the same one again if the server lost its end in a power cut.
        if _latest(self._link).record != self._record:
            self.close()
        self.redraw()

    def own_commands(self) -> list[Command]:
        app, link, report = self.app, self._link, _latest(self._link)
        study = [command for command in self._second_looks() if command.keys in ("r", "s", "n")]
        if link.ended:
            return [Command("escape enter", _("Back"), app.to_table, 9), *study]
        label = _("Rematch") if report.game_over else _("Next deal")
        leave = Command("escape", _("Leave the table"), partial(end_game, app, link), 8)
        menu = Command("m escape", _("Menu"), lambda: app.open(FriendMenu(link)), 8)
        return [
            Command("enter space", label, link.ask_for_next_deal, 9, ready=not report.ready),
            *study,
            replace(leave, keys="x") if report.game_over else menu,
            *([replace(menu, label="")] if report.game_over else []),
            Command("?", "", _help(app, link)),
            *app.quit_command(7),
        ]

    def write(self, sheet: Sheet) -> None:
        link, report = self._link, _latest(self._link)
        trouble = says.trouble(report, link.online)
        if link.failure:
            trouble = says.refusal(link.failure)
        news, tally = trouble or says.offer(report), says.tally(report, *self._tally)
        # The first line is always there, so that the page keeps still as the news changes.
        ink = Ink.ALERT if trouble else Ink.GOOD if news else Ink.SOFT
        sheet.paragraph(news or tally, ink, "centre", bold=bool(news))
        super().write(sheet)
        if news:
            sheet.paragraph(tally, Ink.SOFT, "centre")
        checked = _("Checked: this is the deck that was sealed before play.")
        sheet.paragraph(checked, Ink.SOFT, "centre")
