"""A server's tables, asked directly."""

import hashlib
import json
from contextlib import ExitStack

import pytest

from tests.friends.pairs import DEAL, MATCH
from tressette_tui.engine import read_records
from tressette_tui.engine.decided import takes_the_rest
from tressette_tui.game.friends.formats import read_terms
from tressette_tui.game.friends.invitations import LASTS, WEEK, Invitation, checked_name
from tressette_tui.game.friends.server import MOST_CONNECTIONS, TableServer
from tressette_tui.wire.bots import view_from
from tressette_tui.wire.friends import Offer, Reason, Refused, from_player


class Clock:
    now = 1_800_000_000

    def __call__(self):
        return self.now


class Side:
    def __init__(self, connection):
        self.connection, self._state = connection, None

    def messages(self):
        unread = self.connection.unread
        messages = [json.loads(unread.get_nowait()) for _ in range(unread.qsize())]
        self._state = next((m for m in reversed(messages) if "error" not in m), self._state)
        return messages

    @property
    def state(self):
        self.messages()
        return self._state

    def ask(self, **request):
        self.messages()
        self.connection.send(request)
        return self.messages()[-1]


@pytest.fixture
def seated():
    """Gives the two sides of a new table, the one that leads first."""
    with ExitStack() as stack:

        def seated(terms=DEAL):
            server = TableServer(None)
            server.join(server.invite(terms, "Ada", "host"), "Ali", "guest")
            sides = [Side(stack.enter_context(server.connect(key))) for key in ("host", "guest")]
            return sorted(sides, key=lambda side: side.state["seat"])

        yield seated


def play_out(sides):
    while mover := next((side for side in sides if side.state["legal"]), None):
        mover.ask(card=mover.state["legal"][0], index=len(mover.state["plays"]))


def reason_of(action, *arguments):
    with pytest.raises(Refused) as refusal:
        action(*arguments)
    return refusal.value.reason


def test_an_invitation_seats_one_guest_however_often_it_is_previewed():
    server = TableServer(None)
    code = server.invite(MATCH, "Ada", "host")
    assert [server.preview(code) for _ in range(2)] == [("Ada", MATCH)] * 2
    assert reason_of(server.join, code, "", "host") is Reason.MALFORMED
    server.join(code, "Ali", "guest")
    server.join(code, "Ali", "guest")
    assert (
        reason_of(server.join, code, "Eve", "third")
        is reason_of(server.preview, code)
        is Reason.USED
    )
    assert reason_of(server.preview, code[::-1] + "x") is Reason.UNKNOWN_INVITATION
    assert reason_of(server.connect("third").__enter__) is Reason.UNKNOWN_TOKEN


def test_nothing_is_dealt_before_the_guest_comes_and_cancelling_ends_the_invitation():
    server = TableServer(None)
    code = server.invite(DEAL, "", "host")
    with server.connect("host") as connection:
        host = Side(connection)
        assert (host.state["deal"], host.state["hand"], host.state["legal"]) == (0, [], [])
        for request in ({"card": "3c", "index": 0}, {"concede": 0}, {"ready": 0}):
            assert host.ask(**request)["code"] == "stale"
        assert host.ask(close=True)["closed"] == "you"
    assert reason_of(server.join, code, "", "guest") is Reason.CANCELLED


def test_an_invitation_lasts_a_week_and_a_table_two_years_from_its_last_change():
    server = TableServer(None, clock=(clock := Clock()))
    used, unused = server.invite(DEAL, "", "host"), server.invite(DEAL, "", "other")
    clock.now += WEEK - 1
    server.join(used, "", "guest")
    clock.now += 1
    assert reason_of(server.join, unused, "", "late") is Reason.EXPIRED
    with server.connect("guest") as connection:
        assert Side(connection).state["expires"] == clock.now + LASTS - 1
    clock.now += LASTS
    assert reason_of(server.connect("guest").__enter__) is Reason.EXPIRED
    clock.now += 4 * WEEK
    server.invite(DEAL, "", "new")
    assert reason_of(server.preview, unused) is Reason.UNKNOWN_INVITATION


def test_a_full_server_refuses_a_table_and_gives_up_none_in_play():
    server = TableServer(None, most_tables=2)
    first, second = server.invite(DEAL, "", "a"), server.invite(DEAL, "", "b")
    assert reason_of(server.invite, DEAL, "", "c") is Reason.FULL
    with server.connect("b") as connection:
        connection.send({"close": True})
    assert server.preview(server.invite(DEAL, "", "c")) == server.preview(first)
    assert reason_of(server.preview, second) is Reason.UNKNOWN_INVITATION


@pytest.mark.parametrize("terms", [DEAL, MATCH])
def test_a_state_is_a_bot_request_and_the_record_answers_the_hash(seated, terms):
    first, second = sides = seated(terms)
    assert view_from(first.state).hand == tuple(first.state["hand"])
    assert (second.state["legal"], second.state["record"], second.state["salt"]) == ([], None, None)
    promised = first.state["deck_hash"]
    play_out(sides)
    (record,) = read_records(second.state["record"])
    revealed = " ".join((second.state["salt"], *record.deal.deck))
    assert hashlib.sha256(revealed.encode()).hexdigest() == promised
    assert (record.seat, record.number) == (1, None)
    assert first.state["thirds"] == second.state["thirds"] == list(record.deal.thirds)


def test_a_refused_card_changes_nothing_names_no_card_and_reaches_only_its_sender(seated):
    first, second = seated()
    card, theirs = first.state["hand"][0], second.state["hand"][0]
    assert second.ask(card=theirs, index=0)["code"] == "not-your-turn"
    assert second.ask(card=card, index=0) == second.ask(card=theirs, index=0)
    assert first.messages() == []
    assert first.ask(card=theirs, index=0)["error"] == "that card is not in legal"
    for odd in ("", "zz", 3, None, [card], {"a": 1}):
        assert first.ask(card=odd, index=0)["code"] == "illegal"
    for index in (None, "0", 0.0, False):
        assert first.ask(card=card, index=index)["code"] == "malformed"
    for request in ({}, {"card": card, "close": True}, {"close": 0}, {"concede": True}):
        assert first.ask(**request)["code"] == "malformed"
    assert first.ask(card=card, index=0, deal=2)["code"] == "stale"
    assert first.ask(card=card, index=0)["plays"] == [card]
    assert first.ask(card=card, index=0)["code"] == "stale"
    assert second.state["plays"] == [card]


def test_two_offers_at_once_make_one_rematch_from_the_other_seats(seated):
    first, second = sides = seated()
    assert first.ask(ready=1)["code"] == "stale"
    assert second.ask(concede=1)["thirds"] == [35, 0]
    assert (first.state["legal"], first.state["tally"]) == ([], [1, 0])
    assert first.ask(card=first.state["hand"][0], index=0)["code"] == "stale"
    assert first.ask(ready=1) == first.ask(ready=1)
    assert (second.state["deal"], second.state["friend"]["ready"]) == (1, True)
    second.ask(ready=1)
    assert [side.ask(ready=1)["code"] for side in sides] == ["stale"] * 2
    assert [(s.state["deal"], s.state["seat"], s.state["tally"]) for s in sides] == [
        (2, 1, [1, 0]),
        (2, 0, [0, 1]),
    ]
    assert first.state["deck_hash"] == second.state["deck_hash"]


def test_each_side_sees_whether_the_other_is_connected():
    server = TableServer(None)
    server.join(server.invite(DEAL, "", "host"), "Ali", "guest")
    with server.connect("host") as connection:
        host = Side(connection)
        assert host.state["friend"] == {"name": "Ali", "connected": False, "ready": False}
        with ExitStack() as windows:
            for _ in range(MOST_CONNECTIONS - 1):
                windows.enter_context(server.connect("guest"))
            with server.connect("guest"):
                assert reason_of(server.connect("guest").__enter__) is Reason.TOO_MANY
            assert [state["friend"]["connected"] for state in host.messages()] == [True]
        assert not host.state["friend"]["connected"]


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        (None, ""),
        ("  علي \n حسن ", "علي حسن"),
        ("\x1b[31m[b]<i>\u202e\x9b\x00", "[31m[b]<i>"),
        ("\ud800{0}%s", "{0}%s"),
        ("x" * 20, "x" * 20),
    ],
)
def test_a_name_is_plain_text(sent, kept):
    assert checked_name(sent) == kept


def test_a_long_name_and_odd_terms_are_refused():
    assert reason_of(checked_name, "x" * 21) is Reason.LONG_NAME
    assert read_terms(from_player({"rules": "traditional"}, Offer)) == MATCH
    for odd in (
        {"target": 22},
        {"target": 21.0},
        {"declarations": "no"},
        {"rules": []},
        {"name": 7},
        {"rules": "\ud800"},
    ):
        assert reason_of(from_player, {"rules": "traditional", **odd}, Offer) is Reason.MALFORMED
    assert reason_of(from_player, {"rules": "standard", "target": 21}, Offer) is Reason.MALFORMED


def test_an_invitation_is_read_as_people_paste_it():
    link = "http://192.168.1.5:8000/j/abcdefghjkmnpqrs"
    for typed in (link.upper(), f" <{link}>.\n", link[7:], f"\u200f{link}/", f"{link}?utm=x"):
        assert str(Invitation.read(typed)) == link
    assert Invitation.read("[::1]:80/j/" + link[-16:]).origin == "http://[::1]:80"
    for odd in (link[:-1], link.replace("8000", "99999"), "ftp" + link[4:], "a@" + link[7:]):
        assert reason_of(Invitation.read, odd) is Reason.MALFORMED


def test_the_leader_cannot_concede_before_the_other_player_could_declare(seated):
    first, second = seated(MATCH)
    assert first.ask(concede=1)["code"] == "illegal"
    assert second.ask(concede=1)["record"]


def test_a_deal_can_be_finished_only_when_no_card_can_change_its_score(seated):
    sides = seated()
    while not (asked := sides[0].ask(finish=sides[0].state["deal"])).get("record"):
        if sides[0].state["record"]:
            assert [side.ask(ready=side.state["deal"]) for side in sides]
            continue
        assert asked["code"] == "illegal"
        mover = next(side for side in sides if side.state["legal"])
        mover.ask(card=mover.state["legal"][0], index=len(mover.state["plays"]))
    (record,) = read_records(sides[1].state["record"])
    deal = record.deal.rewound(record.auto_from)
    assert record.deal.finished and takes_the_rest(deal.view(0)) is not None
    while not deal.finished:
        deal = deal.play(deal.legal[-1])
    assert deal.result == record.result
