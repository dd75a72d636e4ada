"""The table for a browser: what lies in each section. The page's own styles place the sections."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from textual.geometry import Region

from tressette_tui.engine import Card
from tressette_tui.screens.draw.canvas import Area, Canvas
from tressette_tui.screens.draw.things import Button, Holder, Paragraph, Section
from tressette_tui.screens.scene import WIDE
from tressette_tui.screens.table.picture import CARD_KEYS, Line, Picture, Pointer
from tressette_tui.screens.table.score import draw_score
from tressette_tui.screens.table.tracker import draw_tracker
from tressette_tui.text import amounts
from tressette_tui.text.catalogue import _, pgettext
from tressette_tui.text.names import card_name

_FLAT_PANEL, _TALL_PANEL = (41, 5), (29, 7)  # columns and rows
# On a small screen, a message of more rows than these takes the room of the score, and scrolls.
_MESSAGE_ROWS, _LETTERS_IN_A_ROW = 4, 42


def keep_sections(area: Area, picture: Picture, pointer: Pointer | None, show_known: bool) -> bool:
    """Returns whether the tracker is shown: beside the score where there is room, else for it."""
    on_its_side = area.width > 2 * area.height
    roomy = on_its_side and area.width >= WIDE.width
    tracker = (roomy and not picture.hide_count) if picture.tracker is None else picture.tracker

    def panel(name: str, draw: Callable[[Area, Picture], object]) -> Section:
        width, height = _TALL_PANEL if on_its_side else _FLAT_PANEL
        place = Canvas(width, area.canvas.rtl, area.canvas.mode, flows=True).grow(height)
        draw(place, picture)
        things = place.canvas.things
        return Section(name, things=things, region=Region.from_union([t.region for t in things]))

    panels = [panel("score", draw_score)] if roomy or not tracker else []
    if tracker:
        draw = partial(draw_tracker, show_known=show_known, with_score=not roomy)
        panels.append(panel("tracker" if roomy else "score asked", draw))
    trick = Section("plaque", picture.plaque) if picture.plaque else _trick(picture)
    sections = (
        _other_hand(picture),
        Section("middle", things=(_monte(picture), trick, _previous(picture))),
        *panels,
        _message(picture.lines, picture.asides, _MESSAGE_ROWS - (tracker and not roomy)),
        _hand(picture, None if picture.plaque else pointer),
    )
    area.keep(Section("table", things=[Section("felt", things=sections)], spoken=_spoken(picture)))
    return tracker


def _other_hand(picture: Picture) -> Section:
    shown = [Holder(card, marked=card in picture.other_marked) for card in picture.other_shown]
    backs = [Holder(face_down=True)] * (picture.other_count - len(shown))
    label = _("The opponent's hand: {cards}", cards=amounts.cards(picture.other_count))
    return Section("other", label, shown + backs)


def _monte(picture: Picture) -> Section:
    count, top = picture.monte_count, picture.monte_top
    return Section("monte", _("Monte"), [Holder(top, bool(count), badge="" if top else str(count))])


def _trick(picture: Picture) -> Section:
    holders = [
        Holder(slot.card, label=name, dimmed=slot.dimmed, marked=slot.won)
        for name, slot in zip(_names(picture), picture.slots, strict=True)
    ]
    return Section("trick", _("On the table"), holders)


def _names(picture: Picture) -> tuple[str, str]:
    return picture.name(1 - picture.view.seat), picture.name(picture.view.seat)


def _previous(picture: Picture) -> Section:
    trick, seat = picture.previous, picture.view.seat
    if trick is None:
        return Section("previous")
    counted = trick.thirds and not picture.hide_count
    holders = [
        Holder(
            trick.card_of(owner),
            label=picture.name(owner),
            badge=f"+{trick.thirds}" if owner == trick.winner and counted else "",
            dimmed=owner != trick.winner,
        )
        for owner in (1 - seat, seat)
    ]
    return Section("previous", _("Previous trick"), holders)


def _message(lines: Sequence[Line], asides: Sequence[Line], rows: int) -> Section:
    def paragraph(y: int, line: Line) -> Paragraph:
        region = Region(0, y, 1, 1)
        button = Button(region, line.text, line.click) if line.click else None
        style = "aside" if y >= len(lines) else ""
        return Paragraph(region, line.text, line.ink, "centre", line.bold, style, button=button)

    paragraphs = [paragraph(y, line) for y, line in enumerate([*lines, *asides])]
    wordy = sum(ceil(len(each.text) / _LETTERS_IN_A_ROW) for each in paragraphs) > rows
    return Section("message wordy" if wordy else "message", things=paragraphs, scrolls=wordy)


def _hand(picture: Picture, pointer: Pointer | None) -> Section:
    badges = {picture.new: _("new"), picture.better: pgettext("tag on a card", "best")}

    def holder(card: Card, key: str) -> Holder:
        button = None
        if pointer:
            click, hover = partial(pointer.click, card), partial(pointer.hover, card)
            button = Button(Region(), card_name(card), click, hover, bool(picture.playable))
        return Holder(
            card,
            badge=badges.get(card, ""),
            marked=card == picture.better,
            key=key if pointer else "",
            dimmed=bool(picture.playable) and card not in picture.playable,
            lifted=card in picture.lifted,
            button=button,
        )

    held = zip(picture.hand, CARD_KEYS, strict=False)
    return Section(
        "hand", _("Your hand"), [holder(card, key) if card else Holder() for card, key in held]
    )


def _spoken(picture: Picture) -> str:
    """The cards on the table, which the prompt leaves to the eye, and then the prompt."""
    slots = zip(_names(picture), picture.slots, strict=True)
    cards = [f"{name}: {card_name(slot.card)}." for name, slot in slots if slot.card]
    return picture.plaque or " ".join([*cards, *(line.text for line in picture.lines)])
