"""The bot protocol: one JSON object a line each way."""

import json
from collections.abc import Iterator
from typing import IO, Annotated, Any, Literal, TypeVar

import msgspec

from tressette_tui.ai import Opponent
from tressette_tui.engine import DECK, Card, Rules, View
from tressette_tui.engine.rules import DRAWING_TRICKS, HAND_SIZE, TRICKS
from tressette_tui.wire.reachability import could_arise

LINE_LIMIT = 2**20  # bytes, with the line's end

Message = dict[str, Any]
_T = TypeVar("_T")
_Cards = Annotated[tuple[Card, ...], msgspec.Meta(max_length=len(DECK))]


class BadMessage(ValueError):
    """A line that is not what the protocol asks for."""


class Request(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A player's view as it is written, which may be one that no deal gives."""

    seat: Literal[0, 1]
    hand: _Cards
    plays: _Cards
    legal: _Cards | None = None
    rules: Literal["standard", "traditional"] = "standard"
    declarations: bool | None = None
    drawn_declarations: bool = False
    calling_out: bool = False
    drawn: tuple[_Cards, _Cards] | None = None
    declared: tuple[_Cards, _Cards] | None = None

    def __post_init__(self) -> None:
        if self.rules == "traditional" and self.declarations is None:
            raise ValueError("declarations must be true or false")
        check_house_rules(self.rules, self.declarations, self.drawn_declarations, self.calling_out)

    @property
    def view(self) -> View:
        if self.rules == "standard":
            return View(self.seat, self.hand, self.plays)
        rules = Rules(True, bool(self.declarations), self.drawn_declarations, self.calling_out)
        none = ((), ())
        return View(
            self.seat, self.hand, self.plays, rules, self.drawn or none, self.declared or none
        )


def check_house_rules(name: str, declarations: bool | None, drawn: bool, calling_out: bool) -> None:
    """Raises `ValueError` if they do not go with the other rules."""
    traditional = name == "traditional"
    Rules(traditional, traditional and declarations is not False, drawn, calling_out)


def rules_keys(rules: Rules) -> Message:
    """The rules as a message gives them. A house rule is named only if it is on."""
    keys: Message = {"rules": rules.name}
    if rules.traditional:
        keys["declarations"] = rules.declarations
    if rules.drawn_declarations:
        keys["drawn_declarations"] = True
    if rules.calling_out:
        keys["calling_out"] = True
    return keys


def checked(value: object, kind: type[_T]) -> _T:
    """Decoded JSON as that type. Raises `BadMessage`, which names the place of the mistake."""
    try:
        return msgspec.convert(value, kind, dec_hook=lambda _, code: Card(code))
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        raise BadMessage(f"{error!s:.200}") from None


def to_json(message: object) -> str:
    return json.dumps(msgspec.to_builtins(message, enc_hook=str))


def encode(message: Message) -> bytes:
    return json.dumps(message).encode() + b"\n"


def decode(line: bytes) -> Message:
    if len(line) > LINE_LIMIT:
        raise BadMessage(f"the line is longer than {LINE_LIMIT} bytes")
    try:
        message = json.loads(line.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise BadMessage("the line is not UTF-8") from None
    except RecursionError:
        raise BadMessage("the line is nested too deeply") from None
    except ValueError:
        raise BadMessage("the line is not JSON") from None
    if not isinstance(message, dict):
        raise BadMessage("the line is not a JSON object")
    return message


def replies(choose: Opponent, requests: IO[bytes]) -> Iterator[Message]:
    """Yields a card for each valid request and an error for each other line, to the end."""
    while line := requests.readline(LINE_LIMIT + 1):
        try:
            view = view_from(decode(line))
        except BadMessage as error:
            yield {"error": str(error)}
        else:
            yield {"card": choose(view).card}
        while line and not line.endswith(b"\n"):  # the rest of a line past the limit
            line = requests.readline(LINE_LIMIT)


def request_for(view: View) -> Message:
    request = {"seat": view.seat, "hand": view.hand, "plays": view.plays, "legal": view.legal}
    if not view.rules.traditional:
        return request
    return request | rules_keys(view.rules) | {"drawn": view.drawn, "declared": view.declared}


def view_from(request: Message) -> View:
    """The view in a request, if it is that seat's turn in some real deal."""
    sent = checked(request, Request)
    view = sent.view
    _check(view, sent.hand)
    if sent.legal is not None and {*sent.legal} != {*view.legal}:
        raise BadMessage(f"legal must be {' '.join(view.legal)}")
    return view


def _check(view: View, hand: tuple[Card, ...]) -> None:
    """Raises unless some real deal gives this view. Simple mistakes get their own message."""
    for key, cards in (("hand", hand), ("plays", view.plays)):
        if twice := [card for card in cards if cards.count(card) > 1]:
            raise BadMessage(f"{key} has {twice[0]} twice")
    if view.finished:
        raise BadMessage("the deal is over")
    if view.turn != view.seat:
        raise BadMessage(f"after these plays it is seat {view.turn}'s turn")
    for card in view.hand:
        if card in view.plays:
            raise BadMessage(f"{card} is in both hand and plays")
    size = min(HAND_SIZE, TRICKS - len(view.tricks))
    if len(view.hand) != size:
        raise BadMessage(f"hand must have {size} cards after these plays, not {len(view.hand)}")
    draws = min(DRAWING_TRICKS, len(view.tricks))
    if view.rules.shown_draws and any(len(cards) != draws for cards in view.drawn):
        raise BadMessage(f"drawn must have one card a trick for each seat: {draws} so far")
    if not could_arise(view):
        raise BadMessage(
            "no deal leads here: a player has failed to follow a suit while holding it"
            + (", or drawn or declared does not fit the cards" if view.rules.shown_draws else "")
        )
