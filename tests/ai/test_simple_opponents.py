from collections import Counter

from tests.positions import position
from tressette_tui import ai
from tressette_tui.arena.contest import Contest
from tressette_tui.arena.tally import Tally
from tressette_tui.engine import Deal


def card_of(name, deal):
    return ai.opponent(name)(deal.view(deal.turn)).card


def win_rate(*names, decks):
    contest, tally = Contest(names, decks), Tally()
    for deck in range(decks):
        tally.add(contest.play(deck, [ai.opponent(name) for name in names]))
    return tally.win_rate


def test_greedy_takes_a_trick_as_cheaply_as_it_can():
    assert card_of("greedy", position(first="Kd", second="Ad 3d 2d 4d").play("Kd")) == "2d"
    assert card_of("greedy", position(first="5d", second="Kd 7d 6d 4d").play("5d")) == "6d"


def test_greedy_otherwise_plays_its_cheapest_card():
    assert card_of("greedy", position(first="3d", second="Ad 2d").play("3d")) == "2d"
    assert card_of("greedy", position(first="Ad Kd 5c 3c 2c Qc Jc 7s 6s Ks")) == "5c"


def test_random_plays_each_place_in_the_hand_about_equally_often():
    deals = map(Deal.numbered, range(500))
    places = Counter(deal.legal.index(card_of("random", deal)) for deal in deals)
    assert all(30 <= places[place] <= 70 for place in range(10))


def test_the_beginner_makes_each_of_its_mistakes_but_mostly_plays_sensibly():
    hands = [f"{a}c {b}s 4b 5b 6b 7b Jb" for a in "4567JQK" for b in "4567JQK"]
    leads = Counter(card_of("beginner", position(f"Ad 3s 4d {hand}")) for hand in hands)
    assert leads["Ad"] and leads["3s"] and leads["Ad"] + leads["3s"] < leads.total() * 2 / 3
    deals = [position("5d", f"3d 6d 4d {hand}").play("5d") for hand in hands]
    replies = Counter(card_of("beginner", deal) for deal in deals)
    assert 0 < replies["3d"] < replies["6d"]


def test_the_beginner_now_and_then_takes_its_ace_for_the_highest_card():
    deals = [position(first="3d", second=f"Ad 4d {a}c {b}s") for a in "234567J" for b in "234567J"]
    cards = Counter(card_of("beginner", deal.play("3d")) for deal in deals)
    assert 0 < cards["Ad"] < cards["4d"] / 3


def test_the_beginner_beats_random_play_and_the_heuristic_beats_it_and_greedy():
    assert win_rate("beginner", "random", decks=60) >= 0.78
    assert win_rate("heuristic", "beginner", decks=20) >= 0.6
    assert win_rate("heuristic", "greedy", decks=30) >= 0.72
