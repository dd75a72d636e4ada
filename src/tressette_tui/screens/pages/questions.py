"""The questions that come before leaving something. Enter alone always stays."""

from tressette_tui.game import Seat
from tressette_tui.game.actions import Call, Concede
from tressette_tui.game.seat import SeatState
from tressette_tui.screens.draw.things import Action
from tressette_tui.screens.footer import Command
from tressette_tui.screens.pages.blocks import Block, Button, Paragraph, Title
from tressette_tui.screens.pages.page import Page
from tressette_tui.text import decided as says
from tressette_tui.text.catalogue import _


class Question(Page):
    WIDTH = 52

    def __init__(
        self, question: str, consequence: str, yes: str, action: Action, no: str = ""
    ) -> None:
        super().__init__()
        self._question, self._consequence = question, consequence
        self._no, self._yes, self._action = no or _("Keep playing"), yes, action

    def heading(self) -> str:
        return _("Tressette")

    def own_commands(self) -> list[Command]:
        return [
            Command("escape backspace n", self._no, self.close, button=False),
            Command("y", self._yes, self._action, button=False),
        ]

    def blocks(self) -> list[Block]:
        return [
            Title(self._question),
            Paragraph(self._consequence, centred=True),
            Button(self._no, self.close),
            Button(self._yes, self._action),
        ]


class UnsavedQuestion(Question):
    def __init__(self) -> None:
        warning = _("Your latest cards could not be saved, and will be lost if you quit now.")
        super().__init__(_("Quit without saving?"), warning, _("Quit anyway"), self.app.exit)


class NewGameQuestion(Question):
    def __init__(self, left: SeatState, label: str, start: Action) -> None:
        super().__init__(*says.before_leaving(left, self.app.sitting.seat.state), label, start)


class CallQuestion(Question):
    def __init__(self, seat: Seat) -> None:
        def call() -> None:
            self.close()
            seat.act(Call())

        super().__init__(*says.before_calling(), _("Call out"), call)


class ConcedeQuestion(Question):
    def __init__(self, seat: Seat) -> None:
        def concede() -> None:
            seat.act(Concede())
            self.app.to_table()

        super().__init__(*says.before_conceding(seat.state), _("Concede"), concede)
