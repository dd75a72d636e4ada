"""One gesture does one thing. Presses carry their own times, so nothing here races a clock."""

import asyncio
from itertools import count

import pytest

from tests.positions import played, position
from tests.screens.harness import playing
from tressette_tui.engine import STANDARD, Card, Record
from tressette_tui.screens.draw.things import Button
from tressette_tui.screens.gestures import REPEAT_GAP
from tressette_tui.screens.settings import PACES, Pace

FOREVER = 600


@pytest.fixture(autouse=True)
def no_pauses_but_not_instant(monkeypatch):
    """The worst case: only the filter of gestures stands between one press and the next card."""
    monkeypatch.setitem(PACES, "normal", Pace(0, 0, 0, 0, guard=0))


def cards_played(player):
    view = player.sitting.view
    return len(view.tricks) + (view.led is not None and view.leader == view.seat)


async def after_any_doubt(player):
    await asyncio.sleep(1.5 * REPEAT_GAP)
    await player.settle()


async def hold(player, key, delay, gap, repeats=30):
    await player.app.press(key, 0)
    await player.settle()
    for repeat in range(repeats):
        await player.app.press(key, delay + repeat * gap)
    await after_any_doubt(player)


@pytest.mark.parametrize(("delay", "gap"), [(0.03, 0.03), (0.25, 0.033), (0.5, 0.09), (0.66, 0.04)])
async def test_a_held_key_plays_one_card(delay, gap):
    async with playing(speed="normal") as player:
        await hold(player, "enter", delay, gap)
        assert cards_played(player) == 1


async def test_enter_held_on_the_result_deals_again_and_plays_nothing():
    async with playing(record=Record(played(3)), speed="normal") as player:
        await hold(player, "enter", 0.5, 0.03)
        assert (player.screen, cards_played(player)) == ("PlayScreen", 0)


@pytest.mark.parametrize(("gap", "cards"), [(0.3, 1), (0.5, 2), (1, 2)])
async def test_a_second_press_counts_once_it_is_too_late_for_a_double_tap(gap, cards):
    async with playing(speed="normal") as player:
        await hold(player, "enter", gap, 0, repeats=1)
        assert cards_played(player) == cards


async def test_another_key_counts_at_once_and_so_does_the_same_command_again():
    async with playing(speed="normal") as player:
        seconds = count(step=0.2)
        for key, cards in [("enter", 1), ("space", 2), ("u", 1), ("u", 0)]:
            await player.app.press(key, next(seconds))
            await player.settle()
            assert cards_played(player) == cards


async def test_at_instant_speed_every_key_counts():
    async with playing() as player:
        for press in range(5):
            await player.app.press("enter", press * 0.01)
            await player.settle()
        assert cards_played(player) == 5


@pytest.mark.parametrize("speed", ["normal", "instant"])
async def test_a_double_tap_on_a_card_leaves_the_card_that_slides_into_its_place(speed):
    async with playing(record=Record(played(7, 8), played(7, 8).turn), speed=speed) as player:
        place = player.place_of_card(player.sitting.view.legal[0])
        for time in (0, 0.3):
            player.tap(place, time)
            await player.settle()
        assert cards_played(player) == 5
        assert "must follow" not in player.text


async def in_the_pause(player, card):
    player.hit(player.key_of(card))
    await player.until(lambda: player.sitting.view.legal)
    await player.until("the trick: ")


# The player leads the 3d and wins, or the 4b and loses. Either way the card drawn is the first.
PAUSING = Record(
    position("3d Kd Qd 3c 2c Ac 3s 2s As 4b", "4d 5d 3b 2b Ab Kb Qb Jb 7b 6b", "2d Ad")
)


async def test_a_tap_in_the_pause_before_the_players_lead_plays_that_card(monkeypatch):
    monkeypatch.setitem(PACES, "normal", Pace(0, FOREVER, 0, 0, guard=0))
    async with playing(record=PAUSING, speed="normal") as player:
        await in_the_pause(player, "3d")
        player.tap(player.place_of_card(Card("Kd")))
        assert player.sitting.deal.plays[2] == "Kd"


async def test_a_tap_in_another_pause_only_ends_it_and_every_card_keeps_its_place(monkeypatch):
    monkeypatch.setitem(PACES, "normal", Pace(0, FOREVER, 0, 0, guard=0))
    async with playing(record=PAUSING, speed="normal") as player:
        await in_the_pause(player, "4b")
        places = {card: player.place_of_card(card) for card in PAUSING.deal.hand(0)[:-1]}
        for time in (0, 0.3):
            player.tap(places["Kd"], time)
            await player.settle()
        assert cards_played(player) == 1
        assert places == {card: player.place_of_card(card) for card in places}


async def test_no_card_moves_once_the_monte_is_empty_and_no_button_ever():
    deal = played(7, 20)
    async with playing(record=Record(deal, deal.turn)) as player:
        buttons, finish = {b.name: b.region for b in player.things(Button)}, set()
        while not player.sitting.deal.finished:
            for button in player.things(Button):
                assert buttons.setdefault(button.name, button.region) == button.region
                finish |= {button.region} if button.name == "Finish" else set()
            await player.play(player.sitting.view.legal[0])
        assert finish
        assert not any(region.overlaps(buttons["Undo"]) for region in finish)


@pytest.mark.parametrize(("gap", "cards"), [(0.3, 2), (0.9, 1)])
async def test_a_double_tap_on_undo_takes_back_one_card(gap, cards):
    async with playing(speed="normal") as player:
        await player.press("enter", "enter", "enter")
        place = player.place_of("Undo")
        for time in (0, gap):
            player.tap(place, time)
            await player.settle()
        assert cards_played(player) == cards


@pytest.mark.parametrize(("keys", "label"), [("?", "Back"), ("", "Next deal")])
async def test_a_double_tap_on_a_pages_button_presses_nothing_on_the_table(keys, label):
    options = {"record": Record(played(3))} if label == "Next deal" else {}
    async with playing(size=(43, 42), **options) as player:
        await player.press(*keys)
        region = player.button(label).region
        for x in range(region.x, region.right, 3):
            place = (x, region.y)
            player.app.tap(player.button(label) if x == region.x else None, *place, 10 * x)
            await player.settle()
            player.tap(place, 10 * x + 0.2)
            await player.settle()
            assert (player.screen, player.sitting.assisted) == ("PlayScreen", False)


async def test_a_double_tap_on_next_error_keeps_the_answer_hidden():
    async with playing(records=[Record(played(3), 1)], size=(43, 42)) as player:
        await player.press("r", "t", "s")
        place = player.place_of("Next")
        for time in (0, 0.2):
            player.tap(place, time)
            await player.settle()
        assert player.app.screen.view_to_play()


async def test_an_offer_takes_only_the_taps_on_its_own_line():
    async with playing(size=(43, 42), language="it") as player:
        assert "regole tradizionali" in player.text
        prompt = next(field for field in player.fields if field.text.startswith("Tocca a te"))
        player.tap(prompt.region.offset)
        assert player.sitting.terms.rules == STANDARD


@pytest.mark.parametrize("size", [(43, 42), (43, 60), (80, 40)])
async def test_a_row_of_the_menu_stays_where_it_was_tapped(size):
    async with playing(size=size) as player:
        await player.press("m")
        place = player.place_of("Rules")
        for rules in ("traditional", "standard"):
            player.tap(place)
            assert (player.place_of("Rules"), player.sitting.terms.rules.name) == (place, rules)


async def test_the_back_arrow_of_a_menu_row_goes_back():
    async with playing() as player:
        await player.press("m")
        row = player.place_of("Opponent").y
        place = next(f.region.offset for f in player.fields if f.text == "‹" and f.region.y == row)
        await player.pilot.click(offset=place)
        assert player.sitting.terms.opponent == "beginner"
