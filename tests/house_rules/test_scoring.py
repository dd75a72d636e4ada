"""The engine and the table against the second scorer."""

from collections import Counter
from random import Random

import pytest

from tests.house_rules.umpire import Umpire
from tressette_tui.engine import Deal, Result, Rules, read_records, write_record
from tressette_tui.game import Terms
from tressette_tui.game.actions import Call, Concede, Play
from tressette_tui.game.friends.formats import new_game
from tressette_tui.wire.bots import decode, encode, request_for, view_from

DRAWN = Rules.at_home("drawn", calling_out=False)


def sizes(quick, full):
    return pytest.mark.parametrize("count", [quick, pytest.param(full, marks=pytest.mark.slow)])


def any_card(deal, dice):
    """Often a low one, so that hands fill with aces, 2s and 3s."""
    low = [card for card in deal.legal if card.rank not in "A23"]
    return dice.choice(low if low and dice.random() < 0.6 else deal.legal)


def declared(state):
    return [sorted((d.trick, sorted(d.cards)) for d in state.declarations(s)) for s in (0, 1)]


@sizes(60, 2000)
def test_every_declaration_is_the_second_scorers(count):
    kinds = Counter()
    for number in range(count):
        dice, deal = Random(number), Deal.numbered(number, DRAWN)
        umpire = Umpire(deal.deck, "drawn")
        while not deal.finished:
            expected = [sorted((n, sorted(cards)) for n, cards in made) for made in umpire.declared]
            assert declared(deal) == declared(deal.view(0)) == declared(deal.view(1)) == expected
            if dice.random() < 0.1:
                view = deal.view(deal.turn)
                assert view_from(decode(encode(request_for(view)))) == view
            umpire.play(card := any_card(deal, dice))
            deal = deal.play(card)
        assert deal.result.points == (umpire.points(0), umpire.points(1))
        made = (each for seat in (0, 1) for each in deal.declarations(seat) if each.trick)
        kinds.update((each.is_napoletana, each.points) for each in made)
    print("drawn declarations, by (napoletana, points):", dict(kinds))
    assert len(kinds) == 3


@sizes(15, 500)
def test_every_call_is_judged_as_the_second_scorer_judges_it(count):
    calls = Counter()
    for number in range(count):
        dice = Random(number)
        declaring, target = dice.choice(["drawn", "drawn", "dealt", "off"]), dice.choice([21, 31])
        rules, totals, winner = Rules.at_home(declaring, calling_out=True), [0, 0], None
        game = new_game(
            Terms(rules, target), Deal.numbered(dice.randrange(10**9), rules), number % 2
        )
        while winner is None:
            players = [game.player_in(seat) for seat in (0, 1)]
            umpire = Umpire(game.deal.deck, declaring, [totals[p] for p in players], target)
            decided = set()
            while not game.record.over:
                player, on_lead = players[umpire.turn], not umpire.table
                state = game.state_for(player)
                decided |= {state.decided} - {None}
                other_has_declared = bool(game.deal.plays) or declaring == "off"
                may_call = on_lead and (other_has_declared or umpire.has_enough())
                assert (Call() in state.actions) == may_call
                assert Call() not in game.state_for(1 - player).actions
                assert state.wins_by_calling == (on_lead and umpire.has_enough())
                if may_call and dice.random() < (0.3 if umpire.has_enough() else 0.015):
                    calls[umpire.has_enough()] += 1
                    umpire.call()
                    game = game.after(player, Call())
                else:
                    umpire.play(card := any_card(game.deal, dice))
                    game = game.after(player, Play(card))
            winner, totals = umpire.match_winner(), [umpire.total(game.seat_of(p)) for p in (0, 1)]
            assert decided <= {winner}
            assert read_records(write_record(game.record)) == [game.record]
            for player in (0, 1):
                state = game.state_for(player)
                assert state.match.points[state.player] == totals[player]
                outcome = None if winner is None else 1 if players[winner] == player else -1
                assert state.match_outcome == outcome
            game = game.next_deal(Deal.numbered(dice.randrange(10**9), rules))
    print("calls, by their truth:", dict(calls))
    assert calls[True] and calls[False]


def test_a_card_scores_again_in_a_new_set_and_a_fourth_scores_four():
    first, second = "Ad Ac As 4d 5d 6d 7d Jd Qd Kd", "4c 5c 6c 7c Jc Qc Kc 4s 5s 6s"
    rest = "Ab 7s Js Qs Ks 4b 5b 6b 7b Jb Qb Kb 2d 2c 2s 2b 3d 3c 3s 3b"
    deal = Deal(tuple(f"{first} {second} {rest}".split()), DRAWN)
    assert deal.play_all(["Ad", "4c"]).result.declared == (3 + 3, 0)
    assert deal.play_all(["4d", "4c"]).result.declared == (3 + 4, 0)


def test_conceding_cannot_win_a_match_that_the_other_may_yet_call():
    rules = Rules.at_home("dealt", calling_out=True)
    earlier = Result(rules, (0, 0), (20, 15)), Result(rules, (0, 0))
    deal = Deal.numbered(1, rules)
    while deal.thirds[0] < 12:  # 24 points, which 15 and the rest of the cards cannot equal
        deal = deal.play(deal.legal[0])
    state = new_game(Terms(rules), deal, 0, earlier).state_for(0)
    worst = deal.result.conceded_by(0)
    assert state.match.after(worst).winner == 0 and 15 + worst.points[1] >= 21
    assert state.decided is None and Concede() not in state.actions
