import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.positions import deals, played, position
from tressette_tui.ai import heuristic
from tressette_tui.engine import DECK, TRADITIONAL, Deal
from tressette_tui.wire.bots import (
    LINE_LIMIT,
    BadMessage,
    decode,
    encode,
    replies,
    request_for,
    view_from,
)


def request(deal, **changes):
    return decode(encode(request_for(deal.view(deal.turn)))) | changes


def answers(*lines):
    return list(replies(heuristic.choose, io.BytesIO(b"".join(lines))))


DEAL = position(first="4d 5d", second="4c", monte="3s 7d").play("4d")
SHOWN = Deal(DEAL.deck, TRADITIONAL).play_all(["4d", "4c", "5d"])
GOOD = encode(request(DEAL))
CARD = {"card": heuristic.choose(DEAL.view(1)).card}
HAND = list(DEAL.hand(1))


@settings(max_examples=200)
@given(deals())
def test_a_view_built_from_a_request_equals_the_view_of_the_deal(deal):
    assert view_from(request(deal)) == deal.view(deal.turn)


def test_a_request_has_the_documented_keys_and_no_others():
    assert request(DEAL) == {"seat": 1, "hand": HAND, "plays": ["4d"], "legal": HAND}
    assert request(SHOWN).keys() - request(DEAL).keys() == {
        *("rules", "declarations", "drawn", "declared")
    }
    assert request(SHOWN)["drawn"] == [["3s"], ["7d"]]


@pytest.mark.parametrize(
    "line",
    [
        b"\xef\xbb\xbf" + GOOD,
        GOOD.replace(b"\n", b"\r\n"),
        GOOD.rstrip(),
        encode(request(DEAL, hand=HAND[::-1], legal=HAND[::-1])),
        encode(request(DEAL, rules="standard", clock={"left": 3})),
        encode({key: request(DEAL)[key] for key in ("seat", "hand", "plays")}),
    ],
    ids=["BOM", "CRLF", "no line end", "other order", "more keys", "no legal"],
)
def test_the_same_position_written_another_way_gets_the_same_card(line):
    assert answers(line) == [CARD]


BAD_LINES = {
    "empty": (b"", "not JSON"),
    "words": (b"play a card", "not JSON"),
    "a list": (b"[]", "not a JSON object"),
    "Latin-1": (b'{"seat": "\xe9"}', "not UTF-8"),
    "UTF-16": ("{}".encode("utf-16"), "not UTF-8"),
    "nested": (b"[" * 500_000, "nested too deeply"),
    "long number": (b'{"seat": ' + b"1" * 10_000 + b"}", "not JSON"),
    "one byte too long": (b" " * (LINE_LIMIT - 2) + b"{}", "longer than"),
    "huge": (b"x" * (3 * LINE_LIMIT), "longer than"),
}
BAD_REQUESTS = [
    ({}, "missing required field `seat`"),
    (request(DEAL, seat=True), "got `bool` - at `$.seat`"),
    (request(DEAL, seat=2), "value 2 - at `$.seat`"),
    (request(DEAL, seat=0), "it is seat 1's turn"),
    (request(DEAL, hand="4c"), "Expected `array`, got `str` - at `$.hand`"),
    (request(DEAL, hand=[["4c"]]), "$.hand[0]"),
    (request(DEAL, plays=["4d"] * 41), "length <= 40 - at `$.plays`"),
    (request(DEAL, hand=["8c"]), "'8c' is not a card"),
    (request(DEAL, hand=["\ud800"]), "is not a card"),
    (request(DEAL, hand=["4c", *HAND[:-1]]), "hand has 4c twice"),
    (request(DEAL, hand=HAND[1:]), "hand must have 10 cards"),
    (request(DEAL, hand=["4d", *HAND[1:]]), "4d is in both hand and plays"),
    (request(DEAL, legal=HAND[1:]), "legal must be 4c"),
    (request(DEAL, rules=["traditional"]), "$.rules"),
    (request(DEAL, rules="traditional"), "declarations must be true or false"),
    (request(played(0)), "the deal is over"),
    (request(SHOWN, drawn=[["3s"]]), "length 2, got 1 - at `$.drawn`"),
    (request(SHOWN, drawn=[[], []]), "for each seat: 1 so far"),
    (request(SHOWN, drawn=[["7d"], ["3s"]]), "no deal leads here"),
    (request(SHOWN, declared=[["3d"], []]), "no deal leads here"),
    (request(SHOWN, declared=[[], ["3d", "2d", "Ad"]]), "no deal leads here"),
]


@pytest.mark.parametrize(
    ("line", "cause"),
    [*BAD_LINES.values(), *((json.dumps(bad).encode(), cause) for bad, cause in BAD_REQUESTS)],
    ids=[*BAD_LINES, *(cause for _, cause in BAD_REQUESTS)],
)
def test_a_bad_request_gets_an_error_that_names_the_cause_and_the_bot_goes_on(line, cause):
    bad, good = answers(line + b"\n", GOOD)
    assert cause in bad["error"]
    assert good == CARD


def test_a_hand_with_more_cards_of_a_suit_than_it_drew_since_a_void_is_impossible():
    deal = DEAL.play("4c").play("5d")
    hand = ["6d", *deal.hand(1)[:-1]]
    with pytest.raises(BadMessage, match="no deal leads here"):
        view_from(request(deal, hand=hand, legal=["7d", "6d"]))


def test_another_player_who_revoked_is_impossible_too():
    # Seat 1 fails to follow denari in trick 12, and plays one in trick 13.
    plays = "3d 3s 2d 2s Ad As Kd Ks Qd Qs Jd Js 3c 7s 2c 6s Ac 5s Kc 4s Qc 3b 7d 2b 6d".split()  # noqa: SIM905
    hand = ["5d", "Jc", "7c", "6c", "5c", "4c", "Ab"]
    assert view_from({"seat": 0, "hand": ["4d", *hand[:-1]], "plays": [*plays, "Kb"]})
    with pytest.raises(BadMessage, match="no deal leads here"):
        view_from({"seat": 0, "hand": hand, "plays": [*plays, "4d"]})


@settings(max_examples=150)
@given(deals(), st.sampled_from(DECK), st.sampled_from(DECK), st.sampled_from(["hand", "plays"]))
def test_a_request_with_two_cards_swapped_gets_an_error_or_a_card_from_its_hand(deal, a, b, key):
    changed = request(deal)
    del changed["legal"]
    changed[key] = [{a: b, b: a}.get(card, card) for card in changed[key]]
    (reply,) = answers(encode(changed))
    assert "error" in reply or reply["card"] in changed["hand"]
