"""A friend's table, with its menu and its result. Each follows the client as it changes."""

from dataclasses import replace
from functools import partial

from tressette_tui.game.actions import Concede, Ready
from tressette_tui.game.friends.client import TableClient
from tressette_tui.screens import places
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.footer import Command
from tressette_tui.screens.pages.blocks import Block, Gap, Link, Paragraph
from tressette_tui.screens.pages.menu import MenuPage
from tressette_tui.screens.pages.questions import Question
from tressette_tui.screens.pages.result import ResultPage
from tressette_tui.screens.table.picture import Line, Picture
from tressette_tui.screens.table.play import PlayScreen
from tressette_tui.text import decided
from tressette_tui.text import friends as says
from tressette_tui.text.catalogue import _
from tressette_tui.text.labels import against, shortened

_NAME_ROOM = 14  # cells beside the score


class FriendScreen(PlayScreen):
    makes_offers = False  # they lead to other screens, away from someone who is waiting

    def __init__(self, client: TableClient) -> None:
        assert client.seat
        super().__init__(client.seat)
        self._client = client

    def on_screen_resume(self) -> None:
        self.call_later(self.catch_up)

    def catch_up(self) -> None:
        if self._client.ended and not (self._client.closing or self.seat.state.record):
            self.close()
        self.redraw()

    def picture(self) -> Picture:
        with against(self.seat.state.opponent):
            client, picture = self._client, super().picture()
        picture = replace(picture, opponent=shortened(says.friend(client.report), _NAME_ROOM))
        if picture.view != self.seat.view or self.seat.state.record:
            return picture
        trouble, lines = says.trouble(client), picture.lines
        if trouble and not self.seat.state.can_play:
            lines = []
        alerts = (says.surprise(client.ticket), trouble)
        lines = [*(Line(text, Ink.ALERT, bold=True) for text in alerts if text), *lines]
        return replace(picture, lines=lines)

    def commands(self) -> list[Command]:
        menu = self.app.opener(FriendMenu, self._client)
        own = {"m": menu, "?": self.app.opener(places.help, self._client.ticket.terms)}
        commands = [
            replace(command, action=own.get(command.keys, command.action))
            for command in super().commands()
            if command.keys not in ("l", "escape")
        ]
        return [*commands, Command("escape", "", menu)]

    def show_result(self) -> None:
        self.app.go(FriendResultPage, self._client)


class FriendMenu(MenuPage):
    def __init__(self, client: TableClient) -> None:
        super().__init__()
        assert client.seat
        self._client, self._seat = client, client.seat

    def blocks(self) -> list[Block]:
        app, state = self.app, self._seat.state
        waits = _("The game waits among your friends.")
        blocks: list[Block] = [Link(_("Leave it for later"), app.to_table, waits)]
        if Concede() in state.actions:
            question, consequence = decided.before_conceding(state)
            ask = app.opener(Question, question, consequence, _("Concede"), self._concede)
            blocks.append(Link(_("Concede"), ask, _("You give up the rest of this deal.")))
        terms = Paragraph(says.terms(self._client.ticket.terms), Ink.SOFT, centred=True)
        return [*blocks, Gap(), *self.display_choices(), Gap(), terms]

    def _concede(self) -> None:
        self.app.pop_screen()
        self.close()
        self._seat.act(Concede())


class SeatQuestion(Question):
    """Someone with the invitation asks for the friend's seat."""

    def __init__(self, client: TableClient, number: int) -> None:
        self._answer = partial(client.answer, number)
        super().__init__(
            *says.seat_asked(client.report, number), _("Agree"), self._agree, _("Refuse")
        )
        self.deafen(1)  # the player may have been about to play a card

    def close(self) -> None:
        self._answer(admit=False)
        super().close()

    def _agree(self) -> None:
        self._answer(admit=True)
        super().close()


class FriendResultPage(ResultPage):
    """It stays until both players have asked for the next deal."""

    def __init__(self, client: TableClient) -> None:
        assert client.seat and client.seat.state.record
        state = client.seat.state
        super().__init__(client.seat.state.record, False, state.match, state.player)
        self._client, self._seat = client, client.seat
        self.deafen(2 * self.app.settings.pace.guard)

    def on_screen_resume(self) -> None:
        self.call_later(self.catch_up)

    def catch_up(self) -> None:
        # Another deal, or the same one again if the server has lost its end.
        if self._seat.state.record != self._record:
            self.close()
        self.redraw()

    def own_commands(self) -> list[Command]:
        app, client, seat = self.app, self._client, self._seat
        study = self.second_looks(replays=False)
        if client.ended:
            return [Command("escape enter", _("Back"), app.to_table, 9), *study]
        over = bool(client.report and client.report.game_over)
        label, ask = _("Rematch") if over else _("Next deal"), partial(seat.act, Ready())
        return [
            Command("enter space", label, ask, 9, ready=Ready() in seat.state.actions),
            *study,
            *([Command("x", _("Leave the table"), app.to_table, 8)] if over else ()),
            Command("m escape", "" if over else _("Menu"), app.opener(FriendMenu, client), 8),
            Command("?", "", app.opener(places.help, client.ticket.terms)),
            *app.quit_command(7),
        ]

    def blocks(self) -> list[Block]:
        client = self._client
        trouble = says.trouble(client)
        news, tally = trouble or says.offer(client.report), says.score(client.score)
        ink = Ink.ALERT if trouble else Ink.GOOD if news else Ink.SOFT
        # The first line is always there, so that the page keeps still as the news changes.
        blocks: list[Block] = [Paragraph(news or tally, ink, centred=True, bold=bool(news))]
        if surprise := says.surprise(client.ticket):
            blocks.append(Paragraph(surprise, Ink.ALERT, centred=True, bold=True))
        blocks += super().blocks()
        if news:
            blocks.append(Paragraph(tally, Ink.SOFT, centred=True))
        if not client.ticket.void:
            checked = _("Checked: this is the deck that was sealed before play.")
            blocks.append(Paragraph(checked, Ink.SOFT, centred=True))
        return blocks
