import asyncio

from tests.game.test_table import table_with
from tests.screens.harness import playing
from tressette_tui.engine import Deal
from tressette_tui.screens.table.play import PlayScreen


async def test_two_apps_in_one_process_play_each_other_each_in_its_own_language():
    table = table_with(Deal.numbered(11))

    async def person(seat, language, prompt, foreign):
        async with playing(language=language) as player:
            player.app.open(PlayScreen(seat))
            await player.settle()
            while player.screen == "PlayScreen":
                assert prompt in player.text and foreign not in player.text
                await player.play(seat.view.legal[0])
            return player.text

    arabic, italian = await asyncio.gather(
        person(table.host, "ar", "دورك", "denari"),
        person(table.guest, "it", "Tocca a te", "ديناري"),
    )
    assert table.deal.finished
    assert "الجولة" in arabic and "smazzata" in italian
