"""A few kills of each kind. The benchmark makes a hundred."""

import random

import pytest

from tests.friends import device_kills, kills, lasting_kills
from tests.pty_driver import needs_pty


@needs_pty
@pytest.mark.slow
@pytest.mark.parametrize("arrangement", [kills.hosted_in_a_terminal, kills.served_to_a_page])
def test_no_kill_loses_a_card_that_was_shown(tmp_path, arrangement):
    counts = kills.kill_often(tmp_path, arrangement, "traditional", 5, random.Random(3))
    assert counts["played cards read from screens"] and counts["deals"]


@needs_pty
@pytest.mark.slow
def test_no_kill_loses_a_friend_or_the_score(tmp_path):
    assert lasting_kills.kill_often(tmp_path, 8, random.Random(3))["kills"] == 8


@needs_pty
@pytest.mark.slow
async def test_no_kill_loses_a_phones_games(tmp_path):
    counts = await device_kills.kill_often(tmp_path, 6, random.Random(3))
    assert counts["kills"] == 6 and counts["phones"] > 1
