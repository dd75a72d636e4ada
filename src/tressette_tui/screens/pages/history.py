"""The history: the record against each opponent, recent form, and every stored deal."""

from collections.abc import Callable, Sequence
from functools import partial

from tressette_tui.engine.rules import TOTAL_THIRDS, WINNING_THIRDS
from tressette_tui.game.friends.tickets import Ticket, waiting_tickets
from tressette_tui.screens.base_app import BaseApp
from tressette_tui.screens.draw.canvas import width_of
from tressette_tui.screens.draw.columns import Row, column_widths, draw_columns
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.plot import draw_plot
from tressette_tui.screens.pages.page import ListingPage
from tressette_tui.screens.pages.result import stored_result
from tressette_tui.screens.pages.sheet import Sheet
from tressette_tui.screens.places import Place
from tressette_tui.storage import Standing, StoredDeal
from tressette_tui.storage.stored import FRIEND
from tressette_tui.text import amounts, friends, results
from tressette_tui.text.catalogue import _, right_to_left
from tressette_tui.text.labels import opponent_name, rules_name, shortened

_FORM_DEALS = 30
_ROOMY = 66
_FORM_REACH = 12.5  # thirds either side of half: nearly every deal ends within it
_NAME_ROOMS = (20, 12, 8, 5)  # cells for a friend's name: a table takes the first that fits
_ASSISTED = "*"


class HistoryPage(ListingPage):
    WIDTH = _ROOMY

    def __init__(self) -> None:
        store = self.app.sitting.store
        super().__init__(store.history_count())
        self._store, self._standings, self._form = store, store.standings(), store.form(_FORM_DEALS)
        self._waiting = waiting_tickets(store)
        self._refused: int | None = None
        self.part_changed()

    def part_changed(self) -> None:
        self._deals = self._store.history(self.shown.start, len(self.shown))
        ids = {deal.match_id for deal in self._deals if deal.match_id}
        self._matches = {id: self._store.match(id) for id in ids}

    def heading(self) -> str:
        return _("History")

    def write(self, sheet: Sheet) -> None:
        if not self.shown.start:
            write_waiting_games(sheet, self.app, self._waiting)
            self._write_summary(sheet)
        sheet.heading(_("Deals, newest first"))
        roomy = sheet.width >= _ROOMY
        head = [_("Date"), _("Opponent"), _("Rules"), _("Score"), _("Result")]
        columns = range(5) if roomy else (0, 1, 3, 4)
        deals = [partial(_deal_row, deal, roomy) for deal in self._deals]
        rows = _fitting(sheet, head, deals, columns)
        widths = column_widths(rows)
        draw_columns(sheet.block(), rows[:1], widths)
        for deal, row in zip(self._deals, rows[1:], strict=True):
            name = " · ".join(map(str, row.cells))
            area = sheet.item(name, partial(self._open, deal), note=self._note(deal))
            draw_columns(area, [row], widths)
        self.write_page_links(sheet)

    def _write_summary(self, sheet: Sheet) -> None:
        standings = self._standings
        sheet.heading(_("Your deals, and your mean thirds"))
        if not standings:
            sheet.paragraph(_("Finish a deal, and your record will be here."), Ink.SOFT)
            return
        head = ["", _("won"), _("lost"), _("best run"), _("mean")]
        columns = range(5) if sheet.width >= _ROOMY else (0, 1, 2, 4)
        sheet.table(_fitting(sheet, head, [partial(_standing_row, s) for s in standings], columns))
        for standing in standings:
            if standing.streak and not standing.opponent.startswith(FRIEND):
                name, streak = opponent_name(standing.opponent), amounts.streak(standing.streak)
                text = _("Lately against {opponent}: {streak}", opponent=name, streak=streak)
                sheet.paragraph(text, Ink.SOFT, "centre")
        matches = [partial(_matches_row, s) for s in standings if s.matches_won or s.matches_lost]
        if matches:
            sheet.gap()
            sheet.table(_fitting(sheet, [_("Matches"), _("won"), _("lost")], matches, range(3)))
        if level := sum(standing.level for standing in standings):
            sheet.paragraph(_("Level deals: {count}", count=level), Ink.SOFT, "centre")
        if assisted := sum(standing.assisted for standing in standings):
            text = _("Assisted deals, counted apart: {count}", count=assisted)
            sheet.paragraph(text, Ink.SOFT, "centre")
        if self._form:
            sheet.heading(_("Form: your thirds in recent deals"))
            half = TOTAL_THIRDS / 2
            labels = (f"{half + _FORM_REACH:.0f}", str(WINNING_THIRDS), f"{half - _FORM_REACH:.0f}")
            shares = [0.5 + (thirds - half) / _FORM_REACH / 2 for thirds in self._form]
            draw_plot(sheet.block(5), shares, _FORM_DEALS, labels)

    def _note(self, deal: StoredDeal) -> str:
        if deal.id == self._refused:
            return _("This game is being played in another window.")
        note = _("Open it to review it or play it again.")
        if not deal.finished:
            note = _("Open it to play on.")
        elif deal.assisted:
            note = _("{mark} Assisted: with undo or hints, or played before.", mark=_ASSISTED)
        stored = self._matches.get(deal.match_id or 0)
        return f"{results.match_headline(stored.match, stored.player)} {note}" if stored else note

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
        self._refused = deal.id
        if not self.is_active:
            self.app.pop_screen()


def write_waiting_games(sheet: Sheet, app: BaseApp, waiting: Sequence[Ticket]) -> None:
    """The games with friends that the player can go back to."""

    def go_back(ticket: Ticket) -> None:
        Place.BACK_TO_FRIEND.screen(app, ticket)

    if waiting:
        sheet.heading(_("Waiting for you, for a week"))
    for ticket in waiting:
        who, where = friends.waiting_game(ticket)
        area = sheet.item(
            f"{who} · {where}", partial(go_back, ticket), note=friends.terms(ticket.terms)
        )
        room = area.width - width_of(where) - 2
        area.part(0, 0, room).text(shortened(who, room), bold=True)
        area.part(room + 2, 0).text(where, Ink.GOLD, "end")


def _fitting(
    sheet: Sheet, head: Sequence[str], rows: Sequence[Callable[[int], Row]], columns: Sequence[int]
) -> list[Row]:
    """These columns of a table. Each row is made for the room that a friend's name can have."""
    for room in _NAME_ROOMS:
        whole = [Row(head, Ink.SOFT), *(row(room) for row in rows)]
        table = [row._replace(cells=[row.cells[i] for i in columns]) for row in whole]
        if sum(column_widths(table)) + len(columns) - 1 <= sheet.width:
            break
    return table


def _matches_row(standing: Standing, room: int) -> Row:
    name = opponent_name(standing.opponent, room)
    return Row((name, standing.matches_won, standing.matches_lost))


def _standing_row(standing: Standing, room: int) -> Row:
    mean = amounts.decimal(standing.mean_thirds) if standing.counted else "–"
    name = opponent_name(standing.opponent, room)
    return Row((name, standing.wins, standing.losses, standing.best_streak, mean))


def _deal_row(deal: StoredDeal, roomy: bool, room: int) -> Row:
    when = deal.started.date().isoformat()
    if not roomy:
        month, day = when.split("-")[1:]
        when = _("{month}-{day}", month=month, day=day)
    outcome = results.outcome(deal.result, deal.seat) if deal.finished else _("Unfinished")
    mark = _ASSISTED if deal.assisted else " "
    scores = results.scores(deal.result)
    # With spaces, Arabic reads the two from the right, so the player's is first in any language.
    score = f"{scores[deal.seat]}{' – ' if right_to_left() else '–'}{scores[1 - deal.seat]}"
    cells = (
        when,
        opponent_name(deal.opponent, room),
        rules_name(deal.rules),
        score,
        outcome + mark,
    )
    return Row(cells, {1: Ink.GOOD, -1: Ink.ALERT}.get(deal.outcome or 0, Ink.TEXT))
