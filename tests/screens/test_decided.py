"""A deal that ends before its last card, from the table to the history and the review."""

import json
from contextlib import redirect_stdout
from io import StringIO

import pytest

from tests.screens.harness import playing
from tests.sittings import play
from tressette_tui.cli import main
from tressette_tui.engine import STANDARD, TRADITIONAL, read_records, write_record
from tressette_tui.game.actions import Finish

both_rules = pytest.mark.parametrize(
    "rules", [STANDARD, pytest.param(TRADITIONAL, marks=pytest.mark.slow)]
)


async def play_until(player, wanted):
    """For both seats, through as many deals as it takes, and then up to the player's turn."""
    sitting = player.sitting
    while not (sitting.seat.state.my_turn and wanted(sitting.seat.state)):
        if sitting.seat.state.record:
            sitting.next_deal()
        play(sitting, 1)
    player.app.screen.redraw()
    await player.settle()
    return sitting.seat.state


def decided_early(state):
    return state.decided is not None and state.takes_rest is None and Finish() in state.actions


def stored(player, deck):
    return next(deal for deal in player.sitting.store.deals(0, 99) if deal.deal.deck == deck)


def reread(record):
    (again,) = read_records(write_record(record))
    return again


@pytest.fixture
def graded(tmp_path):
    """The places in a record's plays that `tressette review` grades."""

    def places(record):
        (tmp_path / "deal").write_text(write_record(record), encoding="utf-8")
        with redirect_stdout(StringIO()) as out:
            assert main(["review", "--json", str(tmp_path / "deal")]) == 0
        return [entry["index"] for entry in json.loads(out.getvalue())["plays"]]

    return places


def own_cards(record, state):
    """The places of the cards that the person had chosen by then."""
    played = range(len(state.view.plays))
    return [index for index in played if record.deal.rewound(index).turn == state.view.seat]


@both_rules
async def test_a_decided_deal_says_so_and_one_key_finishes_it(rules, graded):
    async with playing(rules=rules) as player:
        assert "Finish" not in player.text
        state = await play_until(player, decided_early)
        won, plays = state.decided == state.view.seat, state.view.plays
        assert ("You have won" if won else "is lost already") in player.text
        assert "f Finish" in player.text
        deck = player.sitting.deal.deck
        await player.press("f")
        assert player.screen == "DealOverPage"
        assert f"played the rest for you, from trick {len(plays) // 2 + 1}." in player.text
        assert ("You lose" not in player.text) == won
        record = reread(stored(player, deck).record)
        assert (record.auto_from, record.deal.plays[: len(plays)]) == (len(plays), plays)
        assert record.deal.finished
        assert graded(record) == own_cards(record, state)


async def test_a_player_who_has_won_is_told_so_whoever_takes_the_rest():
    async with playing(seed=101) as player:
        await player.press(*"92423421155554541")
        state = player.sitting.seat.state
        assert (state.view.thirds[0], state.takes_rest) == (18, 1)
        assert "You have won" in player.text


async def test_the_offer_does_not_stand_in_the_way_of_playing_on():
    async with playing() as player:
        state = await play_until(player, decided_early)
        await player.press("enter")
        assert player.sitting.deal.plays[len(state.view.plays)] == state.view.legal[0]
        assert player.sitting.record.auto_from is None


async def test_a_hidden_count_is_not_told_by_the_offer_but_taking_all_the_rest_is():
    async with playing(**{"hide-count": "on"}) as player:
        await play_until(player, decided_early)
        await player.press("f")
        assert (player.screen, "inish" in player.text) == ("PlayScreen", False)
        await play_until(
            player, lambda state: state.takes_rest is not None and Finish() in state.actions
        )
        assert "You can take no more tricks." in player.text
        await player.click("Finish")
        assert player.screen == "DealOverPage"


@both_rules
@pytest.mark.parametrize("cards", [2, pytest.param(12, marks=pytest.mark.slow)])
async def test_conceding_gives_the_opponent_the_rest(rules, cards, graded):
    async with playing(rules=rules) as player:
        state = await play_until(player, lambda state: len(state.view.plays) >= cards)
        mine = state.view.thirds[0]
        await player.press("m")
        await player.open("Concede")
        await player.press("y")
        await player.until(lambda: player.screen == "DealOverPage")
        await player.settle()
        assert "You conceded the rest." in player.text
        deal = stored(player, player.sitting.deal.deck)
        assert (deal.finished, deal.outcome) == (True, -1)
        record = reread(deal.record)
        assert (record.conceded, record.deal.plays) == (0, state.view.plays)
        assert record.result.thirds == (mine, 35 - mine)
        assert graded(record) == own_cards(record, state)
        for key, screen in (("r", "ReviewPage"), ("s", "Viewer")):
            await player.press(key)
            assert player.screen == screen
            await player.press("end", "escape")


@pytest.mark.slow
@both_rules
async def test_a_deal_that_is_left_when_decided_counts(rules, graded):
    async with playing(rules=rules) as player:
        state = await play_until(player, decided_early)
        won, deck = state.decided == state.view.seat, player.sitting.deal.deck
        await player.press("m", "enter")
        assert f"will count as {'won' if won else 'lost'}" in player.text
        await player.press("y")
        assert (player.screen, player.sitting.deal.deck != deck) == ("PlayScreen", True)
        deal = stored(player, deck)
        assert (deal.finished, reread(deal.record).auto_from) == (True, len(state.view.plays))
        assert graded(deal.record) == own_cards(deal.record, state)
        if rules.whole_points:
            match = player.sitting.store.match(deal.match_id)
            assert (match.match.winner == match.player) == won
        else:
            assert deal.outcome == (1 if won else -1)
