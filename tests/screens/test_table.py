import asyncio
import threading
from itertools import combinations

import pytest

from tests.positions import played, position, reshuffled
from tests.screens.harness import playing
from tests.screens.walk import Walk
from tressette_tui.ai import heuristic
from tressette_tui.engine import STANDARD, TRADITIONAL, Card, Record
from tressette_tui.screens.draw.canvas import balanced, wrapped
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.things import Face
from tressette_tui.screens.pages.blocks import Score
from tressette_tui.screens.settings import PACES, Pace
from tressette_tui.text.catalogue import _
from tressette_tui.text.names import card_name
from tressette_tui.text.table import what_to_do

FOREVER = 600


def following():
    """The opponent has led coppe, and the player holds two."""
    deal = position(first="6c", second="3d Kd 5d Qc 4c 2s 7s Ab Jb 6b").play("6c")
    return Record(deal, seat=1)


def keys_shown(player):
    rows = player.app.screen.canvas.rows
    return [f.text for f in player.fields if rows[f.region.y][f.region.x][2] is Ink.GOLD]


def dimmed(player):
    return [face.card for face in player.things(Face) if face.dimmed]


async def test_a_whole_deal_is_played_by_keys():
    async with playing() as player:
        while not player.sitting.deal.finished:
            card = player.sitting.view.legal[-1]
            await player.pilot.press(player.key_of(card))
            await player.settle()
            assert card in player.sitting.deal.plays
        mine, theirs = player.sitting.deal.thirds
        assert player.screen == "DealOverPage"
        assert [score[:2] for score in player.blocks(Score)] == [(mine, theirs)]


@pytest.mark.parametrize(("size", "language"), [((80, 24), "en"), ((43, 36), "ar")])
async def test_a_whole_deal_is_played_by_mouse(size, language):
    async with playing(size=size, language=language, seat=1) as player:
        while not player.sitting.deal.finished:
            card = player.sitting.view.legal[-1]
            player.tap(player.place_of_card(card))
            await player.settle()
            assert card in player.sitting.deal.plays
        assert player.screen == "DealOverPage"


async def test_the_arrows_choose_among_playable_cards_and_enter_plays():
    async with playing(record=following()) as player:
        assert (player.app.screen.picture().lifted, keys_shown(player)) == ((), ["4 ↵", "5"])
        await player.press("right")
        assert (player.app.screen.picture().lifted, keys_shown(player)) == (("4c",), ["4", "5 ↵"])
        await player.press("right", "left", "enter")
        assert player.sitting.deal.plays[1] == "4c"


async def test_an_unplayable_card_is_dimmed_and_trying_it_says_why():
    async with playing(record=following()) as player:
        assert dimmed(player) == [card for card in player.sitting.view.hand if card.suit != "c"]
        await player.press("1")
        assert "Not the tre di denari: you hold coppe, so you must follow suit." in player.text
        assert player.sitting.deal.plays == ("6c",)


async def test_the_card_just_drawn_is_marked():
    async with playing() as player:
        await player.press("3")
        drawn = player.place_of_card(player.sitting.deal.drawn(0)[0])
        assert abs(player.place_of("new").x - drawn[0]) < 4


async def test_the_trick_just_ended_can_be_seen_after_the_computer_has_led_again():
    deal = position(first="4d 5d", second="Ad 6d")
    async with playing(record=Record(deal)) as player:
        await player.play("4d")
        assert len(player.sitting.deal.plays) == 3
        await player.press("t")
        assert "Before: Quattro di denari, Asso di denari" in player.text
        await player.resize(160, 45)
        small = [face for face in player.things(Face) if face.card in ("Ad", "4d")]
        assert [(face.card, face.dimmed) for face in small] == [("Ad", False), ("4d", True)]


async def test_the_card_is_painted_before_the_opponent_thinks(monkeypatch):
    async with playing() as player:
        seen, choose = [], heuristic.choose

        def spy(view):
            seen.append(player.text)
            return choose(view)

        monkeypatch.setattr(heuristic, "choose", spy)
        await player.press("1")
        assert "The opponent is thinking" in seen[0]


async def test_a_key_during_the_opponents_turn_is_never_queued(monkeypatch):
    release, choose = threading.Event(), heuristic.choose
    monkeypatch.setattr(heuristic, "choose", lambda view: release.wait() and choose(view))
    async with playing(seat=1, wait=False) as player:
        await player.pilot.press(*"1234567890", "enter")
        release.set()
        await player.settle()
        assert len(player.sitting.deal.plays) == 1


async def test_a_key_during_a_pause_only_skips_it(monkeypatch):
    monkeypatch.setitem(PACES, "slow", Pace(0, FOREVER, 0, 0, guard=0))
    async with playing(record=following(), speed="slow") as player:
        player.hit("4")
        await player.until("You take the trick: 1 third.")
        await player.pilot.press("1")
        await player.settle()
        assert "Your turn: lead any card." in player.text
        assert len(player.sitting.deal.plays) == 2


async def test_playing_keys_are_ignored_just_after_the_hand_changes(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("tressette_tui.screens.scene.monotonic", lambda: now[0])
    async with playing(speed="fast") as player:
        now[0] = 0.19
        player.hit("1")
        assert player.sitting.deal.plays == ()
        now[0] = 0.21
        player.hit("1")
        assert player.sitting.deal.plays == ("Ad",)


async def test_after_the_last_trick_digits_do_nothing_and_enter_deals_again():
    async with playing(record=Record(played(3, 36))) as player:
        await player.play_out()
        await player.press(*"1234567890")
        assert player.screen == "DealOverPage"
        await player.press("enter")
        assert player.screen == "PlayScreen"
        assert len(player.sitting.view.hand) == 10


async def test_the_first_lead_alternates_and_the_tally_is_shown():
    async with playing(size=(160, 45)) as player:
        await player.play_out()
        await player.press("enter")
        assert player.sitting.view.seat == 1
        assert "1 deal won" in player.text


@pytest.mark.parametrize("key", ["?", "m", "l"])
async def test_a_page_opened_with_a_card_on_the_table_returns_to_the_same_position(key):
    async with playing(record=following()) as player:
        await player.press("escape", "l", "escape")  # the offers
        before = player.text
        await player.press(key)
        assert player.screen != "PlayScreen"
        await player.press("escape")
        assert player.text == before


async def test_the_table_goes_on_under_the_help_and_its_trick_is_shown_afterwards(monkeypatch):
    monkeypatch.setitem(PACES, "slow", Pace(0.05, FOREVER, 0, 0, guard=0))
    async with playing(speed="slow") as player:
        player.hit("1")
        await player.press("?")
        await player.until(lambda: len(player.sitting.deal.plays) > 1)
        player.hit("escape")
        await player.until("takes the trick")


async def test_n_switches_every_card_name_at_once():
    async with playing() as player:
        await player.press("3")
        await player.press("n")
        italian = ("Asso", "Quattro", "denari", "coppe", "spade", "bastoni", " di ")
        assert not any(name in player.text for name in italian)
        assert all(name in player.text for name in ("اثنتان", "كوبي"))
        assert "Your turn" in player.text


async def test_two_arabic_names_side_by_side_stay_on_their_own_cards():
    deal = position(first="3d 2d Ad Kd Qd Jd 7d 6d Qb 4b")
    async with playing(record=Record(deal), names="arabic") as player:
        for card, name in (("Qb", "ﻮﻟﺎﻓﺎﻛ"), ("4b", "ﺔﻌﺑﺭﺃ")):
            region = player.button(card_name(Card(card))).region
            assert any(
                name in player.line(y).crop(*region.column_span).text for y in region.line_range
            )


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("؟", "HelpPage"),
        ("ة", "MenuPage"),
        ("و", "MenuPage"),
        ("M", "MenuPage"),
        ("م", "LearnPage"),
    ],
)
async def test_shortcuts_work_with_the_arabic_layouts_and_caps_lock(key, expected):
    async with playing() as player:
        await player.press(key)
        assert player.screen == expected


@pytest.mark.parametrize(("digit", "card"), [("١", "Ad"), ("٠", "4b"), ("۲", "5d")])
async def test_arabic_digits_play_cards(digit, card):
    async with playing() as player:
        await player.pilot.press(digit)
        assert player.sitting.deal.plays[0] == card


async def test_a_small_window_asks_to_be_enlarged_and_loses_nothing():
    async with playing() as player:
        await player.press("3")
        before, plays = player.text, player.sitting.deal.plays
        for size in [(79, 35), (42, 50), (120, 19), (1, 1)]:
            await player.resize(*size)
            await player.press(*"1234567890", "enter")
            assert size == (1, 1) or "Please enlarge the window" in player.text
        await player.resize(80, 24)
        await player.until("Your turn")
        assert (player.text, player.sitting.deal.plays) == (before, plays)


async def test_undo_takes_back_the_card_and_what_followed():
    async with playing() as player:
        assert not player.button("Undo").ready
        await player.press("3", "u")
        assert player.sitting.deal.plays == ()
        assert player.sitting.assisted
        assert "Monte 20" in player.text


@pytest.mark.parametrize("rules", [STANDARD, TRADITIONAL])
async def test_reshuffling_the_hidden_cards_changes_nothing_on_screen(rules):
    deal = played(11, 9, rules)
    other = reshuffled(deal, deal.turn)
    assert other.deck != deal.deck
    screens = []
    for twin in (deal, other):
        async with playing(record=Record(twin, deal.turn)) as player:
            await player.press("t")
            screens.append(player.app.screen.canvas.rows)
    assert screens[0] == screens[1]


async def test_the_tracker_tells_held_from_played_and_still_out():
    async with playing(record=following()) as player:
        await player.press("t")
        assert "coppe 3 2 A K Q J 7 · 5 4" in player.text
        assert all(part in player.text for part in ("still out yours denari", "Monte 20", "You 0"))
        x, y = min(
            (f.region.offset for f in player.fields if f.text == "coppe"), key=lambda at: at.y
        )
        row = player.app.screen.canvas.rows[y]
        assert [cell[0] for cell in row[x : x + 27] if cell[2] is Ink.PAPER] == ["Q", "4"]


@pytest.mark.parametrize("turns", range(4))
async def test_an_undo_on_the_heels_of_a_skipped_pause_stops_the_opponent(turns, monkeypatch):
    monkeypatch.setitem(PACES, "slow", Pace(FOREVER, FOREVER, 0, 0, guard=0))
    async with playing(record=following(), speed="slow") as player:
        await player.pilot.press("5")
        player.hit("x")
        for _turn in range(turns):
            await asyncio.sleep(0)
        await player.press("u")
        assert player.sitting.deal.plays == ("6c",)


def test_an_arabic_name_is_not_wrapped_in_the_middle():
    assert wrapped("Meglio: كافالو باستوني.", 16) == ("Meglio:", "كافالو باستوني.")


def test_centred_lines_are_of_even_length_and_no_word_is_cut_for_it():
    assert balanced("They beat every other card.", 24) == ("They beat every", "other card.")
    assert balanced("Quattordicesima presa", 18) == ("Quattordicesima", "presa")


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_a_hidden_count_shows_nowhere_until_the_deal_ends(size):
    deal = played(11, 38)
    async with playing(record=Record(deal, deal.turn), size=size, **{"hide-count": "on"}) as player:
        await player.press("t")
        assert player.text.count(" ? ") >= 2
        assert not {str(thirds) for thirds in deal.thirds} & {field.text for field in player.fields}
        assert not any(cell[0] == "━" for row in player.app.screen.canvas.rows for cell in row)


@pytest.mark.parametrize("language", ["en", "it", "ar"])
@pytest.mark.parametrize("size", [(80, 20), (80, 24), (43, 36), (100, 37), (160, 45), (250, 70)])
async def test_every_window_tells_the_turn_the_cards_the_score_and_the_monte(size, language):
    async with playing(size=size, language=language) as player:
        walk = Walk(player)
        for rules, plays in [(STANDARD, 9), (TRADITIONAL, 17), (TRADITIONAL, 25)]:
            deal = played(11, plays, rules)
            player.sitting.play_on(Record(deal, deal.turn))
            view, places = deal.view(deal.turn), set()
            for key in "tt":
                await walk.press(key)
                texts = [field.text for field in player.fields]
                keys = [badge[0] for badge in keys_shown(player)]
                assert keys == [player.key_of(card) for card in view.legal]
                assert {*map(str, view.thirds), _("Names")} <= {*texts}
                assert _("Monte {count}", count=view.monte_count) in texts
                assert what_to_do(view) in player.text
                faces = player.things(Face)
                shown = () if player.app.screen.tracker else view.shown(1 - view.seat)
                assert {*view.hand, view.led, *shown} <= {f.card for f in faces}
                regions = [thing.region for thing in (*faces, *player.fields)]
                assert not any(a.overlaps(b) for a, b in combinations(regions, 2))
                places.add(tuple(map(player.place_of_card, view.hand)))
            assert len(places) == 1


@pytest.mark.parametrize("size", [(80, 20), (43, 36)])
async def test_words_that_do_not_fit_are_paged_and_none_is_lost(size, monkeypatch):
    words = [f"word{number}" for number in range(150)]
    monkeypatch.setattr("tressette_tui.text.table.what_to_do", lambda view: " ".join(words))
    async with playing(size=size) as player:
        read = []
        while words[-1] not in read:
            read += [word for word in player.text.split() if word in words]
            await player.press("w")
        assert read == words
