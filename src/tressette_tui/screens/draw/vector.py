"""A card of the browser's deck, as a drawing of its own that fills so many pixels."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from textual.geometry import Size

from tressette_tui.engine import Card
from tressette_tui.screens.draw.palette import Ink

_DECK = Path(__file__).parents[2] / "web/static/cards.svg"
_WIDTH, _HEIGHT = 200, 320  # of a card in the deck, and the units of all that follows
_STOUTEST, _SLIMMEST = 280, 370  # heights to which the paper stretches to fill its cells
_EMBLEMS = {"d": "coin", "c": "cup", "s": "sword", "b": "club"}
_LINES = 'stroke-linejoin="round" stroke-linecap="round"'


class CardDrawing(NamedTuple):
    card: Card | None
    letter: str
    paper: Ink
    pixels: Size
    small: bool  # its rank needs more of the room
    ground: str  # the colour around it, or "none"

    def svg(self) -> str:
        shape = _WIDTH * self.pixels.height / self.pixels.width
        if self.card is None:
            height = min(max(shape, _STOUTEST), _SLIMMEST)
            body = f'<g transform="scale(1 {height / _HEIGHT})">{_deck()[1]["back"]}</g>'
        elif shape < _WIDTH:
            height, body = shape, self._chip(self.card, shape)
        else:
            height = min(max(shape, _STOUTEST), _SLIMMEST)
            body = self._front(self.card, height)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.pixels.width}" '
            f'height="{self.pixels.height}">{_deck()[0]}'
            f'<rect width="100%" height="100%" fill="{self.ground}"/>'
            f'<svg viewBox="0 0 {_WIDTH} {height}">{body}</svg></svg>'
        )

    def _front(self, card: Card, height: float) -> str:
        """The deck draws between the heights 16 and 276."""
        rank = 1.6 if self.small else 1.2
        room = height - 40 * rank - 24
        scale = min(1, room / 260)
        place = f"translate(100 {12 + room / 2})scale({scale})translate(-100-146)"
        art = _deck()[1][card].replace('<use href="#paper"/>', "")
        return self._on_paper(height, place, art, f"100 {height - 20 * rank - 12}", rank)

    def _chip(self, card: Card, height: float) -> str:
        art = f'<use href="#{_EMBLEMS[card.suit]}" fill="#96602c" stroke="#2b2118" {_LINES}/>'
        scale, stretch = min(height / 135, 0.9), 1.6 if card.suit in "sb" else 1
        place = f"translate(140 {height / 2})scale({scale * stretch} {scale})"
        return self._on_paper(height, place, art, f"50 {height / 2}", 2 * scale)

    def _on_paper(self, height: float, place: str, art: str, rank_at: str, rank: float) -> str:
        dimmed = self.paper is Ink.DIM_PAPER
        ink = (Ink.PALE_RANK if dimmed else Ink.PRINT).value[0]
        rim = (Ink.BRASS if self.paper is Ink.MARKED_PAPER else self.paper).value[0]
        return (
            f'<rect x="4" y="4" width="192" height="{height - 8}" rx="12" stroke-width="8" '
            f'fill="{self.paper.value[0]}" stroke="{rim}"/>'
            f'<g transform="{place}" opacity="{0.85 if dimmed else 1}">{art}</g>'
            f'<use href="#rank-{self.letter}" transform="translate({rank_at})scale({rank})" '
            f'fill="none" stroke="{ink}" stroke-width="6.5" {_LINES}/>'
        )


@cache
def _deck() -> tuple[str, dict[str, str]]:
    """The parts that the cards share, and each card's own drawing."""
    text = _DECK.read_text(encoding="utf-8")
    shared = text[text.index("<defs>") : text.index("<symbol")]
    return shared, dict(re.findall('id="card-(.*?)".*?>(.*?)</symbol>', text, re.DOTALL))
