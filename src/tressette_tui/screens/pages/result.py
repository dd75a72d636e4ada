"""The result of a deal: who won, by how much, and one thing to take away. The sums are behind."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from textual import work

from tressette_tui.engine import Match, Record
from tressette_tui.engine.rules import LAST_TRICK_THIRDS
from tressette_tui.game.seat import SeatState
from tressette_tui.screens import places
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.things import Action
from tressette_tui.screens.footer import Command
from tressette_tui.screens.pages.blocks import Block, Paragraph, Row, Score, Table, Title
from tressette_tui.screens.pages.page import Page
from tressette_tui.storage import Store, StoredDeal
from tressette_tui.storage.stored import StoredMatch
from tressette_tui.text import amounts, results
from tressette_tui.text.catalogue import _
from tressette_tui.text.decided import how_it_ended
from tressette_tui.text.labels import against, opponent_name

if TYPE_CHECKING:
    from tressette_tui.coach.grades import Graded

_GLANCE = 0.5  # seconds: whoever moves on sooner costs the coach no work


class ResultPage(Page):
    """Any finished deal, as from the history."""

    WIDTH = 56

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
        self._errors: list[Graded] | None = None

    def on_mount(self) -> None:
        self._find_errors()

    def heading(self) -> str:
        return _("Result of the deal")

    def own_commands(self) -> list[Command]:
        go_on = [Command("enter", _("Play on"), self._go_on, priority=8)] if self._go_on else []
        return [self.back(), *go_on, *self.second_looks()]

    def second_looks(self, replays: bool = True) -> list[Command]:
        """Only the review and the sums are in the footer. The sums' page offers the rest."""
        app, record = self.app, self._record
        review, *again = app.study_commands(record)
        more = [
            Command("s", _("Step through"), app.opener(places.viewer, record)),
            *(again if replays else ()),
        ]
        sums = app.opener(SumsPage, record, self._match, self._player, more)
        unshown = (replace(command, label="") for command in more)
        return [review, Command("d", _("Details"), sums, 6), *unshown, app.names_command()]

    def blocks(self) -> list[Block]:
        with against(self._record.opponent) as name:
            return self._outcome(name or opponent_name(self._record.opponent or "", 12))

    def _outcome(self, opponent: str) -> list[Block]:
        record, match, player = self._record, self._match, self._player
        seat, names = record.seat or 0, (_("You"), opponent or _("Opponent"))
        verdict, scores = results.margin(record.result, seat), results.scores(record.result)
        blocks: list[Block]
        if match and match.winner is not None:
            won = match.winner == player
            blocks = [
                Title(results.match_verdict(won), Ink.GOLD if won else Ink.TEXT, grand=won),
                Score(match.points[player], match.points[1 - player], names),
            ]
            if record.result.called_out is None:
                blocks.append(Paragraph(results.headline(record.result, seat), Ink.SOFT, True))
        else:
            blocks = [
                Title(verdict, Ink.GOLD if record.result.winner == seat else Ink.TEXT),
                Score(scores[seat], scores[1 - seat], names),
            ]
            if match:
                blocks.append(Paragraph(results.match_headline(match, player), centred=True))
        asides = [how_it_ended(record)]
        if self._assisted:
            asides.append(_("This deal does not count in your record."))
        blocks += (Paragraph(text, Ink.SOFT, centred=True) for text in asides if text)
        return [*blocks, Paragraph(self._takeaway(), Ink.GOOD, centred=True)]

    def _takeaway(self) -> str:
        if self._errors is None:
            return ""
        from tressette_tui.text.coach import takeaway

        return takeaway(self._errors, self._record.called_too_soon(self._record.seat or 0))

    @work(group="takeaway")
    async def _find_errors(self) -> None:
        await asyncio.sleep(_GLANCE)
        self._errors = await self.app.grader.errors_in(self._record)
        self.redraw()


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
        app = self.app
        label = results.what_follows(self._match, app.sitting.next_terms.rules)
        return [
            Command("enter space", label, partial(app.to_table, app.sitting.next_deal), 9),
            *self.second_looks(),
            app.link("m", _("Menu"), places.menu, 8),
            *app.friend_command(),
            app.link("?", "", places.help),
            *app.quit_command(8),
        ]

    def blocks(self) -> list[Block]:
        blocks = super().blocks()
        if waiting := self.app.waiting_friend:
            blocks.append(Paragraph(waiting.news, Ink.GOLD, centred=True, bold=True))
        return blocks


class SumsPage(Page):
    """Where the thirds came from, and the match's score sheet."""

    WIDTH = 39

    def __init__(
        self, record: Record, match: Match | None, player: int, more: list[Command]
    ) -> None:
        super().__init__()
        self._record, self._match, self._player, self._more = record, match, player, more

    def heading(self) -> str:
        number = self._record.number
        return (
            _("Details") if number is None else _("Details of deal number {number}", number=number)
        )

    def own_commands(self) -> list[Command]:
        return [self.back(), *self._more]

    def blocks(self) -> list[Block]:
        with against(self._record.opponent) as name:
            sides, match, player = (_("You"), name or _("Opponent")), self._match, self._player
        deal = Table(_deal_rows(self._record), (_("Thirds from"), *sides))
        if not match or len(match.results) < 2:
            return [deal]
        rows = []
        for index, result in enumerate(match.results):
            seat, label = match.seat(player, index), _("Deal {number}", number=index + 1)
            rows.append(Row((label, result.points[seat], result.points[1 - seat])))
        total = Row((_("Total"), match.points[player], match.points[1 - player]), Ink.GOLD, True)
        return [deal, Table([*rows, total], (_("Score sheet"), *sides))]


def match_after(stored: StoredMatch, deal: StoredDeal) -> Match:
    so_far = [other.id for other in stored.deals].index(deal.id) + 1
    return replace(stored.match, results=stored.match.results[:so_far])


def stored_result(store: Store, deal: StoredDeal, go_on: Action | None = None) -> ResultPage:
    """With its match as it stood then. `go_on` is offered if that match is still unfinished."""
    stored = store.match(deal.match_id) if deal.match_id else None
    if stored is None:
        return ResultPage(deal.record, deal.assisted)
    go_on = go_on if stored.match.winner is None else None
    return ResultPage(deal.record, deal.assisted, match_after(stored, deal), stored.player, go_on)


def _deal_rows(record: Record) -> list[Row]:
    deal, result, seat = record.deal, record.result, record.seat or 0

    def row(label: str, of: Callable[[int], int | str], ink: Ink = Ink.TEXT) -> Row:
        return Row((label, of(seat), of(1 - seat)), ink, bold=ink is Ink.GOLD)

    def taken(ranks: str, by: int) -> int:
        won = (trick for trick in deal.tricks if trick.winner == by)
        return sum(c.thirds for trick in won for c in (trick.lead, trick.reply) if c.rank in ranks)

    if deal.finished:
        end = row(_("Last trick"), lambda by: LAST_TRICK_THIRDS * (deal.tricks[-1].winner == by))
    else:
        label = _("Conceded") if record.called is None else _("Calling out")
        end = row(label, lambda by: result.thirds[by] - deal.thirds[by])
    rows = [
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
