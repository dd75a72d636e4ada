"""The choices under traditional rules on which tables differ."""

from collections.abc import Callable
from functools import partial

from tressette_tui.engine import Rules
from tressette_tui.engine.rules import DECLARING
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.pages.blocks import Block, Paragraph, choice
from tressette_tui.screens.pages.page import Page
from tressette_tui.text import help as helps
from tressette_tui.text.catalogue import _
from tressette_tui.text.labels import yes_or_no


class HouseRulesPage(Page):
    WIDTH = 48

    def __init__(self, rules: Rules, change: Callable[[Rules], object]) -> None:
        super().__init__()
        self._rules, self._change = rules, change

    def heading(self) -> str:
        return _("House rules")

    def blocks(self) -> list[Block]:
        declaring, calling_out = self._rules.declaring, self._rules.calling_out
        names = {"dealt": _("Dealt cards"), "drawn": _("Drawn cards too"), "off": yes_or_no(False)}
        meanings = {
            "dealt": _("A napoletana or a set scores only in the cards that you are dealt."),
            "drawn": helps.drawn_declarations(),
            "off": _("A napoletana or a set scores nothing: only the tricks count."),
        }
        declare, call = partial(self._set, calling_out=calling_out), partial(self._set, declaring)
        return [
            choice(_("Declarations"), declaring, DECLARING, names.__getitem__, declare),
            Paragraph(meanings[declaring], Ink.SOFT),
            choice(_("Calling out"), calling_out, (False, True), yes_or_no, call),
            Paragraph(helps.calling_out(), Ink.SOFT),
        ]

    def _set(self, declaring: str, calling_out: bool) -> None:
        self._rules = Rules.at_home(declaring, calling_out)
        self._change(self._rules)
