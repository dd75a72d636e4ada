"""The help page."""

from typing import TYPE_CHECKING

from tressette_tui.engine import Card, Suit
from tressette_tui.engine.cards import RANKS
from tressette_tui.screens.draw.cards import CARD_SIZES, draw_face
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.footer import Command
from tressette_tui.screens.pages.page import Page
from tressette_tui.screens.pages.sheet import Sheet
from tressette_tui.screens.places import Place
from tressette_tui.text import help as says
from tressette_tui.text.catalogue import _
from tressette_tui.text.labels import rules_name
from tressette_tui.text.names import SUIT_SIGNS, rank_letter, rank_name

if TYPE_CHECKING:
    from tressette_tui.game.friends.terms import Terms

_TERMINAL_KEYS = ("a", "q")  # a browser needs no Arabic check, and has its own way out
_SOLO_KEYS = ("h", "u", "l")


class HelpPage(Page):
    WIDTH = 76

    def __init__(self, terms: "Terms | None" = None) -> None:
        """With `terms`, it is about a friend's game, from which it leads nowhere else."""
        super().__init__()
        self._with_friend, self._setup = bool(terms), terms or self.app.sitting.setup

    def heading(self) -> str:
        return _("Help · rules: {rules}", rules=rules_name(self._setup.rules))

    def own_commands(self) -> list[Command]:
        return [
            self.back(),
            Command("?", "", self.close),
            self.app.names_command(_("Names")),
            *([] if self._with_friend else [self.app.link("l", _("Learn"), Place.LEARN)]),
        ]

    def write(self, sheet: Sheet) -> None:
        setup = self._setup
        sheet.heading(_("How to play"))
        for text in says.how_to_play(setup.rules):
            sheet.bullet("•", text)
        sheet.heading(_("The cards, strongest first, and their thirds"))
        _write_order(sheet)
        sheet.heading(_("Scoring"))
        for text in says.scoring(setup.rules, setup.target):
            sheet.bullet("•", text)
        sheet.heading(_("Four tips"))
        for number, text in enumerate(says.tips(), 1):
            sheet.bullet(str(number), text)
        sheet.heading(_("The suits"))
        _write_suits(sheet)
        if not self.app.touch:
            sheet.heading(_("Keys"))
            idle = _TERMINAL_KEYS * self.app.visitor + _SOLO_KEYS * self._with_friend
            for key, text in says.key_list():
                if key not in idle:
                    sheet.bullet(key, text, indent=7)
            sheet.paragraph(_("During a pause, a playing key only skips the pause."), Ink.SOFT)


def _write_order(sheet: Sheet) -> None:
    across = len(RANKS) // 2
    for first in range(0, len(RANKS), across):
        area = sheet.block(2).centred(8 * across - 1)
        for index, rank in enumerate(RANKS[first : first + across]):
            place, thirds = area.part(8 * index, 0, 7, 2), Card(rank + Suit.DENARI).thirds
            place.fill(Ink.PAPER)
            place.part(1, 0, 5).text(rank_letter(rank), Ink.PRINT, bold=True)
            place.part(1, 0, 5).text("•" * thirds, Ink.COPPE, "end")
            place.row(1).text(rank_name(rank), Ink.PRINT, "centre")
        if not first:
            sheet.gap()


def _write_suits(sheet: Sheet) -> None:
    size, step = CARD_SIZES[-1], 10
    area = sheet.block(size.height + 2).centred(step * len(Suit) - 1).unmirrored()
    for index, suit in enumerate(Suit):
        column = area.part(step * index, 0, step - 1, size.height)
        draw_face(column.centred(size.width), Card("A" + suit))
        column.row(size.height).text(says.suit_meaning(suit), align="centre")
        column.row(size.height + 1).text(SUIT_SIGNS[suit], Ink.SOFT, "centre")
