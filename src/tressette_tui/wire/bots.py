"""The bot protocol: one JSON object a line each way."""

import json
from collections.abc import Iterator
from typing import IO, Any

from tressette_tui.ai import Opponent
from tressette_tui.engine import DECK, STANDARD, Card, Rules, UnknownCard, View
from tressette_tui.engine.rules import DRAWING_TRICKS, HAND_SIZE, TRICKS
from tressette_tui.engine.view import Cards
from tressette_tui.wire.reachability import could_arise

LINE_LIMIT = 2**20  # bytes, with the line's end

Message = dict[str, Any]


class BadMessage(ValueError):
    """A line that is not what the protocol asks for."""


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
    return request | {
        "rules": view.rules.name,
        "declarations": view.rules.declarations,
        "drawn": view.drawn,
        "declared": view.declared,
    }


def read_view(request: Message) -> View:
    """The view as it is written, which may be one that no deal gives."""
    seat = request.get("seat")
    if type(seat) is not int or seat not in (0, 1):
        raise BadMessage("seat must be 0 or 1")
    hand, plays = _cards(request.get("hand"), "hand"), _cards(request.get("plays"), "plays")
    rules = _rules(request)
    drawn = _by_seat(request, "drawn") if rules.shown_draws else ((), ())
    declared = _by_seat(request, "declared") if rules.traditional else ((), ())
    return View(seat, hand, plays, rules, drawn, declared)


def view_from(request: Message) -> View:
    """The view in a request, if it is that seat's turn in some real deal."""
    view = read_view(request)
    _check(view)
    if "legal" in request and {*_cards(request["legal"], "legal")} != {*view.legal}:
        raise BadMessage(f"legal must be {' '.join(view.legal)}")
    return view


def _rules(request: Message) -> Rules:
    name = request.get("rules", "standard")
    if name == "standard":
        return STANDARD
    if name != "traditional":
        raise BadMessage("rules must be standard or traditional")
    if not isinstance(declarations := request.get("declarations"), bool):
        raise BadMessage("declarations must be true or false")
    return Rules(traditional=True, declarations=declarations)


def _cards(value: object, key: str) -> Cards:
    if (
        not isinstance(value, list)
        or len(value) > len(DECK)
        or not all(isinstance(text, str) for text in value)
    ):
        raise BadMessage(f"{key} must be a list of at most {len(DECK)} cards")
    try:
        cards = tuple(map(Card, value))
    except UnknownCard as error:
        raise BadMessage(f"{key}: {error}") from None
    for card in cards:
        if cards.count(card) > 1:
            raise BadMessage(f"{key} has {card} twice")
    return cards


def _by_seat(request: Message, key: str) -> tuple[Cards, Cards]:
    value = request.get(key, [[], []])
    if not isinstance(value, list) or len(value) != 2:
        raise BadMessage(f"{key} must be two lists of cards, one for each seat")
    return _cards(value[0], f"{key}[0]"), _cards(value[1], f"{key}[1]")


def _check(view: View) -> None:
    """Raises unless some real deal gives this view. Simple mistakes get their own message."""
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
