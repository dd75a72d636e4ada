import unicodedata
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont

import tressette_tui
from tests.web.make_font import BOTTOM, JOINED_FORMS, LEFT, STATIC, TOP

PACKAGE = Path(tressette_tui.__file__).parent


@pytest.fixture(params=["regular", "bold"])
def font(request):
    return TTFont(STATIC / f"mono-{request.param}.woff2")


def test_the_font_has_every_sign_that_the_game_can_show(font):
    sources = [*PACKAGE.glob("ui/**/*.py"), *PACKAGE.glob("text/*.py"), *PACKAGE.rglob("*.po")]
    written = {char for path in sources for char in path.read_text("utf-8")}
    shown = {char for char in written if unicodedata.category(char)[0] != "C"}
    assert set("▄♦⅔ي") <= shown
    assert shown - set(map(chr, font.getBestCmap())) == set()


def test_every_joined_letter_fits_its_cell(font):
    for code in JOINED_FORMS:
        glyph = font["glyf"][font.getBestCmap()[code]]
        assert glyph.xMin >= LEFT and BOTTOM <= glyph.yMin < glyph.yMax <= TOP, chr(code)
