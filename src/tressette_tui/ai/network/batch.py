"""Many deals in lockstep through the first ten tricks. Training and play share this code."""

from dataclasses import dataclass, replace

import numpy as np

from tressette_tui.ai.network.masks import (
    CARDS,
    NUMBER,
    PACKED,
    SINGLE,
    THIRDS,
    Array,
    masks_of,
    spread,
)
from tressette_tui.ai.network.prospects import completed, prospects
from tressette_tui.engine import Card, View

EVENTS = 12
NEVER = -11  # as a trick's number: so long before the first that its recency reads as zero
_HONOURS = 0b1110000000
_SAME_KIND_ABOVE = 0b0100110111  # the strengths whose next higher card is worth the same


def _event(led: Card | None, card: Card) -> int:
    """Sorts a play into one of EVENTS kinds, which hint at the rest of the player's hand."""
    if led is None:
        return (card.strength >= 4) + (card.strength >= 7)
    if card.beats(led):
        return 3 + (card.strength >= 7) + (card.strength >= 8)
    if card.suit != led.suit:
        return 6 + (card.thirds > 0)
    return 8 if card.thirds else 9 + (led.strength >= 4) + (led.strength >= 8)


_LEAD_EVENT = np.array([_event(None, card) for card in CARDS])
_REPLY_EVENT = np.array([[_event(led, card) for card in CARDS] for led in CARDS])
_BEATS = np.array([[card.beats(led) for card in CARDS] for led in CARDS])


def declared(hands: Array) -> Array:
    """The cards that each dealt hand shows in declarations."""
    cards: Array = np.where(hands & _HONOURS == _HONOURS, _HONOURS, 0)
    for rank in (128, 256, 512):
        cards |= (hands & rank) * ((hands & rank).sum(-1, keepdims=True) >= 3 * rank)
    return cards


@dataclass
class DealBatch:
    """Deals with the same number of plays. Arrays are indexed by deal, then seat, then suit."""

    hands: Array
    monte: Array  # its cards, without their order
    shown: Array  # the cards in a hand that the other player has seen
    room: Array  # at most so many cards of the suit are hidden in that hand
    last: Array  # the trick in which the seat last made each kind of play in the suit
    won: Array  # the cards in the tricks that the seat has taken
    thirds: Array
    bonus: Array  # the points of drawn declarations: for each draw, the mean over the monte
    turn: Array
    led: Array  # read only while a reply is awaited
    traditional: Array
    declarations: Array
    drawn_declarations: bool = False  # in every deal or in none
    plays: int = 0

    @classmethod
    def dealt(
        cls, hands: Array, traditional: Array, declarations: Array, drawn: bool = False
    ) -> "DealBatch":
        count = len(hands)
        shown = np.zeros_like(hands)
        shown[:, 0] = declared(hands[:, 0]) * declarations[:, None]
        return cls(
            hands=hands,
            monte=1023 ^ hands[:, 0] ^ hands[:, 1],
            shown=shown,
            room=np.full((count, 2, 4), 10, np.int8),
            last=np.full((count, 2, 4, EVENTS), NEVER, np.int8),
            won=np.zeros_like(hands),
            thirds=np.zeros((count, 2), int),
            bonus=np.zeros((count, 2)),
            turn=np.zeros(count, int),
            led=np.zeros(count, int),
            traditional=traditional,
            declarations=declarations,
            drawn_declarations=drawn,
        )

    @classmethod
    def seen(cls, view: View) -> "DealBatch":
        """A batch of one deal, with every card that the player has not seen put in the monte."""
        rules, other = view.rules, 1 - view.seat
        flags = np.array([rules.traditional]), np.array([rules.declarations])
        seen = cls.dealt(np.zeros((1, 2, 4), int), *flags, rules.drawn_declarations)
        # A card is shown before it is played, so all can be marked as shown from the start.
        seen.shown[0] = [masks_of({*view.drawn[seat], *view.declared[seat]}) for seat in (0, 1)]
        for card in view.plays:
            seen.play(np.array([NUMBER[card]]))
            if not seen.replying and not rules.shown_draws:
                seen.room += 1
        seen.hands[0, view.seat] = masks_of(view.hand)
        seen.hands[0, other] = seen.shown[0, other]
        seen.monte[0] = masks_of(view.unseen)
        return seen

    def __len__(self) -> int:
        return len(self.turn)

    def take(self, rows: Array) -> "DealBatch":
        """Copies of these rows."""
        arrays = {k: v.take(rows, axis=0) for k, v in vars(self).items() if np.ndim(v)}
        return replace(self, **arrays)

    @property
    def replying(self) -> bool:
        return self.plays % 2 == 1

    @property
    def live(self) -> Array:
        """The cards that can still take or lose a trick."""
        live: Array = self.hands[:, 0] | self.hands[:, 1] | self.monte
        return live | SINGLE[self.led] if self.replying else live

    def sides(self, by_seat: Array) -> tuple[Array, Array]:
        """Splits an array indexed by seat into the mover's part and the other player's."""
        rows = np.arange(len(self))
        return by_seat[rows, self.turn], by_seat[rows, 1 - self.turn]

    def choices(self) -> Array:
        """A boolean for each card: whether it is legal, and the lowest of its equal neighbours."""
        hand, shown, live = self.sides(self.hands)[0], self.sides(self.shown)[0], self.live
        if self.replying:
            following = hand * (SINGLE[self.led] > 0)
            hand = np.where(following.any(1, keepdims=True), following, hand)
        kept = np.zeros_like(hand)
        # A 2 and a 3 complete different sets, so they are not equals if a draw can declare.
        alike = _SAME_KIND_ABOVE & ~_HONOURS if self.drawn_declarations else _SAME_KIND_ABOVE
        for cards in (hand & shown, hand & ~shown):
            packed = PACKED[live, cards]
            kept |= packed & ~((packed & alike) << 1)
        moved = PACKED[live[:, :, None], 1 << np.arange(10)]
        choices: Array = spread(hand) & (moved & kept[:, :, None] > 0).reshape(-1, 40)
        return choices

    def play(self, cards: Array) -> None:
        """Plays a card in each deal. A reply ends the trick, but draws no card: `draw` does."""
        rows, seat, suit, gone = np.arange(len(self)), self.turn, cards // 10, SINGLE[cards]
        self.room[rows, seat, suit] -= ~(self.shown[rows, seat] & gone).any(1)
        self.hands[rows, seat] &= ~gone
        self.shown[rows, seat] &= ~gone
        if self.replying:
            event = _REPLY_EVENT[self.led, cards]
            self.room[rows, seat, self.led // 10] *= suit == self.led // 10
            self.turn = np.where(_BEATS[self.led, cards], seat, 1 - seat)
            self.won[rows, self.turn] |= gone | SINGLE[self.led]
            self.thirds[rows, self.turn] += THIRDS[cards] + THIRDS[self.led]
        else:
            event = _LEAD_EVENT[cards]
            self.led, self.turn = cards, 1 - seat
        self.last[rows, seat, suit, event] = self.plays // 2
        if self.plays == 0:
            self.shown[:, 1] |= declared(self.hands[:, 1]) * self.declarations[:, None]
        self.plays += 1

    def after(self, rows: Array, cards: Array) -> "DealBatch":
        """Copies of these rows, each with its card played."""
        batch = self.take(rows)
        batch.play(cards)
        return batch

    def draw(self, winners_card: Array, losers_card: Array) -> None:
        rows, monte = np.arange(len(self)), self.monte.copy()
        for seat, cards in (
            (self.turn, SINGLE[winners_card]),
            (1 - self.turn, SINGLE[losers_card]),
        ):
            if self.drawn_declarations:
                hand = self.hands[rows, seat]
                self.bonus[rows, seat] += prospects(hand, monte, 1)[0].sum(1)
                self.shown[rows, seat] |= completed(hand | cards, cards)
            self.hands[rows, seat] |= cards
            self.shown[rows, seat] |= cards * self.traditional[:, None]
            self.monte &= ~cards
        self.room += ~self.traditional[:, None, None]
