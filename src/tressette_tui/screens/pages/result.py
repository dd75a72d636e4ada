"""The result of a deal: who won, where the thirds came from, and the match's score sheet."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tressette_tui.engine import Match, Record
from tressette_tui.engine.rules import LAST_TRICK_THIRDS, TOTAL_THIRDS
from tressette_tui.game.seat import SeatState
from tressette_tui.screens.draw.columns import Row
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.plot import draw_bar
from tressette_tui.screens.draw.things import Action
from tressette_tui.screens.footer import Command
from tressette_tui.screens.pages.page import Page
from tressette_tui.screens.pages.sheet import Sheet
from tressette_tui.screens.places import Place
from tressette_tui.storage import Store, StoredDeal
from tressette_tui.text import amounts, results
from tressette_tui.text.catalogue import _
from tressette_tui.text.decided import how_it_ended
from tressette_tui.text.phrases import the_card

_TABLE_WIDTH = 39


class ResultPage(Page):
    """Any finished deal, as from the history."""

    def __init__(
        self,
        record: Record,
        assisted: bool,
        match: Match | None = None,
        player: int = 0,
        go_on: Action | None = None,
    ) -> None:
        """`go_on` takes up the match, if it is unfinished."""
        super().__init__()
        self._go_on = go_on
        self._record, self._assisted, self._match, self._player = record, assisted, match, player

    def heading(self) -> str:
        if self._record.number is None:
            return _("Result")
        return _("Result of deal number {number}", number=self._record.number)

    def own_commands(self) -> list[Command]:
        go_on = [Command("enter", _("Play on"), self._go_on, priority=8)] if self._go_on else []
        return [self.back(), *go_on, *self._second_looks()]

    def _second_looks(self) -> list[Command]:
        app, record = self.app, self._record
        return [
            Command("s", _("Step through"), partial(app.go, Place.VIEWER, record), 6),
            *app.study_commands(record),
            app.names_command(),
        ]

    def write(self, sheet: Sheet) -> None:
        record, result, seat = self._record, self._record.result, self._record.seat or 0
        ink = {None: Ink.TEXT, seat: Ink.GOLD}.get(result.winner, Ink.ALERT)
        sheet.paragraph(results.headline(result, seat), ink, "centre", bold=True)
        if match := self._match:
            ink = {None: Ink.TEXT, self._player: Ink.GOLD}.get(match.winner, Ink.ALERT)
            text = results.match_headline(match, self._player)
            sheet.paragraph(text, ink, "centre", bold=match.winner is not None)
        else:
            sheet.gap()
            mine, theirs = (result.thirds[by] / TOTAL_THIRDS for by in (seat, 1 - seat))
            draw_bar(sheet.block().centred(_TABLE_WIDTH), mine, theirs)
        sheet.gap()
        sheet.table(_deal_rows(record, seat), _TABLE_WIDTH)
        sheet.gap()
        if match and len(match.results) > 1:
            sheet.table(_match_rows(match, self._player), _TABLE_WIDTH)
            sheet.gap()
        sheet.paragraph(how_it_ended(record) or _last_trick(record, seat), Ink.SOFT, "centre")
        if self._assisted:
            sheet.paragraph(_("This deal was assisted, and is counted apart."), Ink.SOFT, "centre")


class DealOverPage(ResultPage):
    """The deal that has just ended. It stays until the player moves on."""

    def __init__(self, state: SeatState) -> None:
        assert state.record
        super().__init__(state.record, state.assisted, state.match, state.player)
        self.deafen(2 * self.app.settings.pace.guard)

    def on_mount(self) -> None:
        # A phone that slept over a result wakes to it. A terminal starts on the next deal.
        if not self.app.visitor:
            self.call_after_refresh(self.app.sitting.result_seen)

    def own_commands(self) -> list[Command]:
        app, match = self.app, self._match
        label = _("New match") if match and match.winner is not None else _("Next deal")
        return [
            Command("enter space", label, partial(app.to_table, app.sitting.next_deal), 9),
            *self._second_looks(),
            app.link("m", _("Menu"), Place.MENU, 8),
            *app.friend_command(),
            app.link("?", "", Place.HELP),
            *app.quit_command(8),
        ]

    def write(self, sheet: Sheet) -> None:
        if self.app.join_friend:
            sheet.paragraph(_("Your friend is waiting."), Ink.GOOD, "centre", bold=True)
        super().write(sheet)


def stored_result(store: Store, deal: StoredDeal, go_on: Action | None = None) -> ResultPage:
    """With its match as it stood then. `go_on` is offered if that match is still unfinished."""
    stored = store.match(deal.match_id) if deal.match_id else None
    if stored is None:
        return ResultPage(deal.record, deal.assisted)
    so_far = [other.id for other in stored.deals].index(deal.id) + 1
    match = replace(stored.match, results=stored.match.results[:so_far])
    go_on = go_on if stored.match.winner is None else None
    return ResultPage(deal.record, deal.assisted, match, stored.player, go_on)


def _last_trick(record: Record, seat: int) -> str:
    last = record.deal.tricks[-1]
    return _(
        "In the last trick you played {mine}, and the opponent {theirs}.",
        mine=the_card(last.card_of(seat)),
        theirs=the_card(last.card_of(1 - seat)),
    )


def _deal_rows(record: Record, seat: int) -> list[Row]:
    deal, result = record.deal, record.result

    def row(label: str, of: Callable[[int], object], ink: Ink = Ink.TEXT) -> Row:
        return Row((label, of(seat), of(1 - seat)), ink, bold=ink is Ink.GOLD)

    def taken(ranks: str, by: int) -> int:
        won = (trick for trick in deal.tricks if trick.winner == by)
        return sum(c.thirds for trick in won for c in (trick.lead, trick.reply) if c.rank in ranks)

    if record.conceded is None:
        end = row(_("Last trick"), lambda by: LAST_TRICK_THIRDS * (deal.tricks[-1].winner == by))
    else:
        end = row(_("Conceded"), lambda by: result.thirds[by] - deal.thirds[by])
    rows = [
        Row((_("Thirds from"), _("You"), _("Opponent")), Ink.SOFT),
        row(_("Aces"), partial(taken, "A")),
        row(_("3s and 2s"), partial(taken, "32")),
        row(_("Court cards"), partial(taken, "KQJ")),
        end,
        row(_("Thirds in all"), lambda by: result.thirds[by], Ink.GOLD),
    ]
    if not deal.rules.whole_points:
        return [*rows, row(_("In points"), lambda by: amounts.as_points(result.thirds[by]))]
    rows += [
        row(_("Whole points"), lambda by: result.thirds[by] // 3),
        row(_("Thirds dropped"), lambda by: result.thirds[by] % 3, Ink.SOFT),
    ]
    if deal.rules.declarations:
        rows.append(row(_("Declarations"), lambda by: result.declared[by]))
    return [*rows, row(_("Points in all"), lambda by: result.points[by], Ink.GOLD)]


def _match_rows(match: Match, player: int) -> list[Row]:
    rows = [Row((_("Score sheet"), _("You"), _("Opponent")), Ink.SOFT)]
    for index, result in enumerate(match.results):
        seat = match.seat(player, index)
        label = _("Deal {number}", number=index + 1)
        rows.append(Row((label, result.points[seat], result.points[1 - seat])))
    totals = (_("Total"), match.points[player], match.points[1 - player])
    return [*rows, Row(totals, Ink.GOLD, bold=True)]
