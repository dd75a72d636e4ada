"""The history: the record against each opponent, recent form, and every stored deal."""

from functools import partial

from tressette_tui.screens import places
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.pages.blocks import (
    Block,
    Heading,
    Paragraph,
    Plot,
    Row,
    Table,
    Tinted,
)
from tressette_tui.screens.pages.page import ListingPage
from tressette_tui.screens.pages.result import match_after, stored_result
from tressette_tui.storage import Standing, StoredDeal
from tressette_tui.storage.stored import FRIEND
from tressette_tui.text import results
from tressette_tui.text.catalogue import _
from tressette_tui.text.labels import opponent_name

_FORM_DEALS, _LEAST_FORM = 20, 5
_FORM_REACH = 1.5  # a margin of two thirds of all that was scored fills the plot's height
_NAME_ROOM = 12  # cells for a friend's name
_ASSISTED = "*"
_INKS = {1: Ink.GOLD, -1: Ink.ALERT}  # by outcome


class HistoryPage(ListingPage):
    WIDTH = 62

    def __init__(self) -> None:
        store = self.app.sitting.store
        super().__init__(store.history_count())
        self._store, self._standings = store, store.standings()
        self.part_changed()

    def part_changed(self) -> None:
        self._deals = self._store.history(self.shown.start, len(self.shown))
        ids = {deal.match_id for deal in self._deals if deal.match_id}
        self._matches = {id: self._store.match(id) for id in ids}

    def heading(self) -> str:
        return _("History")

    def blocks(self) -> list[Block]:
        links = places.games_with_friends(self.app)
        waiting: list[Block] = [Heading(_("Games with friends")), *links] if links else []
        blocks = [] if self.shown.start else [*waiting, *self._record()]
        if not self._deals:
            return [
                *blocks,
                Paragraph(_("Your deals will be listed here."), Ink.SOFT, centred=True),
            ]
        match = _("Match") if self._matches else ""
        head = [_("Date"), _("Opponent"), _("Result"), _("Score"), match]
        legend = _("Your score comes first.")
        if any(deal.assisted for deal in self._deals):
            legend += " " + _(
                "{mark} With hints or undo, or replayed: not counted.", mark=_ASSISTED
            )
        return [
            *blocks,
            Heading(_("Deals, newest first")),
            Paragraph(legend, Ink.SOFT),
            Table([*map(self._row, self._deals)], head, words=3, spare=(0,)),
            *self.page_links(),
        ]

    def _record(self) -> list[Block]:
        standings, blocks = [each for each in self._standings if each.counted], list[Block]()
        if standings:
            matches = any(each.matches_won or each.matches_lost for each in standings)
            head = ["", _("won"), _("lost"), _("Matches") if matches else ""]
            blocks.append(Table([*map(_standing_row, standings)], head))
        decided = [deal for deal in self._deals if deal.outcome and not deal.assisted]
        if len(decided) >= _LEAST_FORM:
            shares = [*map(_share, reversed(decided[:_FORM_DEALS]))]
            blocks.append(Plot(shares, _FORM_DEALS, (_("won"), "", _("lost"))))
        return blocks

    def _row(self, deal: StoredDeal) -> Row:
        outcome = results.outcome(deal.result, deal.seat) if deal.finished else _("Unfinished")
        hidden = self.app.settings.hide_count and not deal.finished
        stored = self._matches.get(deal.match_id or 0)
        match = results.pair(match_after(stored, deal).points, stored.player) if stored else ""
        cells = (
            Tinted(deal.started.date().isoformat(), Ink.SOFT),
            opponent_name(deal.opponent, _NAME_ROOM),
            Tinted(
                outcome + (_ASSISTED if deal.assisted else ""),
                _INKS.get(deal.outcome or 0, Ink.SOFT),
            ),
            "" if hidden else results.pair(results.scores(deal.result), deal.seat),
            Tinted(match, _INKS.get(deal.match_outcome or 0, Ink.SOFT)),
        )
        return Row(cells, open=partial(self._open, deal))

    def _open(self, deal: StoredDeal) -> None:
        if deal.opponent.startswith(FRIEND):  # its match, if unfinished, is among those waiting
            self.app.open(stored_result(self._store, deal))
        elif deal.finished:
            self.app.open(stored_result(self._store, deal, partial(self._take_up, deal)))
        else:
            self._take_up(deal)

    def _take_up(self, deal: StoredDeal) -> None:
        if self.app.sitting.take_up(deal.id):
            self.app.to_table()
            return
        self.app.tell(_("This game is being played in another window."))
        if not self.is_active:
            self.app.pop_screen()


def _standing_row(standing: Standing) -> Row:
    matches = standing.matches_won, standing.matches_lost
    name = opponent_name(standing.opponent, _NAME_ROOM)
    score = results.pair(matches, 0) if any(matches) else ""
    return Row((name, standing.wins, standing.losses, score))


def _share(deal: StoredDeal) -> float:
    """Over a half if the deal was won, in whichever unit decided it."""
    scores = results.scores(deal.result)
    return 0.5 + _FORM_REACH * (scores[deal.seat] / sum(scores) - 0.5)
