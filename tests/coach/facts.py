"""Reads a hint's English sentence, and checks what it says against the real deal."""

import re

from tressette_tui.ai.ending import Ending
from tressette_tui.engine import Card
from tressette_tui.engine.declarations import declarations_in

NAMES = ["tre", "due", "asso", "re", "cavallo", "fante", "sette", "sei", "cinque", "quattro"]
RANKS = dict(zip(NAMES, "32AKQJ7654", strict=True))
NAME = re.compile(rf"\b({'|'.join(NAMES)})\b(?: di (\w)\w+)?")
PLAY = r"(?:An exception: p|A close call: p|Better still, p|P)lay @, "


class Said:
    """One sentence. `card` is the card to play, and `others` are the rest that it names."""

    def __init__(self, sentence, deal):
        self.deal, self.led, self.me = deal, deal.led, deal.turn
        self.hand, self.theirs = deal.hand(self.me), deal.hand(1 - self.me)
        self.out = (*self.theirs, *deal.monte)
        (rank, suit), *self.rest = NAME.findall(sentence)
        self.card = Card(RANKS[rank] + suit)
        self.numbers = [int(number) for number in re.findall(r"\d+", sentence)]
        self.shape = re.sub(r"(?i)(?:the|your) @", "@", NAME.sub("@", sentence))
        self.suit = next(iter(re.findall(r"(?:no|in) ([dcsb])\w+(?: left)?,", sentence)), None)

    def named(self, place=0, beside=None):
        """A rank alone is of the suit of the card that it stands beside."""
        rank, suit = self.rest[place]
        return Card(RANKS[rank] + (suit or (beside or self.card).suit))

    def all_named(self):
        return {self.named(place) for place in range(len(self.rest))}

    def above(self, card, among=None):
        return {each for each in (self.out if among is None else among) if each.beats(card)}

    def of_suit(self, cards, suit=None):
        return [each for each in cards if each.suit == (suit or self.card.suit)]

    def takes_trick(self):
        return self.card.beats(self.led) if self.led else not self.above(self.card, self.theirs)

    def cannot_follow(self):
        return self.led and not self.of_suit(self.hand, self.led.suit)

    def is_sure(self):
        return Ending.of(self.deal.view(self.me)).after(self.card).value(17) == self.numbers[-1]

    def is_guarded(self, top):
        guards = [each for each in self.hand if top.beats(each)]
        threats = self.above(top)
        return top in self.hand and self.card.suit != top.suit and 0 < len(guards) <= len(threats)

    def is_winner(self, card):
        return card in self.hand and card != self.card and not self.above(card)


def _runs(s):
    winners = [each for each in s.of_suit(s.hand) if not s.above(each)]
    return s.card in winners and len(winners) >= len(s.of_suit(s.out)) == (s.numbers or [1])[0]


def _failed_to_follow(s):
    return any(
        trick.leader == s.me and trick.lead.suit == s.card.suit != trick.reply.suit
        for trick in s.deal.tricks[-2:]
    )


def _spare(s):
    """No low or middle card that keeps the stopper of its suit has fewer cards above it."""
    touching = any(s.above(c) == s.above(s.card) for c in s.of_suit(s.hand) if c != s.card)
    same = [c for c in s.of_suit(s.hand) if c.rank not in "32A"]
    return touching or all(len(s.above(c)) >= len(s.above(s.card)) for c in same)


def _any_card(s):
    ending = Ending.of(s.deal.view(s.me))
    return {*ending.values().values()} == {s.numbers[0]}


SURE = r"\d+ thirds? (?:is|are) sure"
CHECKS = {
    "@ is the only card that you may play": lambda s: s.deal.legal == (s.card,),
    "Cash a safe ace: they hold nothing above @": lambda s: (
        s.card.rank == "A" and not s.led and s.takes_trick()
    ),
    r"Run your suit: lead @, as your winners cover the \w+ cards? out": _runs,
    "Run your suit: lead @, as only you have any left": lambda s: not s.of_suit(s.out),
    "Lead their void with @: they have just failed to follow it": _failed_to_follow,
    "Lead @, and keep your stopper: nothing beats @": lambda s: (
        s.is_winner(s.named()) and s.named().suit != s.card.suit
    ),
    "Play @: one draw can make @ a declaration": lambda s: (
        s.named() in s.hand
        and any(
            {s.named(), drawn} <= {*made.cards}
            for drawn in s.out
            for made in declarations_in((*s.hand, drawn))
        )
    ),
    "Lead @ from a sequence: @ does the same work": lambda s: (
        s.named() in {*s.hand} - {s.card} and s.above(s.named()) == s.above(s.card)
    ),
    "Lead @, and keep your top cards: @ can wait": lambda s: (
        s.named() in s.hand and s.named().rank in "32A" and s.card.rank not in "32A"
    ),
    "Lead high with @: only .* can beat it": lambda s: s.all_named() == s.above(s.card),
    "Lead high with @: no card you can spare is harder to beat": _spare,
    "Play @: your 3 waits for the ace, which is still out": lambda s: (
        "3" + s.led.suit in {*s.hand} - {s.card} and "A" + s.led.suit in s.out
    ),
    "Bring points home: @ beats @, and scores now": lambda s: (
        s.named() == s.led and s.takes_trick() and s.card.thirds
    ),
    "Win cheaply with @: it is your lowest card above @": lambda s: (
        s.named() == s.led and s.card == min(s.above(s.led, s.hand), key=lambda c: c.strength)
    ),
    "Lose cheaply with @: you have nothing above @": lambda s: (
        s.named() == s.led and not s.above(s.led, s.hand)
    ),
    "Throw @: you cannot follow, and have nothing cheaper": lambda s: (
        s.cannot_follow() and s.card.thirds == min(each.thirds for each in s.hand)
    ),
    "Throw @: you cannot follow, and it is worth nothing": lambda s: (
        s.cannot_follow() and not s.card.thirds
    ),
    # What a card is for
    PLAY + "to score it while you can": lambda s: s.card.thirds and (not s.led or s.takes_trick()),
    PLAY + "which scores best if played now": lambda s: s.card.thirds,
    PLAY + "to capture @": lambda s: s.named() == s.led and s.takes_trick(),
    PLAY + "keeping @ to score later": lambda s: (
        s.named() in s.deal.legal and s.named().thirds and not s.named().beats(s.led)
    ),
    PLAY + "since @ could be captured": lambda s: s.named() in s.hand and s.above(s.named()),
    PLAY + "since @ lets them score @": lambda s: s.named(1, s.named()) in s.above(s.named()),
    PLAY + "to drive out .*": lambda s: (
        s.above(s.card, s.theirs) <= s.all_named() <= s.above(s.card)
    ),
    PLAY + "keeping @ to catch @": lambda s: (
        s.named() in s.hand and s.named(1, s.named()) in filter(s.named().beats, s.out)
    ),
    PLAY + "to keep @ guarded": lambda s: s.is_guarded(s.named()),
    PLAY + "to be on lead next": Said.takes_trick,
    PLAY + "to be on lead when the monte ends": lambda s: (
        s.takes_trick() and len(s.deal.monte) == 2
    ),
    PLAY + "keeping @ as a stopper": lambda s: s.is_winner(s.named()),
    PLAY + "keeping @ for a declaration": lambda s: (
        s.deal.rules.drawn_declarations and s.named() in s.hand and s.named().rank in "32A"
    ),
    PLAY + "to help @ score": lambda s: s.named() in s.hand and s.named().thirds,
    PLAY + "to go after @": lambda s: s.named() in (*s.out, s.led) and s.named().thirds,
    PLAY + "which does as well as @": lambda s: s.named() in s.deal.legal,
    # These two state no fact of the table.
    PLAY + "(?:to fight for the last trick|weighing thirds against a surer win)": lambda s: True,
    # Counting
    f"Play @: with any card, {SURE}": _any_card,
    "Play @: they hold @, so keep @ guarded": lambda s: (
        s.is_guarded(top := s.named(1, s.named())) and s.named() in s.above(top, s.theirs)
    ),
    "Play @: they hold @, so @ must wait": lambda s: (
        (kept := s.named(1, s.named())) in s.hand and s.named() in s.above(kept, s.theirs)
    ),
    "Play @: they hold @, so keep @ over it": lambda s: (
        s.named() in s.theirs and s.named(1, s.named()) in s.above(s.named(), s.hand)
    ),
    "Play @: they have nothing above @, so keep it": lambda s: s.is_winner(s.named()),
    rf"Play @: they have no \w+ left, and {SURE}": lambda s: (
        s.suit and not s.of_suit(s.theirs, s.suit) and s.is_sure()
    ),
    rf"Play @: they hold \d+ more in \w+, and {SURE}": lambda s: (
        s.suit and len(s.of_suit(s.theirs, s.suit)) == s.numbers[0] and s.is_sure()
    ),
    f"Play @: they hold @ above it, yet {SURE}": lambda s: (
        s.named() in s.above(s.card, s.theirs) and s.is_sure()
    ),
    f"Play @: their best there is @, and {SURE}": lambda s: (
        s.named() == s.of_suit(s.theirs)[0] and s.is_sure()
    ),
}


def is_true(sentence, deal):
    """A sentence that no check knows is an error."""
    said = Said(sentence, deal)
    (check,) = (check for shape, check in CHECKS.items() if re.fullmatch(rf"{shape}\.", said.shape))
    return said.card in deal.legal and bool(check(said))
