"""The app: what all screens share, and the ways between them.

Screens other than the table are imported when they are opened, to keep start-up short.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

from tressette_tui.engine import Record, Rules
from tressette_tui.engine.rules import RULE_SETS
from tressette_tui.game import Setup, Sitting
from tressette_tui.text.arabic import Mode
from tressette_tui.text.catalogue import _
from tressette_tui.ui.draw.palette import Depth
from tressette_tui.ui.footer import Command
from tressette_tui.ui.settings import Settings
from tressette_tui.ui.table.play import PlayScreen
from tressette_tui.ui.terminal import Terminal
from tressette_tui.ui.terminal.app import TerminalApp

_AT_RESULT = "at-result"


class TressetteApp(TerminalApp):
    TITLE = "Tressette"

    def __init__(
        self,
        sitting: Sitting,
        settings: Settings,
        terminal: Terminal | None = None,
        records: Sequence[Record] = (),
        visitor: bool = False,
        touch: bool = False,
    ) -> None:
        """`records` are opened first. A `visitor` plays in a browser, perhaps by `touch`."""
        super().__init__(terminal)
        self.sitting, self.settings, self.visitor, self.touch = sitting, settings, visitor, touch
        self._records = records
        self._table = PlayScreen()

    @property
    def bidi_mode(self) -> Mode:
        return self.settings.bidi

    @cached_property
    def depth(self) -> Depth:
        if self.no_color:
            return Depth.NONE
        depths = {"truecolor": Depth.TRUE, "256": Depth.INDEXED}
        return depths.get(self.console.color_system or "", Depth.BASIC)

    @property
    def may_garble(self) -> bool:
        """Whether Arabic is on screen in a terminal that may get it wrong."""
        settings = self.settings
        return not self.visitor and (settings.language == "ar" or settings.names == "arabic")

    def get_default_screen(self) -> PlayScreen:
        return self._table

    def on_mount(self) -> None:
        if self._records:
            self._open_records()
        elif self.visitor and not self.sitting.deal.finished:
            self._reopen_result()

    def _reopen_result(self) -> None:
        """A phone that slept over a result wakes to it. A terminal starts on the next deal."""
        store = self.sitting.store
        if store.setting(_AT_RESULT) and (deal := store.last_finished()):
            from tressette_tui.ui.pages.result import stored_result

            page = stored_result(store, deal)
            page.way_out = self.show_new_position
            self.push_screen(page)

    def _open_records(self) -> None:
        from tressette_tui.ui.pages.records import RecordsPage
        from tressette_tui.ui.table.viewer import Viewer

        one = len(self._records) == 1
        first = Viewer(self._records[0]) if one else RecordsPage(self._records)
        first.way_out = self.next_deal
        self.push_screen(first)

    def crash_message(self, fault: str) -> str:
        return _("Tressette stopped because of an internal error: {fault}", fault=fault)

    # Commands that several screens have

    def commands(self) -> list[Command]:
        """Those that work everywhere, even in a window too small to play in."""
        return self.quit_command(need=0)

    def quit_command(self, need: int) -> list[Command]:
        return [] if self.visitor else [Command("q", _("Quit"), self._quit, need)]

    def study_commands(self, record: Record) -> list[Command]:
        """For a finished deal."""
        return [
            Command("r", _("Review"), partial(self.open_review, record), need=7),
            Command("p", _("Play again"), partial(self._play_again, record, False), need=2),
            Command("o", _("Swap hands"), partial(self._play_again, record, True), need=1),
        ]

    async def action_quit(self) -> None:
        if not self.visitor:
            self._quit()

    def _quit(self) -> None:
        from tressette_tui.ui.pages.unsaved import UnsavedPage

        if isinstance(self.screen, UnsavedPage) or self.sitting.store.retry():
            self.exit()
        else:
            self.push_screen(UnsavedPage())

    def toggle_names(self) -> None:
        self.settings.choose("names", "italian" if self.settings.names == "arabic" else "arabic")

    def choose_rules(self, name: str) -> None:
        self.settings.choose("rules", name)
        rules = RULE_SETS[name]
        rules = Rules(rules.traditional, rules.declarations and self.settings.declarations)
        self.choose_setup(replace(self.sitting.wanted, rules=rules))

    def choose_setup(self, setup: Setup) -> None:
        if self.sitting.change_setup(setup):
            self._table.start_deal()

    # Ways to the table

    def new_game(self) -> None:
        self.sitting.new_game(self.sitting.wanted)
        self.show_new_position()

    def next_deal(self) -> None:
        self.sitting.next_deal()
        self.show_new_position()

    def play_on(self, record: Record) -> None:
        self.sitting.play_on(record)
        self.show_new_position()

    def _play_again(self, record: Record, other_seat: bool) -> None:
        self.sitting.play_again(record, other_seat)
        self.show_new_position()

    def show_new_position(self) -> None:
        self._note_at_result("")
        self.return_to_table()
        self._table.start_deal()

    def return_to_table(self) -> None:
        while self.screen is not self._table:
            self.pop_screen()

    # Ways from it

    def open_result(self) -> None:
        from tressette_tui.ui.pages.result import DealOverPage

        sitting = self.sitting
        self._note_at_result("yes")
        self.push_screen(
            DealOverPage(sitting.record, sitting.assisted, sitting.match, sitting.player)
        )

    def _note_at_result(self, value: str) -> None:
        if self.visitor:
            self.sitting.store.remember(_AT_RESULT, value)

    def open_help(self) -> None:
        from tressette_tui.ui.pages.help import HelpPage

        self.push_screen(HelpPage())

    def open_menu(self) -> None:
        from tressette_tui.ui.pages.menu import MenuPage

        self.push_screen(MenuPage())

    def open_history(self) -> None:
        from tressette_tui.ui.pages.history import HistoryPage

        self.push_screen(HistoryPage(self.sitting.store))

    def open_arabic_check(self) -> None:
        from tressette_tui.ui.pages.arabic_check import ArabicCheckPage

        self.push_screen(ArabicCheckPage())

    def open_viewer(self, record: Record) -> None:
        from tressette_tui.ui.table.viewer import Viewer

        self.push_screen(Viewer(record))

    def open_lessons(self) -> None:
        from tressette_tui.ui.coach.lessons import LessonsPage

        self.push_screen(LessonsPage())

    def open_review(self, record: Record) -> None:
        from tressette_tui.ui.coach.review import ReviewPage

        self.push_screen(ReviewPage(record))
