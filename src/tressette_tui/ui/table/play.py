"""The game itself: the table on which the person plays the computer."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from textual import work

from tressette_tui.engine import Card, IllegalCard, View
from tressette_tui.engine.rules import DRAWING_TRICKS
from tressette_tui.game import Sitting
from tressette_tui.text import table as says
from tressette_tui.text.catalogue import _
from tressette_tui.text.labels import opponent_name
from tressette_tui.ui.background import in_background
from tressette_tui.ui.draw.canvas import Area
from tressette_tui.ui.draw.palette import Ink
from tressette_tui.ui.footer import Command
from tressette_tui.ui.table.banner import Banner
from tressette_tui.ui.table.choosing import ChoosingScene
from tressette_tui.ui.table.moments import Moment, moments
from tressette_tui.ui.table.news import with_news
from tressette_tui.ui.table.offers import Offer, fresh_offers
from tressette_tui.ui.table.picture import Line, Picture, Running, in_play

if TYPE_CHECKING:
    from tressette_tui.coach.hint import Hint


class PlayScreen(ChoosingScene):
    def __init__(self) -> None:
        super().__init__()
        self._moments: list[Moment] = []
        self._skip = asyncio.Event()
        self._refused: IllegalCard | None = None
        self._hint: tuple[View, Hint | None] | None = None
        self._tracker = False
        self._offers: list[Offer] = []
        self._offered = False
        self._banner = Banner()

    @property
    def sitting(self) -> Sitting:
        return self.game.sitting

    def on_mount(self) -> None:
        self._position_changed(linger=len(self.sitting.deal.plays) < 2)

    def start_deal(self) -> None:
        """The sitting has another deal."""
        self._offers = [offer for offer in self._offers if offer.cards]
        self._position_changed(linger=len(self.sitting.deal.plays) < 2)
        self._carry_on()

    def on_screen_resume(self) -> None:
        if self.is_active and not self._offered:
            self._offers, self._offered = fresh_offers(self.game), True
        self._carry_on()

    def on_screen_suspend(self) -> None:
        self.workers.cancel_group(self, "deal")

    # What is shown

    def view_to_play(self) -> View | None:
        return self.sitting.view if self.sitting.my_turn and not self._moments else None

    def caption(self, narrow: bool) -> str:
        name = opponent_name(self.sitting.setup.opponent)
        if self.sitting.store.unsaved:
            return _("Not saved")
        if self.sitting.replay:
            return _("Practice") if narrow else _("Practice against: {name}", name=name)
        return name if narrow else _("Opponent: {name}", name=name)

    def picture(self) -> Picture:
        sitting = self.sitting
        picture = self._moments[0].picture() if self._moments else self._waiting()
        if not self.game.settings.show_known:
            picture = replace(picture, other_shown=picture.other_marked)
        running = None if sitting.replay else Running(sitting.tally)
        if sitting.match:
            running = Running.of_match(sitting.match, sitting.player)
        return replace(picture, running=running, tracker=self._tracker)

    def draw(self, area: Area) -> None:
        super().draw(area)
        self._banner.add(self.sitting.store.take_notices())
        self._banner.draw(area, paths=not self.game.visitor)

    def _waiting(self) -> Picture:
        view = self.sitting.view
        picture = replace(in_play(view), lifted=self.chosen)
        if 0 < len(view.tricks) <= DRAWING_TRICKS:
            picture = replace(picture, new=self.sitting.deal.drawn(view.seat)[-1])
        if view.finished:
            return picture
        if self._refused:
            return replace(picture, lines=[Line(says.refusal(self._refused), Ink.ALERT, bold=True)])
        if self._hint:
            from tressette_tui.text.coach import hint_lines

            first, *rest = hint_lines(self._hint[1], view)
            lines = [Line(first, Ink.GOLD, bold=True), *(Line(text, Ink.GOLD) for text in rest)]
            return replace(picture, lines=lines)
        prompt = Line(says.what_to_do(view), bold=True)
        return with_news(replace(picture, lines=[prompt], asides=self._asides(view)))

    def _asides(self, view: View) -> list[Line]:
        # Where there is room for only one offer, they take turns.
        turn = len(view.tricks) % len(self._offers) if self._offers else 0
        offers = (self._offers[turn:] + self._offers[:turn])[: 1 if self.game.touch else None]
        return [
            *(Line(offer.text(), Ink.GOLD, click=offer.action) for offer in offers),
            *(Line(says.about_card(card, view.led), Ink.SOFT) for card in self.chosen),
        ]

    # What the player does

    def commands(self) -> list[Command]:
        game, ready = self.game, self.view_to_play() is not None
        commands = [
            *self.choosing_commands(),
            Command("n", _("Names"), game.toggle_names, need=6),
            Command("h", _("Hint"), self._ask_hint, need=5, ready=ready),
            Command("t", _("Tracker"), self._toggle_tracker, need=3),
        ]
        if self.sitting.can_undo or game.touch:
            commands.append(Command("u", _("Undo"), self._undo, 4, self.sitting.can_undo))
        if game.may_garble:
            commands.append(Command("a", _("Arabic?"), game.open_arabic_check, need=8))
        commands += [
            Command("m", _("Menu"), game.open_menu, need=9),
            Command("?", _("Help"), game.open_help, need=8),
            *game.quit_command(need=7),
            Command("l", "", game.open_lessons),
            *(Command(offer.key, "", offer.action) for offer in self._offers),
        ]
        if self._banner.notices:
            commands.append(Command("escape", "", self._banner.dismiss))
        return commands

    def click_elsewhere(self) -> None:
        self._skip.set()

    def on_choosing(self) -> None:
        self._refused = None

    def try_card(self, card: Card) -> None:
        try:
            self.sitting.play(card)
        except IllegalCard as error:
            self._refused = error
            return
        self._banner.dismiss_if_read()
        self._offers = [o._replace(cards=o.cards - 1) for o in self._offers if o.cards]
        self._position_changed()
        self._carry_on()

    def _toggle_tracker(self) -> None:
        self._tracker = not self._tracker

    def _undo(self) -> None:
        self.sitting.undo()
        self._position_changed(linger=False)
        self._carry_on()

    def _ask_hint(self) -> None:
        if self._hint and self._hint[1] is None:
            return  # a key held down
        self.sitting.mark_assisted()
        self._refused, self._hint = None, (self.sitting.view, None)
        self._fetch_hint(self.sitting.view)

    @work(group="hint", exclusive=True)
    async def _fetch_hint(self, view: View) -> None:
        def think() -> "Hint":
            from tressette_tui.coach.hint import hint

            return hint(view)

        await self.painted()
        hint = await in_background(think)
        if self.view_to_play() == view:
            self.choose(hint.card)
            self._hint = (view, hint)
            self.redraw()

    # What happens by itself

    def _position_changed(self, linger: bool = True) -> None:
        sitting, pace = self.sitting, self.game.settings.pace
        found = moments(sitting.deal, sitting.seat, pace) if linger else ()
        self._moments = [moment for moment in found if moment.seconds]
        self._refused = self._hint = None
        self._skip.clear()
        self.hand_changed()

    def _carry_on(self) -> None:
        if self.is_active:
            self._until_my_turn()

    @work(group="deal", exclusive=True)
    async def _until_my_turn(self) -> None:
        sitting = self.sitting
        while True:
            await self.painted()
            waiting = not (sitting.my_turn or sitting.deal.finished)
            thinking = in_background(sitting.opponent_move()) if waiting else None
            while self._moments:
                await self._pause(self._moments[0].seconds)
                del self._moments[0]
                self.hand_changed()
                self.redraw()
            if thinking is None:
                break
            await self._pause(self.game.settings.pace.reply)
            sitting.play(await thinking)
            self._position_changed()
            self.redraw()
        if sitting.deal.finished:
            self.game.open_result()

    async def _pause(self, seconds: float) -> None:
        if seconds:
            # Not wait_for, which can swallow a cancellation that meets a skip.
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._skip.wait()
        self._skip.clear()
