import unicodedata
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont

import tressette_tui

PACKAGE = Path(tressette_tui.__file__).parent
JOINED_FORMS = set(map(chr, range(0xFE80, 0xFEFD)))


@pytest.mark.parametrize("weight", ["regular", "bold"])
def test_the_font_has_every_sign_that_the_game_can_show(weight):
    sources = [*PACKAGE.glob("ui/**/*.py"), *PACKAGE.glob("text/*.py"), *PACKAGE.rglob("*.po")]
    written = {char for path in sources for char in path.read_text("utf-8")}
    shown = {char for char in written if unicodedata.category(char)[0] != "C"}
    font = TTFont(PACKAGE / f"web/static/mono-{weight}.woff2")
    assert set("▄♦⅔ي") <= shown
    assert (shown | JOINED_FORMS) - set(map(chr, font.getBestCmap())) == set()
