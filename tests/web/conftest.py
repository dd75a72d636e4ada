import pytest

from tests.screens.conftest import pytest_pyfunc_call  # noqa: F401 - it runs async tests
from tests.web.serving import serve
from tests.web.tabs import chromium


@pytest.fixture
def server(home):
    with serve() as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not chromium():
        pytest.skip("no Chromium on PATH: install it, or name one in TRESSETTE_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**chromium())


@pytest.fixture
def device(browser):
    """Makes a browser profile of its own, for a screen and a locale."""
    yield lambda screen, locale, **more: browser.new_context(**screen, locale=locale, **more)
    for context in browser.contexts:
        context.close()
