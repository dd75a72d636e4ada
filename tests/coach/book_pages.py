"""Writes the manual's pages on the book, with their pictures: python -m tests.coach.book_pages"""

from io import BytesIO
from pathlib import Path

import resvg_py
from PIL import Image

from tressette_tui.ai.book import IDS, KEEPS_PAIRS, MAXIMS, When, read
from tressette_tui.text import book
from tressette_tui.text.catalogue import FixedReader, read_as
from tressette_tui.text.names import rank_letter, short_name

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = {"en": "book.md", "it": "book-it.md", "ar": "book-ar.md"}
RIM = '<rect width="200" height="320" rx="14" fill="none" stroke="#f5c542" stroke-width="14"/>'
LEGEND = {
    "en": "In the pictures, small cards have been played. Play the raised one.",
    "it": "Le carte piccole sono già giocate. Gioca quella alzata.",
    "ar": "في الصور: الأوراق الصغيرة لُعبت، والمرفوعة هي التي تلعبها.",
}


def picture_name(maxim):
    """It spells the example, so that a changed example has no picture until one is drawn."""
    view = book.example(maxim)
    parts = view.plays, view.hand, read(view).cards[:1]
    spelt = ("".join(rank_letter(card.rank) + card.suit for card in part) for part in parts)
    return f"book/{'-'.join(filter(None, spelt))}.png"


def page(language):
    read_as(FixedReader(language, "arabic" if language == "ar" else "italian"))
    parts = [f"# {book.title()}", f"{book.introduction()} {LEGEND[language]}"]
    for when in When:
        parts.append(f"## {book.heading(when)}")
        for number, maxim in enumerate(IDS, 1):
            if MAXIMS[number - 1].when is when:
                card = short_name(read(book.example(maxim)).cards[0])
                parts.append(f"**{number}. {book.name(maxim)}.** {book.sentence(maxim)}")
                parts += [book.with_drawn_declarations()] * (maxim == KEEPS_PAIRS)
                parts.append(f"![{card}]({picture_name(maxim)})")
                parts += [f"> {book.tip(maxim)}"] if book.tip(maxim) else []
    heading, count = book.ending()
    parts += [f"## {heading}", count, f"> {book.tip(None)}"]
    return "\n\n".join(['<div dir="rtl">', *parts, "</div>"] if language == "ar" else parts) + "\n"


def picture(maxim):
    view, cards, x = book.example(maxim), [], 24
    for card in view.plays + view.hand:
        played, x = card in view.plays, x + 70 * bool(view.plays and card == view.hand[0])
        y, scale = (110, 0.7) if played else (20 if card == read(view).cards[0] else 70, 1)
        cards.append(
            f'<g transform="translate({x} {y}) scale({scale})">'
            f'<use href="#card-{card}" width="200" height="320"/>{RIM * (y == 20)}'
            '<text x="12" y="40" font-family="DejaVu Sans" font-weight="bold" font-size="38">'
            f"{rank_letter(card.rank)}</text></g>"
        )
        x += 200 * scale + 18
    art = next(ROOT.glob("src/**/cards.svg")).read_text(encoding="utf-8")
    drawing = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {x + 6} 410"><defs>{art}</defs>'
        f'<rect width="100%" height="100%" rx="20" fill="#14503a"/>{"".join(cards)}</svg>'
    )
    drawn = resvg_py.svg_to_bytes(svg_string=drawing, height=140)
    return Image.open(BytesIO(bytes(drawn))).quantize(128)


if __name__ == "__main__":
    (DOCS / "book").mkdir(exist_ok=True)
    for old in (DOCS / "book").glob("*.png"):
        old.unlink()
    for language, name in PAGES.items():
        (DOCS / name).write_text(page(language), encoding="utf-8", newline="\n")
        for maxim in IDS:
            picture(maxim).save(DOCS / picture_name(maxim), optimize=True)
