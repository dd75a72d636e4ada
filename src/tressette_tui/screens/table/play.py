"""The screen on which a person plays. It knows the game through their seat alone."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from textual import work

from tressette_tui.engine import Card, IllegalCard, View
from tressette_tui.game.seat import Happened, Seat, SeatState
from tressette_tui.screens.draw.canvas import Area
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.things import Button
from tressette_tui.screens.footer import Command
from tressette_tui.screens.places import Place
from tressette_tui.screens.scene import PLAYING_KEYS
from tressette_tui.screens.table.asides import (
    Banner,
    Offer,
    finish_offer,
    fresh_offers,
    friend_offer,
)
from tressette_tui.screens.table.choosing import ChoosingScene
from tressette_tui.screens.table.hints import OpenHint
from tressette_tui.screens.table.moments import moments_for, with_news
from tressette_tui.screens.table.picture import Line, Picture, Running, in_play
from tressette_tui.screens.table.timeline import Moment, Timeline
from tressette_tui.text import table as says
from tressette_tui.text.catalogue import _
from tressette_tui.text.labels import opponent_name


class PlayScreen(ChoosingScene):
    """The table never waits for this screen, which shows the seat's events at the player's pace."""

    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self.seat = seat
        self._timeline = Timeline()
        self._drawn: Moment | None = None
        self._still = asyncio.Event()  # set whenever nothing is in motion
        self._has_opened = self._result_due = False
        self._wake = asyncio.Event()
        seat.on_change = self._wake.set
        self._refused: IllegalCard | None = None
        self._hint: OpenHint | None = None
        self._tracker: bool | None = None
        self._offers: list[Offer] | None = None
        self._banner = Banner()

    def on_mount(self) -> None:
        self._follow_the_table()

    def on_screen_resume(self) -> None:
        self._take_events()  # first, since the news of a deal withdraws some offers
        self._result_due = bool(self.seat.state.record)  # a finished table has no way on
        if self.is_active and self._offers is None:
            self._offers = fresh_offers(self.app)
        self._timeline.restart()
        if self._timeline.current or self._result_due:
            self._wake.set()

    def on_screen_suspend(self) -> None:
        self._still.set()

    async def painted(self) -> None:
        """A card in flight lands first: heavy work beside it would make it stutter."""
        self._take_events()
        if self._timeline.moving and self.is_active:
            self._still.clear()
            await self._still.wait()
        await super().painted()

    # What is shown

    def view_to_play(self) -> View | None:
        self._take_events()
        return self.seat.view if self.seat.state.my_turn and not self._timeline.current else None

    def caption(self, narrow: bool) -> str:
        name = opponent_name(self.seat.state.opponent)
        if self.app.settings.store.unsaved:
            return _("Not saved")
        if self.seat.state.daily:
            return _("Deal of the day")
        if self.seat.state.extra:
            return _("Extra deal") if narrow else _("Extra deal against: {name}", name=name)
        return name if narrow else _("Opponent: {name}", name=name)

    @property
    def _moment(self) -> Moment:
        self._take_events()
        return self._timeline.current or Moment(self.seat.state, 0)

    def picture(self) -> Picture:
        moment = self._drawn = self._moment
        picture = moment.picture() if moment.picture else self._in_play(moment.state)
        if not self.app.settings.show_known:
            picture = replace(picture, other_shown=picture.other_marked)
        return replace(
            picture,
            running=Running.of(moment.state),
            tracker=False if picture.plaque else self._tracker,
            hide_count=self.app.settings.hide_count and not picture.plaque,
            progress=self._timeline.progress,
        )

    def draw(self, area: Area) -> None:
        super().draw(area)
        self._banner.add(self.app.settings.store.take_notices())
        self._banner.draw(area, visitor=self.app.visitor)

    def _in_play(self, state: SeatState) -> Picture:
        view = state.view
        if state.record:
            return replace(in_play(view), playable=())
        picture = replace(in_play(view), lifted=self.chosen, new=state.last_drawn)
        if self._refused:
            return replace(picture, lines=[Line(says.refusal(self._refused), Ink.ALERT, bold=True)])
        if self._hint:
            return self._hint.shown_on(picture)
        lines = [Line(says.what_to_do(view), bold=True)]
        if join := self.app.join_friend:
            lines.append(Line(friend_offer(self.app), Ink.GOOD, bold=True, click=join))
        if finish := finish_offer(self.app, state):
            lines.append(Line(finish, Ink.GOOD, click=self.seat.finish))
        return with_news(replace(picture, lines=lines, asides=self._asides(view)))

    def _asides(self, view: View) -> list[Line]:
        # Where there is room for only one offer, they take turns.
        offers = self._offers or []
        turn = len(view.tricks) % max(1, len(offers))
        offers = (offers[turn:] + offers[:turn])[: 1 if self.app.touch else None]
        return [
            *(Line(offer.text(), Ink.GOLD, click=offer.action) for offer in offers),
            *(Line(says.about_card(card, view.led), Ink.SOFT) for card in self.chosen),
        ]

    # What the player does

    def commands(self) -> list[Command]:
        app, state, ready = self.app, self.seat.state, self.view_to_play() is not None
        names = _("Names") if app.settings.cares_for_names else ""
        commands = [*self.choosing_commands(), app.names_command(names, 6)]
        if state.help_allowed:
            more = self._hint and self._hint.speech.is_long
            label = _("More") if more else _("Hint")
            commands.append(Command("h", label, self._ask_hint, 9 if more else 5, ready))
        commands.append(Command("t", _("Tracker"), self._toggle_tracker, 3))
        if state.can_undo or (state.help_allowed and app.touch):
            commands.append(Command("u", _("Undo"), self.seat.undo, 4, state.can_undo))
        if finish_offer(app, self._moment.state):
            commands.append(Command("f", _("Finish"), self.seat.finish, 8))
        if app.may_garble:
            commands.append(app.link("a", _("Arabic?"), Place.ARABIC_CHECK, 8))
        commands += [
            app.link("m", _("Menu"), Place.MENU, 9),
            app.link("?", _("Help"), Place.HELP, 8),
            *app.friend_command(),
            *app.quit_command(7),
            app.link("l", "", Place.LEARN),
            *(Command(offer.key, "", offer.action) for offer in self._offers or ()),
        ]
        if self._banner.notices:
            commands.append(Command("escape", "", self._banner.dismiss))
        return commands

    def press(self, key: str) -> None:
        """Any key ends a motion. One that would play a card or skip a pause does no more."""
        if self._timeline.moving:
            self._hurry(self._timeline.end_motion)
            if key in PLAYING_KEYS or not self._command_for(key):
                self.redraw()
                return
        super().press(key)

    def tap(self, button: Button | None) -> None:
        if self._timeline.moving and button and button.ready:
            self._hurry(self._timeline.end_motion)
        super().tap(button)

    def click_elsewhere(self) -> None:
        self._hurry(self._timeline.skip)

    def on_choosing(self) -> None:
        self._refused = None
        if self._hint:
            self._hint.card_chosen()

    def try_card(self, card: Card) -> None:
        try:
            self.seat.play(card)
        except IllegalCard as error:
            self._refused = error
            return
        self._timeline.restart()
        self._banner.dismiss_if_read()
        self._offers = [o._replace(cards=o.cards - 1) for o in self._offers or () if o.cards]

    def show_result(self) -> None:
        self.app.go(Place.DEAL_OVER, self.seat.state)
        if day := self.seat.state.daily:
            self.app.go(Place.DAILY, day)

    def _toggle_tracker(self) -> None:
        self._tracker = not self.tracker_shown

    def _ask_hint(self) -> None:
        if self._hint and self._hint.speech.is_long and not self._refused:
            self._hint.speech.turn_page()
        elif not self._hint or self._hint.answer:
            self.seat.note_hint()
            self._refused, self._hint = None, OpenHint(self, self.seat.view)

    # What happens by itself

    def _take_events(self) -> None:
        if not (events := self.seat.take_events()):
            return
        settings = self.app.settings
        # A browser moves the cards itself, and the game opens on a table that is already dealt.
        moves = settings.motion and not self.app.visitor and self._has_opened
        pace = settings.pace if moves else settings.pace._replace(slide=0)
        self._has_opened = True
        self._refused = self._hint = None
        for event in events:
            record = event.after.record
            conceded = record and record.conceded is not None
            if conceded or event.what in (Happened.DEALT, Happened.JUMPED):
                self._timeline.clear()
                self._offers = self._offers and [offer for offer in self._offers if offer.cards]
            if event.what is Happened.DEALT and record:
                pace = pace._replace(slide=0, win=0)  # it was won some other time
            self._result_due = event.what is Happened.ENDED
            self._timeline.add(moments_for(event, pace))
        self._turn_may_begin()

    def _turn_may_begin(self) -> None:
        if self.seat.state.my_turn and not self._timeline.current:
            self.hand_changed()

    def _move_on(self, step: Callable[[], None]) -> None:
        waiting = self._timeline.current
        step()
        if waiting:
            self._turn_may_begin()

    def _hurry(self, step: Callable[[], None]) -> None:
        self._move_on(step)
        self._wake.set()

    @work(group="table")
    async def _follow_the_table(self) -> None:
        seconds = None
        while True:
            # Not wait_for, which can swallow a cancellation that meets a skip.
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._wake.wait()
            self._wake.clear()
            seconds = self._show_what_is_due() if self.is_active else None

    def _show_what_is_due(self) -> float | None:
        """Returns how long it is until the screen next changes by itself, if it will."""
        self._take_events()
        self._move_on(self._timeline.advance)
        if self._result_due and not self._timeline.current:
            self._result_due = False
            self.show_result()
        # The table often moves on under a pause, and a server cannot afford to draw for nothing.
        if not (self._drawn and self._moment.looks_like(self._drawn)):
            self.redraw()
        if not self._timeline.moving:
            self._still.set()
        return self._timeline.seconds_to_wait()
