from tests.positions import played
from tests.screens.harness import playing
from tests.screens.tours.pages import WON_MATCH
from tressette_tui.coach.review import review
from tressette_tui.engine import Record
from tressette_tui.screens.pages.blocks import Score, Table, Title
from tressette_tui.screens.pages.result import ResultPage
from tressette_tui.text.coach import takeaway


async def test_a_result_has_the_margin_and_a_takeaway_with_the_sums_behind_a_key():
    async with playing() as player:
        await player.play_out()
        deal = player.sitting.deal
        mine, theirs = deal.result.thirds
        assert f"You {'win' if mine > theirs else 'lose'} by {abs(mine - theirs)} " in player.text
        assert player.blocks(Score) == [Score(mine, theirs, ("You", "Amateur"))]
        assert not player.blocks(Table)
        await player.until(takeaway([*review(deal, 0)]))
        await player.press("d")
        assert f"Thirds in all {mine} {theirs}" in player.text
        assert "deal number 7" in player.text


async def test_winning_a_match_is_an_event_and_losing_one_is_not():
    async with playing() as player:
        for side, won in ((0, True), (1, False)):
            player.app.go(ResultPage, Record(played(3)), False, WON_MATCH, side)
            await player.settle()
            assert [title.grand for title in player.blocks(Title)] == [won]
            assert player.blocks(Score)[0].mine == WON_MATCH.points[side]
