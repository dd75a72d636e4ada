"""Choosing a card with keys or the mouse, for the game, the lessons and the drill."""

from collections.abc import Hashable, Sequence
from functools import partial

from tressette_tui.engine import Card, View
from tressette_tui.screens.footer import Command
from tressette_tui.screens.scene import PLAYING_KEYS
from tressette_tui.screens.table.picture import CARD_KEYS, Pointer
from tressette_tui.screens.table.scene import TableScene


class ChoosingScene(TableScene):
    def __init__(self) -> None:
        super().__init__()
        self._chosen: Card | None = None

    def view_to_play(self) -> View | None:
        """The player's view, while a card is awaited from them."""
        raise NotImplementedError

    def try_card(self, card: Card) -> None:
        raise NotImplementedError

    def on_choosing(self) -> None:
        """Another card has been lifted."""

    @property
    def chosen(self) -> Sequence[Card]:
        """The lifted card, if there is one."""
        view = self.view_to_play()
        return (self._chosen,) if view and self._chosen and self._chosen in view.legal else ()

    @property
    def cursor(self) -> Card | None:
        """The card that Enter plays."""
        return self.chosen[0] if self.chosen else None

    def hand_changed(self) -> None:
        """A key meant for the old hand must not play a card of the new one."""
        self._chosen = None
        self.deafen(self.app.settings.pace.guard)

    def meaning_of(self, key: str) -> Hashable:
        return super().meaning_of(key), self.view_to_play() if key in PLAYING_KEYS else None

    def subject(self) -> Hashable:
        return self.view_to_play()

    def choose(self, card: Card) -> bool:
        view = self.view_to_play()
        if view is None or card not in view.legal or card in self.chosen:
            return False
        self._chosen = card
        self.on_choosing()
        return True

    def choosing_commands(self) -> list[Command]:
        ready = self.view_to_play() is not None
        return [
            Command("right", "", partial(self._step, 1), ready=ready),
            Command("left", "", partial(self._step, -1), ready=ready),
            Command("enter space", "", self.play_chosen, ready=ready),
        ]

    def pointer(self) -> Pointer:
        return Pointer(self.card_tapped, self.choose)

    def other_key(self, key: str) -> None:
        view = self.view_to_play()
        if view is None:
            self.click_elsewhere()
        elif card := dict(zip(CARD_KEYS, view.hand, strict=False)).get(key):
            self.card_tapped(card)

    def card_tapped(self, card: Card) -> None:
        if self.view_to_play() is None:
            self.click_elsewhere()
        else:
            self.try_card(card)

    def play_chosen(self) -> None:
        if card := self.cursor:
            self.try_card(card)
        else:
            self._step(1)

    def _step(self, by: int) -> None:
        if view := self.view_to_play():
            place = view.legal.index(self.cursor) + by if self.cursor else min(0, by)
            self.choose(view.legal[place % len(view.legal)])
