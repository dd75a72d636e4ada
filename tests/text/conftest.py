import pytest

from tressette_tui.text.catalogue import FixedReader, read_as


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    read_as(FixedReader())
