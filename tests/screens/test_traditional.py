import pytest

from tests.positions import position
from tests.screens.harness import playing
from tressette_tui.engine import STANDARD, TRADITIONAL, Card, Deal, Match, Record, Result
from tressette_tui.screens.settings import PACES, Pace
from tressette_tui.text import results

DEALT = position(
    "4d 5d 7b 6b 5b 4b Kc Qc Jc 7c", "3s 2s As Kd 6d 7s 6s 5s 4s 6c", "Qs Jd", TRADITIONAL
)


async def test_declarations_and_draws_are_announced_and_stay_until_skipped(monkeypatch):
    monkeypatch.setitem(PACES, "slow", Pace(0, 0, 600, 600, guard=0))
    async with playing(record=Record(DEALT), speed="slow") as player:
        assert player.face_up == []
        player.hit("2")
        await player.until("The opponent declares a napoletana in spade (3 points).")
        assert player.face_up == ["3s", "2s", "As"]
        await player.pilot.press("x")
        await player.until("The opponent drew the cavallo di spade. You drew the fante di denari.")


async def test_known_cards_stay_face_up_unless_the_setting_is_off():
    async with playing(record=Record(DEALT)) as player:
        await player.play(Card("4d"))
        known = len(player.sitting.view.shown(1))
        assert len(player.face_up) == known >= 3
        await player.press("m")
        await player.open("Rules")
        await player.open("Settings")
        await player.open("Shown cards stay up")
        await player.press("escape", "escape")
        await player.play(player.sitting.view.legal[0])
        assert len(player.face_up) <= 1 < len(player.sitting.view.shown(1))
        assert "The opponent drew" in player.text


async def test_a_whole_match_is_played_with_a_score_sheet_between_deals():
    async with playing(rules=TRADITIONAL) as player:
        while True:
            assert "/21" in player.text
            await player.play_out()
            await player.press("d")
            assert "Thirds dropped" in player.text
            assert "Declarations" in player.text
            await player.press("escape")
            if player.sitting.match.winner is not None:
                break
            await player.press("enter")
        assert "match" in player.text
        await player.press("enter")
        assert player.sitting.match.points == (0, 0)


@pytest.mark.parametrize(
    ("result", "seat", "expected"),
    [
        (Result(STANDARD, (35, 0)), 0, "You win the deal, 35 to 0!"),
        (Result(STANDARD, (18, 17)), 1, "The opponent wins the deal, 18 to 17."),
        (Result(TRADITIONAL, (33, 2)), 0, "You win the deal, 11 to 0!"),
        (Result(TRADITIONAL, (21, 14), (0, 3)), 0, "The deal is level, 7 to 7."),
    ],
)
def test_the_right_result_is_shown(result, seat, expected):
    assert results.headline(result, seat) == expected


@pytest.mark.parametrize(
    ("declared", "expected"),
    [
        ((15, 18), "The match is level at 22: another deal decides."),
        ((15, 19), "The opponent wins the match, 23 to 22."),
        ((0, 0), "Match to 21: you 7, opponent 4."),
    ],
)
def test_the_right_state_of_the_match_is_shown(declared, expected):
    match = Match(21, (Result(TRADITIONAL, (21, 14), declared),))
    assert results.match_headline(match, 0) == expected


async def test_the_help_describes_the_rules_in_force():
    async with playing(rules=TRADITIONAL, size=(80, 80)) as player:
        await player.press("?")
        assert "napoletana" in player.text
        assert "18 thirds win the deal" not in player.text
    async with playing(size=(80, 80)) as player:
        await player.press("?")
        assert "napoletana" not in player.text
        assert "18 thirds win the deal" in player.text


@pytest.mark.parametrize("seat", [0, 1])
async def test_without_pauses_declarations_are_still_told_with_their_cards(seat):
    deal = (
        DEALT
        if seat == 0
        else Deal(DEALT.deck[10:20] + DEALT.deck[:10] + DEALT.deck[20:], TRADITIONAL)
    )
    async with playing(record=Record(deal, seat), **{"known-cards": "off"}) as player:
        if seat == 0:
            await player.play(Card("4d"))
        assert "The opponent declares a napoletana in spade (3 points)." in player.text
        assert len({"3s", "2s", "As"} & set(player.face_up)) >= 2
        await player.play(player.sitting.view.legal[0])
        assert "declares" not in player.text


async def test_at_the_end_of_a_deal_the_table_counts_its_declarations_once():
    async with playing(2896, rules=TRADITIONAL, opponent="beginner") as player:
        await player.play_out()
        match, table = player.sitting.match, player.app.screen_stack[0]
        assert any(match.results[0].declared)
        theirs, mine = (score.note for score in table.picture().scores)
        assert (mine, theirs) == tuple(f"match {points}/21" for points in match.points)
