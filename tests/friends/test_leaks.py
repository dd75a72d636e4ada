"""No seat is told of a card that its player has not seen."""

import random

import msgspec
import pytest

from tests.friends.device_leaks import watch_devices
from tests.friends.leaks import cards_named, seen_by, watch_deals, watch_seat_changes
from tests.friends.pairs import DEAL, MATCH
from tests.friends.test_client import sent_at
from tressette_tui.engine import Deal
from tressette_tui.game.friends.hosted import HostedTable
from tressette_tui.web.visitors.devices import Devices


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "language"), [("standard", "ar"), ("traditional", "it")])
async def test_neither_socket_names_an_unseen_card(home, rules, language):
    counts = await watch_deals(home, 3, rules, language, random.Random(1))
    assert min(counts[f"{kind} mentions of seen cards"] for kind in ("page", "program")) > 600


@pytest.mark.slow
async def test_nobody_learns_a_card_by_asking_for_a_seat(home):
    counts = await watch_seat_changes(home, 1, "traditional", "it", random.Random(1))
    assert counts["admit mentions of seen cards"] and counts["decline messages"]


@pytest.mark.slow
async def test_nobody_learns_a_card_or_a_history_when_a_player_changes_phones(home):
    counts = await watch_devices(home, 1, "traditional", "ar", random.Random(1))
    assert counts["mentions of seen cards"] and counts["mentions of allowed names"]


@pytest.mark.slow
async def test_the_search_finds_a_player_who_is_shown_to_the_wrong_browser(home, monkeypatch):
    def everyone(devices, app):
        folders = devices._sessions.folders
        return {path.name: folders.summary(path.name) for path in folders._root.iterdir()}

    monkeypatch.setattr(Devices, "others", everyone)
    with pytest.raises(AssertionError, match=r"first phone was told of ..Cornelius"):
        await watch_devices(home, 1, "standard", "en", random.Random(1))


async def test_the_search_finds_a_card_that_is_given_away(home, monkeypatch):
    honest = HostedTable.state_for

    def careless(table, player):
        bottom = table.saved.game.deal.deck[-1] if table.saved.game else None
        return msgspec.structs.replace(honest(table, player), last_drawn=bottom)

    monkeypatch.setattr(HostedTable, "state_for", careless)
    with pytest.raises(AssertionError, match="was told of"):
        await watch_deals(home, 1, "standard", "en", random.Random(1))
    assert cards_named('"#card-Kb", "il tre di coppe", "a3d4"', "it") == {"Kb", "3c"}
    assert cards_named("اثنتي الباستوني، آص الديناري", "ar") == {"2b", "Ad"}


@pytest.mark.parametrize("terms", [DEAL, MATCH])
def test_a_state_is_the_same_wherever_the_unseen_cards_lie(terms):
    dice, compared = random.Random(2), 0
    for number in range(60):
        deal, seat = Deal.numbered(number, terms.rules), number % 2
        for _ in range(number % 20):
            deal = deal.play(dice.choice(deal.legal))
        unseen = [card for card in deal.deck if card not in seen_by(deal, seat)]
        moved = dict(zip(unseen, dice.sample(unseen, len(unseen)), strict=True))
        try:
            twin = Deal([moved.get(c, c) for c in deal.deck], terms.rules).play_all(deal.plays)
        except ValueError:  # the opponent could now have followed suit
            continue
        if twin.declarations(1 - seat) == deal.declarations(1 - seat):
            one, other = sent_at(deal, seat), sent_at(twin, seat)
            assert {key for key in one if one[key] != other[key]} == {"deck_hash"}
            compared += 1
    assert compared > 20
