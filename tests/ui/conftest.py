import asyncio
import inspect

import pytest

from tressette_tui.text.catalogue import use_language
from tressette_tui.text.names import use_names


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Runs the tests that are coroutines."""
    if not inspect.iscoroutinefunction(test := pyfuncitem.obj):
        return None
    asyncio.run(
        test(**{name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters})
    )
    return True


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    use_language("en")
    use_names("italian")
