"""Makes the page's font: python -m tests.web.make_font FOLDER_WITH_DEJAVU"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

import tressette_tui

STATIC = Path(tressette_tui.__file__).parent / "web/static"
SOURCES = {"regular": "DejaVuSansMono.ttf", "bold": "DejaVuSansMono-Bold.ttf"}
KEPT = "20-17F,600-6FF,2010-203A,2150-215F,2190-2195,2212,2264,2265,2500-25FF,2660-2667,FFFD"
JOINED_FORMS = range(0xFE80, 0xFEFD)
LEFT, RIGHT, BOTTOM, TOP = -20, 1233, -490, 1890  # a cell, in the font's units


def fit_in_cell(glyph, glyphs):
    """xterm.js cuts off what overhangs: the tail of س, the hamza of أ, the dots of a bold ي."""
    points, ends, flags = glyph.getCoordinates(glyphs)
    across = min(1, (RIGHT - LEFT) / (RIGHT - glyph.xMin))
    down, up = BOTTOM / min(BOTTOM, glyph.yMin), TOP / max(TOP, glyph.yMax)
    fitted = points.copy()
    for index, (x, y) in enumerate(points):
        # The stroke that joins letters lies just above the baseline, and has to stay there.
        low, high = min(y, 0), max(y - TOP / 2, 0)
        height = y + low * (down - 1) + high * (up - 1) * glyph.yMax / (glyph.yMax - TOP / 2 or 1)
        fitted[index] = round(RIGHT - (RIGHT - x) * across), round(height)
    return fitted, ends, flags


def make(source, target):
    font = TTFont(source, recalcTimestamp=False)
    glyphs, names = font["glyf"], font.getBestCmap()
    arabic = {names[code] for code in (*JOINED_FORMS, *range(0x621, 0x64B)) if code in names}
    # Letters are built from one another, so all are read before any is changed.
    for name, outline in {name: fit_in_cell(glyphs[name], glyphs) for name in arabic}.items():
        glyph = glyphs[name]
        glyph.coordinates, glyph.endPtsOfContours, glyph.flags = outline
        glyph.numberOfContours = len(glyph.endPtsOfContours)
        glyph.recalcBounds(glyphs)
        font["hmtx"][name] = RIGHT, glyph.xMin
    cutter = subset.Subsetter(subset.Options(hinting=False, name_IDs=["*"]))
    cutter.populate(unicodes=[*subset.parse_unicodes(KEPT), *JOINED_FORMS])
    cutter.subset(font)
    font.flavor = "woff2"
    font.save(target)


if __name__ == "__main__":
    for weight, file in SOURCES.items():
        make(Path(sys.argv[1], file), STATIC / f"mono-{weight}.woff2")
