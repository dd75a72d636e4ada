from contextlib import closing

import pytest

from tressette_tui.storage import Store


@pytest.fixture
def store():
    with closing(Store.in_memory()) as store:
        yield store
