from textual.events import Key

from tests.positions import played
from tests.screens.harness import playing
from tests.sittings import OpenSitting, play
from tests.storage.test_faults import full_disk, posix
from tressette_tui.engine import TRADITIONAL, Record, read_records, write_record
from tressette_tui.game import StartOptions, Terms
from tressette_tui.screens.settings import Settings
from tressette_tui.storage import Store


async def test_choices_in_the_menu_apply_at_once_and_are_remembered():
    async with playing(store=Store.open()) as player:
        await player.press("m")
        await player.open("Opponent")
        await player.open("Rules")
        await player.open("Points to win")
        await player.open("Language")
        assert "Nuova partita" in player.text
        await player.press("escape")
        assert player.sitting.terms == Terms(TRADITIONAL, 31, "expert")
    store = Store.open()
    assert Settings(store, {}).language == "it"
    assert OpenSitting(store).next_terms == Terms(TRADITIONAL, 31, "expert")


async def test_a_deal_that_has_begun_keeps_its_opponent():
    async with playing() as player:
        await player.press("3", "m")
        await player.open("Opponent")
        assert "These apply from your next game." in player.text
        await player.press("escape")
        assert player.sitting.terms.opponent == "heuristic"
        await player.play_out()
        await player.press("enter")
        assert player.sitting.terms.opponent == "expert"


def test_a_flag_holds_for_its_run_only():
    store = Store.in_memory()
    Settings(store, {}).choose("speed", "slow")
    assert Settings(store, {"speed": "fast"}).speed == "fast"
    assert Settings(store, {}).speed == "slow"


def test_card_names_start_as_the_language_suggests():
    store = Store.in_memory()
    assert [Settings(store, {"language": code}).names for code in ("en", "it", "ar")] == [
        "italian",
        "italian",
        "arabic",
    ]


def test_a_stored_value_that_this_release_does_not_know_gives_the_default():
    store = Store.in_memory()
    for name in ("language", "speed", "opponent", "rules", "target"):
        store.remember(name, "from-the-future")
    settings = Settings(store, {})
    assert (settings.language, settings.speed) == ("en", "normal")
    assert OpenSitting(store).next_terms == Terms(opponent="heuristic")


def test_a_choice_of_card_names_outlasts_a_change_of_language():
    settings = Settings(Store.in_memory(), {})
    settings.toggle_names()
    settings.choose("language", "it")
    assert settings.names == "arabic"


def test_the_first_releases_choice_of_card_names_still_holds():
    store = Store.in_memory()
    store.remember("names:ar", "italian")
    assert Settings(store, {"language": "ar"}).names == "italian"


async def test_the_arabic_check_is_remembered_for_that_kind_of_terminal():
    async with playing(store=Store.open(), language="ar") as player:
        await player.press("ش", "٢")
        assert player.app.bidi_mode == "fenced"
        assert "\u200e" in player.line(0).text
    store = Store.open()
    assert Settings(store, {}).bidi == "fenced"
    assert Settings(store, {}, "kitty", "words").bidi == "words"
    assert Settings(store, {"bidi": "auto"}).bidi == "visual"


async def test_an_unfinished_deal_is_taken_up_from_the_history():
    async with playing(seed=987654) as player:
        await player.press("3")
        left = player.sitting.deal
        await player.press("m")
        await player.open("New deal")
        await player.press("y")
        assert player.sitting.deal.deck != left.deck
        await player.press("m")
        await player.open("History")
        assert "987654" not in player.text
        await player.press("down", "enter")
        assert player.sitting.deal == left


async def test_a_deal_held_by_another_window_is_not_taken_up():
    other = OpenSitting(Store.open())
    other.play(other.deal.legal[0])
    async with playing(store=Store.open()) as player:
        await player.press("m")
        await player.open("History")
        await player.press("down", "enter")
        assert "being played in another window" in player.text
    other.store.close()


async def test_a_finished_deal_is_counted_and_can_be_played_from_the_other_seat():
    async with playing() as player:
        await player.play_out()
        deal = player.sitting.deal
        await player.press("m")
        await player.open("History")
        won = deal.result.winner == 0
        assert f"won lost Amateur {int(won)} {int(not won)}" in player.text
        await player.press("down", "enter", "o")
        assert (player.screen, player.sitting.view.seat) == ("PlayScreen", 1)
        assert player.sitting.deal.deck == deal.deck
        assert player.sitting.assisted


async def test_a_finished_record_is_stepped_through_with_all_cards_face_up():
    deal = played(5)
    async with playing(records=[Record(deal)]) as player:
        assert player.face_up == [*deal.rewound().hand(1)]
        monte = player.text.partition("Monte: ")[2]
        assert monte.count("♦") == sum(card.suit == "d" for card in deal.deck[20:])
        await player.press("right", "right", "right")
        assert "Trick 2 of 20" in player.text
        await player.press("end")
        assert "Trick 20 of 20" in player.text


async def test_an_unfinished_record_keeps_its_hidden_cards_and_is_played_on():
    deal = played(5, 6)
    async with playing(records=[Record(deal, seat=deal.turn, number=5)]) as player:
        assert not player.face_up
        assert "Monte: " not in player.text
        await player.press("enter")
        assert (player.screen, player.sitting.deal) == ("PlayScreen", deal)


async def test_markup_and_escape_codes_in_a_title_show_as_plain_text():
    text = "[b]x[/] \x1b[31m{n}\n" + write_record(Record(played(5)))
    async with playing(records=read_records(text * 2)) as player:
        for _ in ("the list", "the table"):
            shown = "".join(player.line(y).text for y in range(24))
            assert "[b]x[/]" in shown
            assert "{n}" in shown
            assert "\x1b" not in shown
            await player.press("enter")


async def test_a_long_list_is_shown_a_page_at_a_time():
    async with playing(records=[Record(played(5))] * 45) as player:
        await player.open("Next page")
        assert "Deal 41" in player.text
        assert "Deal 45" in player.text
        assert "Next page" not in player.text


async def test_a_game_that_cannot_be_saved_goes_on_says_so_once_and_asks_before_quitting(tmp_path):
    (tmp_path / "file").touch()
    async with playing(store=Store.open(tmp_path / "file" / "home")) as player:
        assert "cannot be saved here" in player.text
        await player.press("escape", "3")
        assert player.sitting.deal.plays[0] == "4d"
        assert "cannot be saved here" not in player.text
        await player.press("q")
        assert "Quit without saving?" in player.text
        await player.press("escape")
        assert player.app.is_running
        await player.press("q")
        player.hit("y")
        assert player.app.return_code == 0


async def test_the_player_is_told_where_a_damaged_database_went(home):
    store = Store.open()
    store.remember("speed", "slow")
    store.close()
    store.path.write_bytes(b"not a database" * 500)
    async with playing(store=Store.open(), size=(200, 24)) as player:
        assert "were damaged" in player.text
        aside = [path for path in home.iterdir() if path.is_file() and str(path) in player.text]
        assert any(path.read_bytes() == b"not a database" * 500 for path in aside)


async def test_another_opponent_chosen_for_a_replay_keeps_its_cards_and_the_waiting_match():
    async with playing(rules=TRADITIONAL) as player:
        await player.play_out()
        deck, points = player.sitting.deal.deck, player.sitting.match.points
        await player.press("p", "m")
        await player.open("Opponent")
        await player.press("escape")
        assert player.sitting.terms.opponent == "expert"
        assert player.sitting.deal.deck == deck
        await player.play_out()
        await player.press("enter")
        assert player.sitting.match.points == points


async def test_a_choice_made_before_the_first_card_keeps_the_cards_dealt():
    async with playing() as player:
        await player.press("m")
        await player.open("Opponent")
        assert (player.sitting.terms.opponent, player.sitting.number) == ("expert", 7)


async def test_the_offer_of_traditional_rules_never_ends_a_deal_that_has_begun():
    async with playing(language="it") as player:
        await player.press("3", "r")
        assert player.sitting.deal.plays[0] == "4d"


async def test_keys_that_come_in_one_burst_reach_the_page_that_the_first_opened():
    async with playing() as player:
        for key in ("m", "down", "down", "enter"):
            player.app.post_message(Key(key, key if len(key) == 1 else None))
        await player.until(lambda: player.screen == "LearnPage")


async def test_leaving_an_opened_record_returns_to_the_players_own_game():
    store = Store.in_memory()
    async with playing(records=[Record(played(5))], store=store, seed=None) as player:
        own = player.sitting.deal.deck
        player.sitting.play_on(Record(played(5)))
        await player.press("escape")
        assert (player.screen, player.sitting.deal.deck) == ("PlayScreen", own)


async def test_an_assisted_deal_is_left_out_of_the_tally():
    async with playing() as player:
        await player.press("3", "u")
        await player.play_out()
        assert player.sitting.seat.state.tally == (0, 0)


async def test_a_visitor_comes_back_to_a_result_until_they_move_on():
    async with playing(store=Store.open(), visitor=True) as player:
        await player.play_out()
    for expected in ("Result of the deal", "Your turn"):
        async with playing(store=Store.open(), seed=None, visitor=True) as player:
            assert expected in player.text and "Menu" in player.text
            await player.press("enter")


async def test_a_result_that_was_cut_off_is_shown_at_the_next_start_and_only_then():
    store = Store.open()
    play(OpenSitting(store, StartOptions(number=7)))
    store.close()
    for expected in ("Result of the deal", "Your turn"):
        async with playing(store=Store.open(), seed=None) as player:
            await player.pilot.pause()
            assert expected in player.text


async def test_leaving_a_begun_match_asks_first_and_the_history_keeps_its_score():
    async with playing(rules=TRADITIONAL) as player:
        await player.play_out()
        mine, theirs = player.sitting.match.points
        await player.press("m", "enter")
        assert "Leave this match?" in player.text
        await player.press("enter")
        assert (player.screen, player.sitting.match.points) == ("MenuPage", (mine, theirs))
        await player.press("enter", "y", "m")
        assert player.sitting.match.points == (0, 0)
        await player.open("History")
        await player.press("end", "enter")
        assert f"Match to 21: you {mine}, opponent {theirs}." in player.text
        await player.press("enter")
        assert (player.screen, player.sitting.match.points) == ("PlayScreen", (mine, theirs))


async def test_a_deal_that_has_not_begun_is_replaced_without_a_question():
    async with playing() as player:
        await player.press("m", "enter")
        assert (player.screen, player.sitting.number != 7) == ("PlayScreen", True)


async def test_a_burst_of_keys_opens_the_same_item_as_keys_pressed_slowly():
    async with playing(records=[Record(played(3), title=f"#{n}") for n in range(30)]) as player:
        for key in ("end", "up", "up", "enter"):
            player.app.post_message(Key(key, None))
        await player.until(lambda: player.screen == "Viewer")
        await player.until("#27")


@posix
async def test_a_screen_that_is_no_table_says_so_when_it_cannot_save():
    async with playing(store=Store.open()) as player:
        await player.press("m")
        with full_disk():
            await player.open("Opponent")
        assert (player.screen, "cannot be saved here" in player.text) == ("MenuPage", True)
