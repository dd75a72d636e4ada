import doctest
import re
from pathlib import Path

import pytest

from tressette_tui import engine

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
ARCHITECTURE = ROOT / "docs" / "reference" / "architecture.md"


def test_the_example_runs():
    failed, tried = doctest.testfile(str(ARCHITECTURE), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


def test_every_public_name_is_listed():
    text = ARCHITECTURE.read_text(encoding="utf-8")
    assert [name for name in engine.__all__ if f"`{name}`" not in text] == []


def test_the_home_screen_is_offered_only_with_the_https_that_it_needs():
    paragraphs = (part for page in PAGES for part in page.read_text("utf-8").split("\n\n"))
    offers = [text for text in paragraphs if "home screen" in text]
    assert offers and all("HTTPS" in text for text in offers)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
