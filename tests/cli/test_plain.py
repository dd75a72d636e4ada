"""`tressette --plain`, through its standard input and output."""

import io
import re
import subprocess
import sys

import pytest

from tests.positions import played, reshuffled
from tests.pty_driver import TRESSETTE
from tests.sittings import window
from tressette_tui.cli import main
from tressette_tui.engine import Record
from tressette_tui.storage import Store

# Each place in turn: one of them can always be played, and none is a command on the result.
WHOLE_DEAL = "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n" * 20


@pytest.fixture
def plain(monkeypatch, capsys):
    def run(typed, *flags):
        data = typed if isinstance(typed, bytes) else typed.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        assert main(["--plain", *flags]) == 0
        return capsys.readouterr().out

    return run


def newest():
    return Store.snapshot().deals(0, 1)[0]


@pytest.mark.parametrize("rules", ["standard", "traditional"])
@pytest.mark.parametrize(
    ("language", "word"), [("en", "deal"), ("it", "smazzata"), ("ar", "الجولة")]
)
def test_a_whole_deal_is_played_to_its_result(language, word, rules, plain):
    out = plain("?\nt\n" + WHOLE_DEAL, "--lang", language, "--rules", rules, "--seed", "7")
    deal = newest().deal
    scores = deal.result.points if rules == "traditional" else deal.thirds
    assert deal.finished
    assert re.search(f"{word}\\D+{max(scores)}\\D+{min(scores)}", out)
    assert all(char.isprintable() for char in out.replace("\n", ""))
    assert language != "ar" or set(re.findall("[A-Za-z]{2,}", out)) <= {"Enter"}


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        *[("3", "4d"), ("0", "4b"), ("10", "4b"), ("٣", "4d"), ("4d", "4d"), (" AD \r", "Ad")],
        *[("\ufeff3", "4d"), ("asso di denari", "Ad"), ("آص ديناري", "Ad")],
    ],
)
def test_a_card_is_played_by_its_place_its_code_or_its_name(typed, card, plain):
    plain(typed + "\n", "--seed", "7")
    assert newest().deal.plays[0] == card


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (b"11", "no card with that number"),
        (b"3d", "not in your hand"),
        (b"u", "no card to take back"),
        *((junk, "That is not a card") for junk in (b"", b"\xff\xfe", b"\x1b[2J", b"x" * 10**6)),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_anything_else_gets_a_reason_and_the_question_again(typed, reason, plain):
    out = plain(typed + b"\n", "--seed", "7")
    assert (out.count(reason), out.count("Your turn"), newest().plays) == (1, 2, "")
    assert "\x1b" not in out


def test_a_card_that_does_not_follow_suit_is_refused(plain):
    assert "you must follow suit" in plain("3\n1\n", "--seed", "7")


def test_a_hint_names_a_card_and_undo_takes_one_back(plain):
    assert "Hint: " in plain("h\n3\nu\n", "--seed", "7")
    assert (newest().plays, newest().assisted) == ("", True)


def test_a_hint_is_one_line_its_detail_comes_on_w_and_the_cost_is_told_once(plain):
    asked, hinted, explained = (
        set(plain(keys, "--seed", "7", "--new").splitlines()) for keys in ("", "h\n", "h\nw\n")
    )
    (line,) = (line for line in hinted - asked if "count" not in line)
    assert line.startswith("Hint: ") and line in explained
    assert {line for line in explained - hinted if "count" not in line}
    assert plain("h\nh\n1\nu\n", "--seed", "8").count("this deal won't count") == 1
    assert "This deal won't count." in plain("")


def test_a_deal_is_resumed_and_left_only_after_a_question(plain):
    first = plain("3\nq\n1\n", "--seed", "7")
    again = plain("d\nno\n")
    assert "where you left" in again and "Leave this deal?" in again
    assert again.splitlines()[-3:] == first.splitlines()[-3:]
    plain("d\ny\n")
    assert newest().number != 7


def test_enter_on_the_result_deals_again(plain):
    assert plain(WHOLE_DEAL + "\n", "--seed", "7").count("Trick 1 of 20") == 2


def test_hidden_cards_change_nothing_that_is_written(plain):
    deal, outputs = played(11, 9), []
    for twin in (deal, reshuffled(deal, deal.turn)):
        with window() as sitting:
            sitting.play_on(Record(twin, deal.turn))
        outputs.append(plain("t\nh\n"))
    assert outputs[0] == outputs[1]


def test_it_needs_no_terminal_and_loads_no_textual():
    program = [sys.executable, "-X", "importtime", *TRESSETTE[1:], "--plain"]
    done = subprocess.run(program, input=b"", capture_output=True)
    assert (done.returncode, b"Your turn" in done.stdout) == (0, True)
    assert b"textual" not in done.stderr


def test_a_deal_is_conceded_after_a_question(plain):
    out = plain("3\nc\nno\nc\ny\n", "--seed", "7")
    assert (out.count("all that is left: 34 thirds"), out.count("35 to 0")) == (2, 1)


def test_a_decided_deal_is_finished_with_one_key(plain):
    out = plain(WHOLE_DEAL.replace("\n", "\nf\n"), "--seed", "7")
    assert "Type f to finish" in out and "played the rest for you" in out
