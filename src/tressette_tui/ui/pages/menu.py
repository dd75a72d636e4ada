"""The menu: a new deal, the settings, and the way to the other pages."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from tressette_tui.ai import LEVELS
from tressette_tui.engine import Rules
from tressette_tui.engine.match import TARGETS
from tressette_tui.engine.rules import RULE_SETS
from tressette_tui.text import labels
from tressette_tui.text.catalogue import LANGUAGES, _
from tressette_tui.text.names import NAMINGS
from tressette_tui.ui.draw.canvas import Action
from tressette_tui.ui.draw.palette import Ink
from tressette_tui.ui.footer import Command
from tressette_tui.ui.pages.page import Page
from tressette_tui.ui.pages.sheet import Sheet
from tressette_tui.ui.settings import PACES

T = TypeVar("T")


class MenuPage(Page):
    WIDTH = 46

    def heading(self) -> str:
        return _("Menu")

    def own_commands(self) -> list[Command]:
        return [self.back(), Command("m", "", self.close), *self.game.quit_command(need=2)]

    def write(self, sheet: Sheet) -> None:
        game = self.game
        new = _("New match") if game.sitting.wanted.rules.whole_points else _("New deal")
        _link(sheet, new, game.new_game, _("An unfinished one stays in the history."))
        self._gap(sheet)
        self._write_display(sheet)
        self._gap(sheet)
        self._write_game(sheet)
        self._gap(sheet)
        _link(sheet, _("History"), game.open_history)
        _link(sheet, _("Learn to play"), game.open_lessons)
        if not game.visitor:
            _link(sheet, _("Arabic looks wrong?"), game.open_arabic_check)

    def _gap(self, sheet: Sheet) -> None:
        if not self.game.touch:
            sheet.gap()

    def _write_display(self, sheet: Sheet) -> None:
        settings = self.game.settings
        for label, name, value, values, show in (
            (_("Language"), "language", settings.language, [*LANGUAGES], LANGUAGES.__getitem__),
            (_("Card names"), "names", settings.names, NAMINGS, labels.naming_name),
            (_("Speed"), "speed", settings.speed, [*PACES], labels.speed_name),
        ):
            _choice(sheet, label, value, values, show, partial(settings.choose, name))

    def _write_game(self, sheet: Sheet) -> None:
        setup, settings = self.game.sitting.wanted, self.game.settings
        note = labels.opponent_style(setup.opponent)
        _choice(
            sheet, _("Opponent"), setup.opponent, LEVELS, labels.opponent_name, self._opponent, note
        )
        rules = RULE_SETS[setup.rules.name]
        note = labels.rules_summary(rules)
        _choice(
            sheet, _("Rules"), rules, [*RULE_SETS.values()], labels.rules_name, self._rules, note
        )
        if rules.whole_points:
            _choice(sheet, _("Points to win"), setup.target, TARGETS, str, self._target)
        if rules.declarations:
            _switch(sheet, _("Declarations"), setup.rules.declarations, self._declarations)
        if rules.shown_draws or self.game.sitting.setup.rules.shown_draws:
            note = _("Whether the cards that the opponent has shown stay face up.")
            known = partial(self._remember_switch, "known-cards")
            _switch(sheet, _("Shown cards stay up"), settings.show_known, known, note)
        if setup != self.game.sitting.setup:
            sheet.paragraph(_("These apply from your next game."), Ink.SOFT)

    def _remember_switch(self, name: str, on: bool) -> None:
        self.game.settings.choose(name, "on" if on else "off")

    def _opponent(self, level: str) -> None:
        self.game.settings.choose("opponent", level)
        self.game.choose_setup(replace(self.game.sitting.wanted, opponent=level))

    def _rules(self, rules: Rules) -> None:
        self.game.choose_rules(rules.name)

    def _target(self, target: int) -> None:
        self.game.settings.choose("target", str(target))
        self.game.choose_setup(replace(self.game.sitting.wanted, target=target))

    def _declarations(self, on: bool) -> None:
        self._remember_switch("declarations", on)
        self.game.choose_rules(self.game.sitting.wanted.rules.name)


def _link(sheet: Sheet, label: str, action: Action, note: str = "") -> None:
    sheet.item(action, note=note).text(label, bold=True)


def _switch(
    sheet: Sheet, label: str, on: bool, change: Callable[[bool], object], note: str = ""
) -> None:
    _choice(sheet, label, on, (True, False), labels.yes_or_no, change, note)


def _choice(
    sheet: Sheet,
    label: str,
    value: T,
    values: Sequence[T],
    show: Callable[[T], str],
    change: Callable[[T], object],
    note: str = "",
) -> None:
    def adjust(by: int) -> None:
        change(values[(values.index(value) + by) % len(values)])

    area = sheet.item(partial(adjust, 1), adjust, note)
    area.text(label)
    used = area.part(0, 0, area.width - 2).text(show(value), Ink.GOLD, "end", bold=True)
    for x, arrow in ((area.width - used - 4, "‹"), (area.width - 1, "›")):
        area.part(x, 0, 1).text(arrow, Ink.SOFT)
