import re

import pytest

from tests.coach.book_pages import DOCS, PAGES, page
from tressette_tui.ai.book import IDS


@pytest.mark.parametrize("language", PAGES)
def test_the_manuals_page_is_current_short_and_pictured(language):
    text = (DOCS / PAGES[language]).read_text(encoding="utf-8")
    assert text == page(language), "run python -m tests.coach.book_pages"
    assert len(text.split()) <= 400
    pictures = re.findall(r"\]\((.*)\)", text)
    assert len(pictures) == len(IDS) and all((DOCS / name).exists() for name in pictures)
