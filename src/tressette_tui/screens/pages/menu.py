"""The menu, with the next game and the way to the other pages, and the settings behind it."""

from collections.abc import Callable
from functools import partial

from tressette_tui.ai import OPPONENTS
from tressette_tui.engine.match import TARGETS
from tressette_tui.engine.rules import RULE_SETS
from tressette_tui.game.actions import Concede
from tressette_tui.screens import places
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.footer import Command
from tressette_tui.screens.pages.blocks import Block, Button, Choice, Gap, Link, Paragraph, choice
from tressette_tui.screens.pages.house_rules import HouseRulesPage
from tressette_tui.screens.pages.page import Page
from tressette_tui.screens.settings import CARD_STYLES, PACES, Settings
from tressette_tui.text import labels
from tressette_tui.text.catalogue import LANGUAGES, _
from tressette_tui.text.names import NAMINGS


class MenuPage(Page):
    WIDTH = 42

    def heading(self) -> str:
        return _("Menu")

    def own_commands(self) -> list[Command]:
        return [self.back(), Command("m", "", self.close), *self.app.quit_command(2)]

    def blocks(self) -> list[Block]:
        """The rows that come and go are the last, so that no other row moves."""
        app, sitting = self.app, self.app.sitting
        new = _("New match") if sitting.next_terms.rules.whole_points else _("New deal")
        buttons = [Button(new, partial(app.start_anew, new, sitting.new_game), main=True)]
        if sitting.in_mid_game and Concede() in sitting.seat.state.actions:
            buttons.append(Button(_("Concede"), app.opener(places.concede_question, sitting.seat)))
        return [
            *buttons,
            Link(_("Play a friend"), app.opener(places.invite)),
            Link(_("Learn"), app.opener(places.learn)),
            Link(_("The book"), app.opener(places.book)),
            Link(_("History"), app.opener(places.history)),
            Gap(),
            *self.display_choices(),
            Gap(),
            *self._next_game(),
        ]

    def display_choices(self) -> list[Block]:
        """The language is here, for whoever cannot read the way to the settings."""
        settings = Link(_("Settings"), self.app.opener(SettingsPage))
        return [language_choice(self.app.settings), settings]

    def _next_game(self) -> list[Block]:
        sitting = self.app.sitting
        terms, choose = sitting.next_terms, sitting.choose
        rules, rule_names = RULE_SETS[terms.rules.name], [*RULE_SETS]
        opponent, style = partial(choose, "opponent"), labels.opponent_style(terms.opponent)
        change, summary = partial(choose, "rules"), labels.rules_summary(rules)
        blocks: list[Block] = [
            choice(_("Opponent"), terms.opponent, OPPONENTS, labels.opponent_name, opponent, style),
            choice(_("Rules"), rules.name, rule_names, _rules_name, change, summary),
        ]
        if rules.whole_points:
            targets, change = [str(target) for target in TARGETS], partial(choose, "target")
            blocks.append(choice(_("Points to win"), str(terms.target), targets, str, change))
            house = self.app.opener(HouseRulesPage, terms.rules, sitting.choose_house_rules)
            blocks.append(Link(_("House rules"), house))
        if terms != sitting.terms:
            blocks.append(Paragraph(_("These apply from your next game."), Ink.SOFT, centred=True))
        return blocks


class SettingsPage(Page):
    WIDTH = 42

    def heading(self) -> str:
        return _("Settings")

    def blocks(self) -> list[Block]:
        app, settings = self.app, self.app.settings

        def setting(name: str) -> Callable[[str], object]:
            return partial(settings.choose, name)

        counting = _("For those who count in their heads: the score shows when the deal ends.")
        shown = _("Under traditional rules, the cards that the opponent has drawn.")
        blocks: list[Block] = [
            choice(
                _("Card names"), settings.names, NAMINGS, labels.card_names_label, setting("names")
            ),
            choice(_("Speed"), settings.speed, [*PACES], labels.speed_name, setting("speed")),
            _switch(_("Motion"), settings.motion, setting("motion")),
            _switch(_("Hide the count"), settings.hide_count, setting("hide-count"), counting),
            _switch(_("Shown cards stay up"), settings.show_known, setting("known-cards"), shown),
        ]
        if app.visitor:
            blocks.append(_switch(_("Sound and vibration"), settings.sound, setting("sound")))
            if app.device_page:
                blocks += [Gap(), Link(_("Another device"), app.opener(app.device_page))]
            return blocks
        note = _("Pictures need a terminal that can show them.")
        style = choice(
            _("Cards"), settings.cards, CARD_STYLES, labels.card_style, setting("cards"), note
        )
        return [*blocks, style, Gap(), Link(_("Fix Arabic"), app.opener(places.arabic_check))]


def language_choice(settings: Settings) -> Choice:
    change = partial(settings.choose, "language")
    return choice(_("Language"), settings.language, [*LANGUAGES], LANGUAGES.__getitem__, change)


def _rules_name(name: str) -> str:
    return labels.rules_name(RULE_SETS[name])


def _switch(label: str, on: bool, change: Callable[[str], object], note: str = "") -> Choice:
    def show(value: str) -> str:
        return labels.yes_or_no(value == "on")

    return choice(label, "on" if on else "off", ("on", "off"), show, change, note)
