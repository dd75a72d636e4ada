"""A seat's state as a server sent it, read with no trust in that server."""

from dataclasses import dataclass, replace

from tressette_tui.engine import Card, Match, Record, RecordError, read_records
from tressette_tui.engine.records.record import plain
from tressette_tui.engine.rules import DRAWING_TRICKS
from tressette_tui.game.actions import BETWEEN_FRIENDS, Action, Ready
from tressette_tui.game.friends.formats import ACTIONS, read_scores, read_terms
from tressette_tui.game.seat import SeatState
from tressette_tui.storage.stored import FRIEND
from tressette_tui.wire.friends import LONGEST_NAME, Reason, Refused, State
from tressette_tui.wire.reachability import could_arise


@dataclass(frozen=True)
class Report:
    sent: State
    friend_name: str  # the player's own for them, or else the one that was sent, made safe to show
    state: SeatState | None  # from the first deal on

    @classmethod
    def read(cls, sent: State, name: str | None = None) -> "Report":
        """Raises `Refused` unless the screens can show it. The hash is a `Ticket`'s to check."""
        name = plain(sent.friend.name, LONGEST_NAME) if name is None else name
        return cls(sent, name, _state(sent, FRIEND + name) if sent.deal else None)

    @property
    def record(self) -> Record | None:
        """Once the deal is over."""
        return self.state.record if self.state else None

    @property
    def my_turn(self) -> bool:
        return bool(self.state and self.state.can_play)

    @property
    def wants_player(self) -> bool:
        """Whether the friend waits for a card, an answer or the next deal."""
        sent = self.sent
        return self.my_turn or bool(sent.asked) or (sent.friend.ready and not sent.ready)

    @property
    def game_over(self) -> bool:
        """Whether another deal would be a rematch."""
        state = self.state
        return bool(state and state.record and (not state.match or state.match_outcome))

    @property
    def progress(self) -> tuple[object, ...]:
        """It changes whenever the game moves on."""
        sent = self.sent
        asking = sent.friend.ready, sent.asked, sent.dealt_again
        return sent.deal, sent.plays, bool(self.record), sent.ready, sent.closed, *asking


def _state(sent: State, opponent: str) -> SeatState:
    view, terms, record = sent.view, read_terms(sent), None
    if sent.record is not None:
        record = _record(sent.record, view.seat, opponent)
        view = record.deal.view(view.seat)
        _require(record.over and sent.salt)
    else:
        _require(could_arise(view) and not view.finished)
    _require(sent.deck_hash and view.rules == terms.rules)
    drawn = sent.last_drawn if len(view.tricks) <= DRAWING_TRICKS else None
    mine, theirs = sent.taken or ((), ())
    state = SeatState(
        view,
        opponent,
        frozenset() if sent.closed else BETWEEN_FRIENDS,
        last_drawn=next((Card(c) for c in (*view.hand, *view.plays) if c == drawn), None),
        player=view.seat,
        tally=sent.tally,
        taken=_actions(mine, sent.ready),
        other_taken=_actions(theirs, sent.friend.ready),
        record=record,
    )
    if not terms.rules.whole_points:
        return state
    results = read_scores(sent.match.results if sent.match else (), terms.rules)
    _require(sent.match and (not record or results[-1:] == (record.result,)))
    earlier = len(results) - 1 if record else len(results)
    return replace(state, match=Match(terms.target, results), player=(view.seat + earlier) % 2)


def _actions(names: tuple[str, ...], ready: bool) -> frozenset[Action]:
    actions = {ACTIONS[name] for name in names if name in ACTIONS}
    if ready:
        actions.add(Ready())
    return frozenset(actions)


def _record(text: str, seat: int, opponent: str) -> Record:
    """Only its cards and how it ended are kept."""
    try:
        sent = read_records(text)[0]
    except RecordError as error:
        raise Refused(Reason.DECK_CHANGED if error.illegal else Reason.GARBLED) from None
    return replace(sent, seat=seat, opponent=opponent, number=None, date=None, title=None)


def _require(condition: object) -> None:
    if not condition:
        raise Refused(Reason.GARBLED)
