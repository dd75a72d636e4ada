"""The menu: a new deal, the settings, and the way to the other pages."""

from collections.abc import Callable
from functools import partial

from tressette_tui.ai import OPPONENTS
from tressette_tui.engine.match import TARGETS
from tressette_tui.engine.rules import RULE_SETS
from tressette_tui.screens.footer import Command
from tressette_tui.screens.pages.page import Page
from tressette_tui.screens.pages.sheet import Sheet
from tressette_tui.screens.places import Place
from tressette_tui.screens.settings import PACES
from tressette_tui.text import labels
from tressette_tui.text.catalogue import LANGUAGES, _
from tressette_tui.text.names import NAMINGS


class MenuPage(Page):
    WIDTH = 46

    def heading(self) -> str:
        return _("Menu")

    def own_commands(self) -> list[Command]:
        return [self.back(), Command("m", "", self.close), *self.app.quit_command(2)]

    def write(self, sheet: Sheet) -> None:
        app = self.app
        new = _("New match") if app.sitting.next_setup.rules.whole_points else _("New deal")
        note = _("An unfinished one stays in the history.")
        sheet.link(new, partial(app.start_anew, new, app.sitting.new_game), note)
        if app.sitting.in_mid_game and (seat := app.sitting.seat).state.can_concede:
            concede = partial(app.go, Place.CONCEDE_QUESTION, seat)
            sheet.link(_("Concede"), concede, _("The opponent gets the rest of this deal."))
        self._gap(sheet)
        self._write_display(sheet)
        self._gap(sheet)
        self._write_game(sheet)
        self._gap(sheet)
        sheet.link(_("Play a friend"), partial(app.go, Place.FRIEND))
        sheet.link(_("History"), partial(app.go, Place.HISTORY))
        sheet.link(_("Learn"), partial(app.go, Place.LEARN))
        if app.settings.cares_for_names and not app.visitor:
            sheet.link(_("Arabic looks wrong?"), partial(app.go, Place.ARABIC_CHECK))

    def _gap(self, sheet: Sheet) -> None:
        if not self.app.touch:
            sheet.gap()

    def _write_display(self, sheet: Sheet) -> None:
        settings = self.app.settings
        for label, name, value, values, show in (
            (_("Language"), "language", settings.language, [*LANGUAGES], LANGUAGES.__getitem__),
            (_("Card names"), "names", settings.names, NAMINGS, labels.card_names_label),
            (_("Speed"), "speed", settings.speed, [*PACES], labels.speed_name),
        ):
            sheet.choice(label, value, values, show, partial(settings.choose, name))
        note = _("Whether the cards slide across the table.")
        _switch(sheet, _("Motion"), settings.motion, partial(settings.choose, "motion"), note)
        note = _("For those who count in their heads: the score shows when the deal ends.")
        change = partial(settings.choose, "hide-count")
        _switch(sheet, _("Hide the count"), settings.hide_count, change, note)

    def _write_game(self, sheet: Sheet) -> None:
        sitting, settings = self.app.sitting, self.app.settings
        setup, choose = sitting.next_setup, sitting.choose
        change, note = partial(choose, "opponent"), labels.opponent_style(setup.opponent)
        sheet.choice(_("Opponent"), setup.opponent, OPPONENTS, labels.opponent_name, change, note)
        rules = RULE_SETS[setup.rules.name]
        change, note = partial(choose, "rules"), labels.rules_summary(rules)
        sheet.choice(_("Rules"), rules.name, [*RULE_SETS], _rules_name, change, note)
        if rules.whole_points:
            targets, change = [str(target) for target in TARGETS], partial(choose, "target")
            sheet.choice(_("Points to win"), str(setup.target), targets, str, change)
        if rules.declarations:
            change = partial(choose, "declarations")
            _switch(sheet, _("Declarations"), setup.rules.declarations, change)
        if rules.shown_draws or sitting.setup.rules.shown_draws:
            note = _("Whether the cards that the opponent has shown stay face up.")
            change = partial(settings.choose, "known-cards")
            _switch(sheet, _("Shown cards stay up"), settings.show_known, change, note)
        if setup != sitting.setup:
            sheet.reminder(_("These apply from your next game."))


def _rules_name(name: str) -> str:
    return labels.rules_name(RULE_SETS[name])


def _switch(
    sheet: Sheet, label: str, on: bool, change: Callable[[str], object], note: str = ""
) -> None:
    def show(value: str) -> str:
        return labels.yes_or_no(value == "on")

    sheet.choice(label, "on" if on else "off", ("on", "off"), show, change, note)
