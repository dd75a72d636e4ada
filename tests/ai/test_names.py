import pytest

from tressette_tui import ai
from tressette_tui.coach.hindsight import played_by_master
from tressette_tui.engine import Deal, Record
from tressette_tui.text.catalogue import LANGUAGES, FixedReader, read_as
from tressette_tui.text.labels import opponent_name


@pytest.mark.parametrize("text", ["Master", " MASTER.", "the master", "Il Maestro", "الأستاذ"])
def test_an_opponent_is_known_by_its_name_as_people_type_it(text):
    assert ai.opponent_named(text) == "master"


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_opponent_is_known_by_the_name_that_the_game_shows(language):
    read_as(FixedReader(language))
    shown = [*map(opponent_name, ai.OPPONENTS)]
    read_as(FixedReader())
    assert tuple(map(ai.opponent_named, shown)) == ai.OPPONENTS


@pytest.mark.parametrize("text", [None, "", "Anna", "grandmaster"])
def test_another_name_is_no_opponent(text):
    assert ai.opponent_named(text) is None


@pytest.mark.slow
def test_the_master_is_watched_against_the_records_opponent():
    assert played_by_master(Record(Deal.numbered(7), opponent="Beginner")).opponent == "beginner"


@pytest.mark.parametrize("text", ["Intermedio", "l'Euristico", "متمرس"])
def test_the_heuristic_is_known_by_each_name_that_it_has_had(text):
    assert ai.opponent_named(text) == "heuristic"
