"""The screen on which a person plays. It knows the game through their seat alone."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

from textual import work

from tressette_tui.engine import Card, IllegalCard, View
from tressette_tui.game.actions import Call, Finish, Hint, Play, Undo
from tressette_tui.game.seat import Happened, Seat, SeatState
from tressette_tui.screens import places
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.things import Button
from tressette_tui.screens.footer import Command
from tressette_tui.screens.scene import PLAYING_KEYS
from tressette_tui.screens.table.choosing import ChoosingScene
from tressette_tui.screens.table.hints import Advice
from tressette_tui.screens.table.moments import moments_for, with_news
from tressette_tui.screens.table.offers import Offers
from tressette_tui.screens.table.picture import Line, Offer, Picture, in_play
from tressette_tui.screens.table.timeline import Moment, Timeline
from tressette_tui.text import table as says
from tressette_tui.text.catalogue import _
from tressette_tui.text.decided import may_call, standing, stops_counting
from tressette_tui.text.labels import opponent_name


class PlayScreen(ChoosingScene):
    """The table never waits for this screen, which shows the seat's events at the player's pace."""

    makes_offers = True

    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self.seat = seat
        self._timeline = Timeline()
        self._drawn: Moment | None = None
        self._still = asyncio.Event()  # set whenever nothing is in motion
        self._has_opened = self._has_been_seen = self._result_due = False
        self._wake = asyncio.Event()
        seat.on_change = self._wake.set
        self._refused: IllegalCard | None = None
        self._advice: Advice | None = None
        self._stopped_counting = False  # since the player's last card

    @cached_property
    def _offering(self) -> Offers:
        return Offers(self.app)

    def on_mount(self) -> None:
        self._follow_the_table()

    def on_screen_resume(self) -> None:
        self._take_events()
        self._result_due = bool(self.seat.state.record)  # a finished table has no way on
        if not self._has_been_seen:
            self._has_been_seen = self.is_active
            self._offer_something()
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
        await asyncio.sleep(0)

    # What is shown

    def view_to_play(self) -> View | None:
        self._take_events()
        return self.seat.view if self.seat.state.can_play and not self._timeline.current else None

    @property
    def cursor(self) -> Card | None:
        """It starts on the first card that may be played, which stays down: it is no advice."""
        view = self.view_to_play()
        return super().cursor or (view.legal[0] if view else None)

    @property
    def _moment(self) -> Moment:
        self._take_events()
        return self._timeline.current or Moment(self.seat.state, 0)

    def redraw(self) -> None:
        if self.is_active:
            self._drawn = self._moment
        super().redraw()

    def picture(self) -> Picture:
        moment = self._moment
        state, settings = moment.state, self.app.settings
        picture = moment.picture() if moment.picture else self._in_play(state)
        if not settings.show_known:
            picture = replace(picture, other_shown=picture.other_marked)
        if match := state.match:
            if state.record:  # the picture adds this deal's points itself, as they are shown
                match = replace(match, results=match.results[:-1])
            points = (match.points[state.player], match.points[1 - state.player])
            picture = replace(picture, match=points, target=match.target)
        offer = self._offering.current
        if self._stopped_counting:
            offer = Offer(stops_counting(), ())
        if waiting := self.app.waiting_friend:
            offer = Offer(waiting.news, self.app.friend_command(), urgent=True)
        return replace(
            picture,
            title=_("Not saved") if settings.store.unsaved else says.title(state),
            opponent=opponent_name(state.opponent),
            offer=offer,
            tally=(0, 0) if state.match or state.extra else state.tally,
            tracker=self.tracker and not picture.plaque,
            show_known=settings.show_known,
            hide_count=settings.hide_count and not picture.plaque,
            progress=self._timeline.progress,
        )

    def _in_play(self, state: SeatState) -> Picture:
        view = state.view
        if state.record:
            return replace(in_play(view), playable=())
        lines = [Line(says.what_to_do(view), bold=True)]
        picture = replace(in_play(view), lifted=self.chosen, new=state.last_drawn, lines=lines)
        picture = replace(picture, cursor=self.cursor)
        hidden = self.app.settings.hide_count
        if state.wins_by_calling and (self._advice or not hidden):  # no card is better advice
            lines.append(Line(may_call(), Ink.GOOD))
            call = Command("o", _("Call out"), partial(self.seat.act, Call()))
            picture = with_news(replace(picture, buttons=[call]))
        elif self._advice:
            picture = self._advice.shown_on(picture, self._close)
        else:
            buttons = []
            if Finish() in state.actions and not (hidden and state.takes_rest is None):
                lines.append(Line(standing(state, hidden), Ink.GOOD))
                buttons.append(Command("f", _("Finish"), partial(self.seat.act, Finish())))
            if hidden and Call() in state.actions:
                ask = self.app.opener(places.call_question, self.seat)
                buttons.append(Command("o", _("Call out"), ask))
            picture = with_news(replace(picture, buttons=buttons))
        if self._refused:
            return replace(picture, lines=[Line(says.refusal(self._refused), Ink.GOLD, bold=True)])
        return picture

    # What the player does

    def commands(self) -> list[Command]:
        """The same ones all through a deal, so that none comes to lie where another was."""
        app, state, ready = self.app, self.seat.state, self.view_to_play() is not None
        undo = partial(self._take_help, Undo())
        told_to_call = state.wins_by_calling and not app.settings.hide_count
        helps = [
            Command("h", _("Hint"), self._ask_hint, 7, ready and not told_to_call),
            Command("u", _("Undo"), undo, 4, Undo() in state.actions),
        ]
        return [
            *self.choosing_commands(),
            *(helps if Hint in state.allowed else ()),
            self.tracker_command(),
            app.names_command(_("Names"), 8),
            app.link("m", _("Menu"), places.menu, 9),
            app.link("?", _("Help"), places.help, 8),
            *app.quit_command(2),
            *([app.link("a", _("Fix Arabic"), places.arabic_check, 6)] if app.may_garble else ()),
            app.link("l", "", places.learn),
            Command("escape", "", self._close, ready=bool(self._advice)),
        ]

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

    def card_tapped(self, card: Card) -> None:
        """In the pause before the player's own lead it plays the card, which keeps its place."""
        state, pause = self.seat.state, self._timeline.current
        if pause and pause.state is state and state.can_play and not state.view.led:
            self._hurry(self._timeline.clear)
        if self._advice and self._advice.in_detail and card in state.view.legal:
            self._refused = None
            self.choose(card)
        else:
            super().card_tapped(card)

    def on_choosing(self) -> None:
        self._refused = None
        if self._advice:
            self._advice.card_chosen()

    def try_card(self, card: Card) -> None:
        try:
            self.seat.act(Play(card))
        except IllegalCard as error:
            self._refused = error
            return
        self._stopped_counting = False
        self._timeline.restart()
        self._offering.card_played()

    def show_result(self) -> None:
        self.app.go(places.deal_over, self.seat.state)
        if day := self.seat.state.daily:
            self.app.go(places.daily, day)

    def _ask_hint(self) -> None:
        if not self._advice:
            self._take_help(Hint())
            self._refused, self._advice = None, Advice(self, self.seat.view)
            if not self.seat.state.wins_by_calling:
                self._advice.ask_the_coach()

    def _take_help(self, action: Hint | Undo) -> None:
        counted = self.seat.state.counts
        self.seat.act(action)
        self._stopped_counting |= counted and not self.seat.state.counts

    def _close(self) -> None:
        self._advice = self._refused = self._chosen = None

    # What happens by itself

    def _take_events(self) -> None:
        if not (events := self.seat.take_events()):
            return
        settings = self.app.settings
        # A browser moves the cards itself, and the game opens on a table that is already dealt.
        moves = settings.motion and not self.app.visitor and self._has_opened
        pace = settings.pace if moves else settings.pace._replace(slide=0)
        self._has_opened = True
        self._refused = self._advice = None
        for event in events:
            record = event.after.record
            conceded = record and record.conceded is not None
            if conceded or event.what in (Happened.DEALT, Happened.JUMPED):
                self._timeline.clear()
            if event.what is Happened.DEALT:
                self._stopped_counting = False
                self._offer_something()
            if event.what is Happened.TRICK_TAKEN:
                self.deafen(2 * pace.guard)  # the hand makes room for the card to be drawn
            if event.what is Happened.DEALT and record:
                pace = pace._replace(slide=0, win=0)  # it was won some other time
            self._result_due = event.what is Happened.ENDED
            self._timeline.add(moments_for(event, pace))
        self._turn_may_begin()

    def _turn_may_begin(self) -> None:
        if self.seat.state.my_turn and not self._timeline.current:
            self.hand_changed()

    def _offer_something(self) -> None:
        if self.makes_offers and self._has_been_seen and not self.seat.state.record:
            self._offering.make_next()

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
