"""A seat's state as a server sent it, read with no trust in that server."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from tressette_tui.engine import Card, Match, Record, RecordError, Result, View, read_records
from tressette_tui.engine.records.record import plain
from tressette_tui.engine.rules import DRAWING_TRICKS, TOTAL_THIRDS
from tressette_tui.game.actions import BETWEEN_FRIENDS
from tressette_tui.game.friends.terms import LONGEST_NAME, Reason, Refused, Terms
from tressette_tui.game.seat import SeatState
from tressette_tui.storage.stored import FRIEND
from tressette_tui.wire.bots import BadMessage, Message, read_view
from tressette_tui.wire.reachability import could_arise

_MOST_DEALS = 99_999  # at one table
_LONGEST_MATCH = 60
_MOST_DECLARED = 30  # points; no hand comes near it


@dataclass(frozen=True)
class Report:
    message: Message = field(repr=False, compare=False)  # what it was read from
    terms: Terms
    number: int  # of the deal, or 0 while the invitation is open
    state: SeatState | None
    deck_hash: str
    salt: str
    friend_name: str
    friend_connected: bool
    friend_ready: bool
    ready: bool
    closed: bool

    @classmethod
    def read(cls, message: Message) -> "Report":
        """Raises `Refused` unless the screens can show it. The hash is a `Ticket`'s to check."""
        try:
            terms = Terms.read(message)
        except Refused:
            raise Refused(Reason.GARBLED) from None
        friend = _typed(message.get("friend"), dict)
        name = plain(_typed(friend.get("name"), str), LONGEST_NAME)
        number = _whole(message.get("deal"), _MOST_DEALS)
        state = _state(message, terms, name) if number else None
        return cls(
            message,
            terms,
            number,
            state,
            deck_hash=_hex(message.get("deck_hash")) if state else "",
            salt=_hex(message.get("salt")) if state and state.record else "",
            friend_name=name,
            friend_connected=friend.get("connected") is True,
            friend_ready=friend.get("ready") is True,
            ready=message.get("ready") is True,
            closed=bool(message.get("closed")),
        )

    @property
    def record(self) -> Record | None:
        """Once the deal is over."""
        return self.state.record if self.state else None

    @property
    def my_turn(self) -> bool:
        return bool(self.state and self.state.view.legal and not (self.record or self.closed))

    @property
    def game_over(self) -> bool:
        """Whether another deal would be a rematch."""
        match = self.state.match if self.state else None
        return bool(self.record) and (match is None or match.winner is not None)

    @property
    def progress(self) -> tuple[object, ...]:
        """It changes whenever a request of this seat has been granted."""
        plays = self.state.view.plays if self.state else ()
        return self.number, plays, bool(self.record), self.ready, self.closed


def _state(message: Message, terms: Terms, name: str) -> SeatState:
    try:
        view = read_view(message)
    except BadMessage:
        raise Refused(Reason.GARBLED) from None
    _require(could_arise(view))
    record = None if message.get("record") is None else _record(message["record"], view)
    _require(bool(record) or not view.finished)
    drawn = message.get("last_drawn") if len(view.tricks) <= DRAWING_TRICKS else None
    state = SeatState(
        view,
        FRIEND + name,
        BETWEEN_FRIENDS,
        last_drawn=next((Card(c) for c in (*view.hand, *view.plays) if c == drawn), None),
        player=view.seat,
        tally=_pair(message.get("tally"), _MOST_DEALS),
        record=record and replace(record, opponent=FRIEND + name),
    )
    return _in_match(state, message.get("match"), terms) if terms.rules.whole_points else state


def _record(text: object, view: View) -> Record:
    """Only its cards and its concession are kept."""
    try:
        record = read_records(_typed(text, str))[0]
    except RecordError as error:
        raise Refused(Reason.DECK_CHANGED if error.illegal else Reason.GARBLED) from None
    _require(record.over)
    if record.deal.view(view.seat) != view:
        raise Refused(Reason.DECK_CHANGED)
    return Record(record.deal, view.seat, conceded=record.conceded)


def _in_match(state: SeatState, sent: object, terms: Terms) -> SeatState:
    values = _typed(sent, dict)
    scores = [_typed(each, dict) for each in _typed(values.get("results"), list)]
    _require(len(scores) <= _LONGEST_MATCH)
    results = tuple(
        Result(
            terms.rules,
            _pair(score.get("thirds"), TOTAL_THIRDS),
            _pair(score.get("declared"), _MOST_DECLARED),
        )
        for score in scores
    )
    _require(not state.record or results[-1:] == (state.record.result,))
    earlier = len(results) - bool(state.record)
    return replace(state, match=Match(terms.target, results), player=(state.player + earlier) % 2)


def _require(condition: bool) -> None:
    if not condition:
        raise Refused(Reason.GARBLED)


def _typed(value: object, kind: type) -> Any:
    _require(type(value) is kind)
    return value


def _whole(value: object, most: int) -> int:
    number: int = _typed(value, int)
    _require(0 <= number <= most)
    return number


def _pair(value: object, most: int) -> tuple[int, int]:
    pair = _typed(value, list)
    _require(len(pair) == 2)
    return _whole(pair[0], most), _whole(pair[1], most)


def _hex(value: object) -> str:
    text: str = _typed(value, str)
    _require(bool(re.fullmatch("[0-9a-f]{32,64}", text)))
    return text
