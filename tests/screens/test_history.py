from tests.screens.harness import playing


async def test_a_deal_in_which_no_card_was_played_is_not_in_the_history():
    async with playing() as player:
        for keys, listed in [("m", False), ("3m", True)]:
            await player.press(*keys)
            await player.open("History")
            assert ("Unfinished" in player.text) == listed
            await player.press("escape", "escape")
