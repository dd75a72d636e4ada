"""What the table mentions in passing: offers, and notices from the store."""

from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import NamedTuple

from tressette_tui.game.seat import SeatState
from tressette_tui.screens.base_app import BaseApp
from tressette_tui.screens.draw.canvas import Area, wrapped
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.things import Action
from tressette_tui.screens.places import Place
from tressette_tui.storage import Notice
from tressette_tui.text.catalogue import _, language
from tressette_tui.text.decided import standing
from tressette_tui.text.table import storage_notice, storage_notice_for_visitor

_READING_SECONDS = 5


class Offer(NamedTuple):
    """A line that asks nothing, and leaves after a few tricks."""

    name: str
    key: str
    text: Callable[[], str]
    action: Action
    cards: int = 2  # how many of the player's cards it outlasts


def fresh_offers(app: BaseApp) -> list[Offer]:
    """The offers that apply and have never been made. Each is made only once."""

    def arabic() -> str:
        # The word and its reverse: however a terminal garbles Arabic, one of them can be read.
        return _("Is {right} shown as {wrong}? Press A.", right="«عربي»", wrong="«يبرع»")

    def traditional() -> str:
        if app.touch:
            return _("Tap here for the traditional rules.")
        return _("Press R for the traditional rules.")

    def lessons() -> str:
        if app.touch:
            return _("New to the game? Tap here to learn.")
        return _("New to the game? Press L to learn.")

    offers, sitting = [], app.sitting
    if language() == "it" and not (sitting.setup.rules.traditional or sitting.in_mid_game):
        switch = partial(sitting.choose, "rules", "traditional")
        offers.append(Offer("traditional", "r", traditional, switch, cards=0))
    if app.may_garble:
        check = partial(app.go, Place.ARABIC_CHECK)
        offers.append(Offer(app.settings.bidi_key, "a", arabic, check))
    offers.append(Offer("lessons", "l", lessons, partial(app.go, Place.LEARN)))
    return [offer for offer in offers if app.settings.first_time(offer.name)]


def finish_offer(app: BaseApp, state: SeatState) -> str:
    """Nothing while the deal is open, nor if it would tell a hidden count."""
    if not state.can_finish or (app.settings.hide_count and state.takes_rest is None):
        return ""
    how = _("Tap here to finish.") if app.touch else _("Press F to finish.")
    return f"{standing(state)} {how}"


def friend_offer(app: BaseApp) -> str:
    how = _("Tap here to join them.") if app.touch else _("Press J to join them.")
    return f"{_('Your friend is waiting.')} {how}"


class Banner:
    """Notices laid over the top of the table. Play goes on under them."""

    def __init__(self) -> None:
        self.notices: list[Notice] = []
        self._since = 0.0

    def add(self, notices: list[Notice]) -> None:
        if notices:
            self.notices += notices
            self._since = monotonic()

    def dismiss(self) -> None:
        self.notices = []

    def dismiss_if_read(self) -> None:
        if monotonic() - self._since > _READING_SECONDS:
            self.dismiss()

    def draw(self, area: Area, visitor: bool) -> None:
        lines, words = [], storage_notice_for_visitor if visitor else storage_notice
        for notice in self.notices:
            lines += [(line, False) for line in wrapped(words(notice), area.width - 2)]
            if not visitor:
                lines += [(line, True) for line in wrapped(str(notice.path), area.width - 2)]
        if not lines:
            return
        banner = area.row(1, min(len(lines), area.height // 3))
        banner.cover(Ink.GOLD)
        for y, (line, is_path) in enumerate(lines[: banner.height]):
            row = banner.part(1, y, banner.width - 2)
            row.text(line, Ink.PRINT, bold=not is_path, literal=is_path)
        banner.on_click(words(self.notices[0]), self.dismiss)
