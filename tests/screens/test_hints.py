"""The hint, its detail, and what the table mentions in passing."""

import pytest

from tests.screens.harness import playing
from tests.sittings import OpenSitting, play
from tressette_tui.coach.hint import hint
from tressette_tui.coach.review import grade
from tressette_tui.engine import STANDARD, TRADITIONAL
from tressette_tui.game import StartOptions
from tressette_tui.screens.draw.things import Face
from tressette_tui.storage import Store
from tressette_tui.text import coach
from tressette_tui.text.names import card_name

LANGUAGES = ("English", "Italiano", "العربية")


def marked(player):
    return [face.card for face in player.things(Face) if face.marked]


def words_above_the_hand(player):
    """With the rank on each card that lies there."""
    top = player.button(card_name(player.sitting.view.hand[0])).region.y
    ranks = sum(bool(face.card) and face.region.y < top for face in player.things(Face))
    return ranks + sum(len(field.text.split()) for field in player.fields if field.region.y < top)


async def test_a_hint_is_one_line_marks_its_card_and_closes_with_esc():
    async with playing(language="en") as player:
        advice = hint(player.sitting.view)
        await player.press("h")
        assert coach.hint_line(advice) in player.text
        assert marked(player) == [advice.card]
        assert words_above_the_hand(player) <= 45
        await player.press("escape")
        assert "Your turn" in player.text
        assert (marked(player), player.app.screen.picture().lifted) == ([], ())
        await player.press("h", "enter")
        assert player.sitting.deal.plays[0] == advice.card


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "it", "ar"])
@pytest.mark.parametrize("rules", [STANDARD, TRADITIONAL])
@pytest.mark.parametrize("seed", [7, 1])
async def test_with_a_hint_open_at_most_45_words_stand_above_the_hand(seed, rules, language):
    async with playing(seed=seed, rules=rules, language=language) as player:
        while not player.sitting.deal.finished:
            await player.press("h")
            assert marked(player)
            assert words_above_the_hand(player) <= 45, player.text
            await player.press("enter")


@pytest.mark.parametrize("size", [(80, 24), (43, 44)])
async def test_in_the_detail_a_tap_or_a_key_asks_about_a_card_without_playing_it(size):
    async with playing(size=size) as player:
        view = player.sitting.view
        first, second, *_rest = (card for card in view.legal if card != hint(view).card)
        await player.press("h")
        await player.click("why?")
        assert coach.hint_detail(hint(view))[0] in player.text
        for _twice in range(2):
            player.tap(player.place_of_card(first))
            await player.settle()
        assert coach.what_about(grade(view, first))[0] in player.text
        await player.play(second)
        assert coach.what_about(grade(view, second))[0] in player.text
        assert player.sitting.deal.plays == ()
        await player.click("Play it")
        assert player.sitting.deal.plays[0] == second


@pytest.mark.parametrize("key", ["h", "u"])
async def test_the_player_is_told_once_when_help_stops_a_deal_counting(key):
    async with playing() as player:
        await player.press("enter")
        assert "count" not in player.text
        await player.press(key)
        assert "won't count" in player.text
        await player.press("enter", "enter", key)
        assert ("won't count" in player.text, "Not counted" in player.text) == (False, True)


@pytest.mark.parametrize(("key", "turn"), [("i", "Tocca a te"), ("a", "دورك"), ("1", "Your turn")])
async def test_the_first_start_offers_each_language_in_its_own_script_beside_the_cards(key, turn):
    async with playing() as player:
        assert all(name in player.text for name in LANGUAGES)
        await player.press(key)
        assert turn in player.text
        assert bool(player.sitting.deal.plays) == (key == "1")


async def test_offers_come_one_to_a_deal_go_when_ignored_and_never_come_back(tmp_path):
    offers = []
    for seed in range(3):
        async with playing(seed=seed, store=Store.open(tmp_path)) as player:
            offers.append(
                [word for word in ("Italiano", "New to the game?") if word in player.text]
            )
            await player.press("enter", "enter")
            assert "Trick 3 of 20" in player.text
    assert offers == [["Italiano"], ["New to the game?"], []]


async def test_someone_who_has_played_is_not_asked_whether_they_are_new():
    store = Store.in_memory()
    for number in range(3):
        sitting = OpenSitting(store, StartOptions(number=number))
        play(sitting, 40)
    async with playing(store=store, language="en") as player:
        assert "Trick 1 of 20" in player.text
        assert "New to the game?" not in player.text
