"""A second scorer, written from the rules alone. It shares no code with the game."""

ORDER = "32AKQJ7654"
THIRDS = {"A": 3, "3": 1, "2": 1, "K": 1, "Q": 1, "J": 1}


def combinations_with(card, hand):
    rank, suit = card
    if rank not in "A23":
        return []
    napoletana = {each + suit for each in "A23"}
    kind = {each for each in hand if each[0] == rank}
    return [frozenset(cards) for cards in (napoletana, kind) if len(cards) >= 3 and cards <= hand]


class Umpire:
    """One deal. `totals` are the match's points before it, by seat."""

    def __init__(self, deck, declaring, totals=(0, 0), target=21):
        deck = [str(card) for card in deck]
        self.hands, self.monte = [set(deck[:10]), set(deck[10:20])], deck[20:]
        self.declaring, self.totals, self.target = declaring, totals, target
        self.thirds, self.declared, self.table = [0, 0], [set(), set()], []
        self.turn = self.tricks = 0
        self.winner = None  # of the match, by a call
        self.declare_dealt(0)

    def declare_dealt(self, seat):
        if self.declaring != "off":
            for card in self.hands[seat]:
                self.declared[seat] |= {(0, c) for c in combinations_with(card, self.hands[seat])}

    def play(self, card):
        self.hands[self.turn].remove(card)
        self.table.append(str(card))
        if len(self.table) == 1:
            self.turn = 1 - self.turn
            if self.tricks == 0:
                self.declare_dealt(1)
            return
        (lead, reply), self.table = self.table, []
        if reply[1] != lead[1] or ORDER.index(reply[0]) > ORDER.index(lead[0]):
            self.turn = 1 - self.turn
        self.tricks += 1
        last = 3 if self.tricks == 20 else 0
        self.thirds[self.turn] += THIRDS.get(lead[0], 0) + THIRDS.get(reply[0], 0) + last
        for seat in (self.turn, 1 - self.turn) if self.monte else ():
            self.hands[seat].add(drawn := self.monte.pop(0))
            if self.declaring == "drawn":
                made = combinations_with(drawn, self.hands[seat])
                self.declared[seat] |= {(self.tricks, cards) for cards in made}

    def points(self, seat):
        return self.thirds[seat] // 3 + sum(len(cards) for _, cards in self.declared[seat])

    def total(self, seat):
        return self.totals[seat] + self.points(seat)

    def has_enough(self):
        return self.total(self.turn) >= self.target

    def call(self):
        if self.has_enough():
            self.winner = self.turn
        else:
            self.thirds[self.turn], self.thirds[1 - self.turn] = 0, 33

    def match_winner(self):
        """Once the deal is over."""
        totals = [self.total(0), self.total(1)]
        if self.winner is None and max(totals) >= self.target and totals[0] != totals[1]:
            return totals.index(max(totals))
        return self.winner
