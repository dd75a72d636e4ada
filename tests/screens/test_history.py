from tests.screens.harness import playing
from tests.sittings import OpenSitting, play
from tressette_tui.engine import TRADITIONAL
from tressette_tui.game import StartOptions
from tressette_tui.screens import places
from tressette_tui.screens.pages.blocks import Plot, Table
from tressette_tui.storage import Store


async def deals_listed(player):
    player.app.go(places.history)
    await player.settle()
    return [[cell.text for cell in row.tinted] for row in player.blocks(Table)[-1].rows]


async def test_a_deal_in_which_no_card_was_played_is_not_in_the_history():
    async with playing() as player:
        for keys, listed in [("m", False), ("3m", True)]:
            await player.press(*keys)
            await player.open("History")
            assert ("Unfinished" in player.text) == listed
            await player.press("escape", "escape")


async def test_a_hidden_count_stays_hidden_in_the_history():
    async with playing() as player:
        await player.press("3")
        assert (await deals_listed(player))[0][2:4] == ["Unfinished", "0–1"]
        player.app.settings.choose("hide-count", "on")
        assert (await deals_listed(player))[0][2:4] == ["Unfinished", ""]


async def test_each_deal_of_a_match_shows_the_score_that_it_left():
    async with playing(rules=TRADITIONAL) as player:
        scores = []
        for _ in range(2):
            await player.play_out()
            scores.insert(0, "{}–{}".format(*player.sitting.match.points))
            await player.press("enter")
        assert [row[4] for row in await deals_listed(player)] == scores


async def test_a_bar_rises_for_a_deal_won_on_points_whatever_its_thirds():
    store = Store.in_memory()
    for number in (1, 2, 3, 4, 5, 6, 60, 87):  # declarations turn the last two
        play(OpenSitting(store, StartOptions("beginner", "traditional", number=number)))
    counted = [d for d in reversed(store.history()) if d.outcome and not d.assisted]
    assert any((d.result.thirds[d.seat] >= 18) != (d.outcome == 1) for d in counted)
    async with playing(store=store) as player:
        await deals_listed(player)
        (plot,) = player.blocks(Plot)
        assert [share > 0.5 for share in plot.shares] == [d.outcome == 1 for d in counted]
