import pytest

from tests.friends.pairs import seeded_decks
from tests.screens.conftest import english_afterwards, pytest_pyfunc_call  # noqa: F401


@pytest.fixture(autouse=True)
def decks():
    with seeded_decks(0):
        yield
