"""What a player can do in a deal, and which of it each kind of table allows."""

from dataclasses import dataclass

from tressette_tui.engine import Card


@dataclass(frozen=True)
class Action:
    """`SeatState.actions` says when each is open, and `Game.after` what it does."""


@dataclass(frozen=True)
class Play(Action):
    card: Card


class Concede(Action):
    """Gives the other player every third that has not been taken yet."""


class Call(Action):
    """Calls out: stops the deal and claims the match, rightly or not."""


class Finish(Action):
    """Has the table play the rest of a decided deal, for both players."""


class Undo(Action):
    """Takes back the player's last card, and what followed it."""


class Hint(Action):
    """Marks the deal as assisted by a hint. The advice itself comes from the coach."""


class Ready(Action):
    """Asks for the next deal, which comes when both players have asked."""


Allowed = frozenset[type[Action]]

CARDS_ONLY: Allowed = frozenset({Play})
COMPUTER: Allowed = frozenset({Play, Call})
ALONE: Allowed = frozenset({Play, Call, Concede, Finish, Undo, Hint})
BETWEEN_FRIENDS: Allowed = frozenset({Play, Call, Concede, Finish, Ready})
