from collections import Counter
from dataclasses import replace

from tests.positions import played
from tressette_tui.engine import STANDARD, TRADITIONAL, Match, Result
from tressette_tui.engine.decided import decided_for, takes_the_rest


def endings(deal):
    """Every way in which the deal can be played out."""
    if deal.finished:
        yield deal
    for card in deal.legal:
        yield from endings(deal.play(card))


def only(values):
    first, *others = set(values)
    return None if others else first


def test_a_seat_takes_the_rest_just_when_it_does_in_every_ending():
    found = Counter()
    for number in range(150):
        deal = played(number, 32 + number % 8)
        done = len(deal.tricks)
        expected = only(trick.winner for end in endings(deal) for trick in end.tricks[done:])
        assert takes_the_rest(deal.view(0)) == takes_the_rest(deal.view(1)) == expected
        found[expected, expected == deal.leader] += 1
    assert len(found) == 5  # neither, and each seat as leader and as follower


def test_nobody_takes_the_rest_while_the_monte_lasts_or_after_the_last_trick():
    assert {takes_the_rest(played(n, plays).view(0)) for n in range(9) for plays in (19, 40)} == {
        None
    }


def test_a_standard_deal_is_decided_at_18_thirds():
    for plays in range(40):
        deal = played(7, plays, STANDARD)
        ahead = [seat for seat in (0, 1) if deal.thirds[seat] >= 18]
        assert decided_for(deal.view(plays % 2)) == (ahead[0] if ahead else None)
    assert ahead and decided_for(played(7).view(0)) is None


def test_a_match_is_decided_just_when_no_share_of_the_rest_changes_its_winner():
    found = Counter()
    for number in range(300):
        deal = played(number, 1 + number % 39, TRADITIONAL)
        earlier = Result(TRADITIONAL, (18, 17), (number % 15, number * 7 % 13))
        match = Match(21, (earlier,) * (number % 5 > 0))
        (first, second), players = (
            deal.thirds,
            {match.seat(p, len(match.results)): p for p in (0, 1)},
        )
        shares = [(mine, 35 - mine) for mine in range(first, 36 - second)]
        winner = only(match.after(replace(deal.result, thirds=s)).winner for s in shares)
        for seat, player in players.items():
            decided = decided_for(deal.view(seat), match, player)
            assert players.get(decided) == winner
        found[winner] += 1
    assert min(found[winner] for winner in (None, 0, 1)) > 5


def test_nothing_is_decided_before_the_second_seat_has_declared():
    match = Match(21, (Result(TRADITIONAL, (20, 15), (14, 0)), Result(TRADITIONAL, (0, 0))))
    deal = next(d for n in range(99) if (d := played(n, 0, TRADITIONAL)).declarations(0))
    assert decided_for(deal.view(0), match, 0) is None
    assert decided_for(deal.play(deal.legal[0]).view(0), match, 0) == 0
