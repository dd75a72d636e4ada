"""A picture of the table, drawn in a terminal's cells."""

from collections.abc import Sequence
from typing import NamedTuple

from tressette_tui.engine.rules import TRICKS
from tressette_tui.screens.draw.canvas import Area, balanced, width_of
from tressette_tui.screens.draw.cards import draw_face
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.footer import GAP, Command, draw_commands, width_of_commands
from tressette_tui.screens.table import panels
from tressette_tui.screens.table.hands import draw_hand, draw_other_hand
from tressette_tui.screens.table.layout import Layout, is_narrow, lay_out, message_width
from tressette_tui.screens.table.motion import draw_motion
from tressette_tui.screens.table.picture import Line, Picture, Pointer
from tressette_tui.text.catalogue import _
from tressette_tui.text.names import card_name, rank_name, suit_name
from tressette_tui.text.table import previous_trick


class Paging(NamedTuple):
    """For words that do not all fit: the page to show, counting round, and how to turn it."""

    page: int
    more: Command


def draw_table(area: Area, picture: Picture, pointer: Pointer | None, paging: Paging) -> bool:
    """All but the footer. Returns whether the words take more than one page."""
    lines, buttons = [*picture.lines], picture.buttons
    layout = lay_out(area, picture, len(_rows(area, lines, buttons)))
    if picture.tracker and picture.previous and not layout.previous:
        lines.append(Line(previous_trick(picture.previous), Ink.SOFT))
        layout = lay_out(area, picture, len(_rows(area, lines, buttons)))
        if len(_rows(area, lines, buttons)) > layout.message.height:
            lines.pop()
    room = layout.message.height
    for aside in picture.asides:
        if len(_rows(area, [*lines, aside], buttons)) <= room:
            lines.append(aside)
    rows = _rows(area, lines, buttons)
    if paged := len(rows) > room:
        buttons = [*buttons, paging.more]
        rows, each = _rows(area, lines, ()), max(1, room - 1)
        starts = range(0, len(rows), each)
        start = starts[paging.page % len(starts)]
        rows = [*rows[start : start + each], *[Line("")] * room][:room]

    _draw_top(layout.top, picture)
    draw_other_hand(layout, picture)
    panels.draw_monte(layout, picture)
    if layout.previous:
        panels.draw_previous(layout.previous, picture)
    (_draw_plaque if picture.plaque else _draw_trick)(layout, picture)
    panels.draw_score(layout.score, picture, layout.roomy)
    if picture.tracker:
        panels.draw_tracker(layout.tracker, picture)
    _draw_message(layout.message, rows, buttons)
    draw_hand(layout, picture, None if picture.plaque else pointer)
    draw_motion(area, layout, picture)
    return paged


def _draw_top(row: Area, picture: Picture) -> None:
    """The offer if there is one, and otherwise which table and trick this is."""
    if not row.height:
        return
    row = row.part(1, 0, row.width - 2)
    if offer := picture.offer:
        words = width_of(offer.text) + GAP if offer.text else 0
        row = row.centred(words + width_of_commands(offer.choices))
        row.text(offer.text, Ink.GOLD if offer.urgent else Ink.TEXT, bold=offer.urgent)
        _draw_buttons(row, offer.choices)
        return
    trick = _("Trick {number} of {total}", number=picture.trick_number, total=TRICKS)
    spare = row.width - row.text(picture.title, align="end")
    if width_of(trick) + 1 < spare and not picture.better:
        row.text(trick, Ink.SOFT)


def _draw_trick(layout: Layout, picture: Picture) -> None:
    """Under a card stands its name, and under an empty place the name of who will play there."""
    seat = picture.view.seat
    for mine, slot in zip((False, True), picture.slots, strict=True):
        place, names = layout.slot(mine), [picture.name(seat if mine else 1 - seat)]
        if not (card := slot.card):
            _draw_outline(place)
        else:
            draw_face(place, card, slot.dimmed)
            names = [rank_name(card.rank), suit_name(card.suit)]
            names = names if layout.stacked else [card_name(card)]
        ink = Ink.GOLD if slot.won else Ink.TEXT if card and not slot.dimmed else Ink.SOFT
        for y, name in enumerate(names[: layout.trick.height - place.height], place.height):
            # A name that is wider than its card grows away from the other card.
            over = max(0, width_of(name) - place.width)
            x = -min(over // 2, 1) if mine else min(over // 2, 1) - over
            if not layout.stacked or over <= 2:
                place.part(x, y, place.width + over).text(name, ink, "centre", slot.won)


def _draw_outline(place: Area) -> None:
    strokes = ["╭─╮", *["│ │"] * (place.height - 2), "╰─╯"]
    rows = [row[0] + row[1] * (place.width - 2) + row[2] for row in strokes]
    panels.draw_strokes(place, rows, Ink.FAINT)


def _draw_plaque(layout: Layout, picture: Picture) -> None:
    area, height = layout.trick, 5 if layout.roomy else 3
    plaque = area.row((area.height - height) // 2, height)
    plaque.fill(Ink.GOLD)
    plaque.row(height // 2).text(picture.plaque, Ink.PRINT, "centre", bold=True)


def _rows(area: Area, lines: Sequence[Line], buttons: Sequence[Command]) -> list[Line]:
    """Buttons stand beside a short message, and in a row of their own under a long one."""

    def within(width: int) -> list[Line]:
        return [line._replace(text=text) for line in lines for text in balanced(line.text, width)]

    width = message_width(area)
    if not buttons:
        return within(width)
    if is_narrow(area) or len(beside := within(width - width_of_commands(buttons) - GAP)) > 2:
        return [*within(width), Line("")]
    return beside


def _draw_message(area: Area, rows: Sequence[Line], buttons: Sequence[Command]) -> None:
    """It ends just above the hand, so that its buttons are always in the same row."""
    taken = width_of_commands(buttons) + GAP if buttons and rows and rows[-1].text else 0
    longest = max((width_of(line.text) for line in rows), default=0)
    words = area.part(0, 0, min(area.width, 2 * (area.width - taken) - longest), area.height)
    for y, line in enumerate(rows, area.height - len(rows)):
        words.row(y).text(line.text, line.ink, "centre", line.bold)
        if line.click:
            words.row(y).on_click(line.text, line.click)
    _draw_buttons(area.row(area.height - 1), buttons)


def _draw_buttons(row: Area, buttons: Sequence[Command]) -> None:
    """At the end of the row."""
    draw_commands(row.part(row.width - width_of_commands(buttons), 0), buttons, Ink.GOLD, Ink.TEXT)
