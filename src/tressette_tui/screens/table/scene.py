"""The base of every screen that shows the table."""

from dataclasses import replace
from typing import NamedTuple

from textual.geometry import Region

from tressette_tui.engine.rules import TRICKS
from tressette_tui.screens.draw.canvas import Area, Canvas, balanced
from tressette_tui.screens.draw.changes import changes
from tressette_tui.screens.footer import BUTTON_HEIGHT, Footer
from tressette_tui.screens.scene import Scene, draw_header
from tressette_tui.screens.table.hands import Pointer, draw_hand, draw_other_hand
from tressette_tui.screens.table.layout import (
    Layout,
    calm_lines,
    is_narrow,
    lay_out,
    least_height,
    message_width,
)
from tressette_tui.screens.table.middle import draw_monte, draw_pile, draw_previous, draw_trick
from tressette_tui.screens.table.motion import draw_motion
from tressette_tui.screens.table.picture import Picture
from tressette_tui.screens.table.score import draw_score
from tressette_tui.text.catalogue import _


class _Backdrop(NamedTuple):
    """The table under a motion. It is drawn once, and only the cards in flight at each frame."""

    drawn_for: object
    canvas: Canvas
    felt: Region
    layout: Layout


class TableScene(Scene):
    tracker_shown = False  # at the latest drawing
    _backdrop: _Backdrop | None = None

    def picture(self) -> Picture:
        raise NotImplementedError

    def caption(self, narrow: bool) -> str:
        """What the header says at its far end."""
        raise NotImplementedError

    def pointer(self) -> Pointer | None:
        """None where cards cannot be played."""
        return None

    def show_changes(self, old: Canvas) -> None:
        """Cell by cell and at once, where Textual would send whole lines at its next tick."""
        new = self.canvas
        if self.app.is_headless or (old.width, len(old.rows)) != (new.width, len(new.rows)):
            super().show_changes(old)
        else:
            self.app.send(changes(old.rows, new.rows, self.app.depth))

    def draw(self, area: Area) -> None:
        picture, canvas = self.picture(), area.canvas
        wanted = (picture.flights, picture.thirds, area.region)
        if picture.flights and self._backdrop and self._backdrop.drawn_for == wanted:
            kept = self._backdrop.canvas
            canvas.rows, canvas.things = [row.copy() for row in kept.rows], kept.things.copy()
        else:
            self._backdrop, drawn = None, self._draw_at_rest(area, picture)
            if picture.flights and drawn:
                rows = [row.copy() for row in canvas.rows]
                kept = replace(canvas, rows=rows, things=canvas.things.copy())
                self._backdrop = _Backdrop(wanted, kept, *drawn)
        if backdrop := self._backdrop:
            draw_motion(Area(canvas, backdrop.felt, rtl=False), backdrop.layout, picture)

    def _draw_at_rest(self, area: Area, picture: Picture) -> tuple[Region, Layout] | None:
        """Returns the felt and its layout, unless a browser lays the table out."""
        narrow, touch = is_narrow(area), self.app.touch
        trick = _("Trick {number} of {total}", number=picture.trick_number, total=TRICKS)
        draw_header(area.row(0), _("Tressette"), trick, self.caption(narrow))
        if area.canvas.flows:
            from tressette_tui.screens.table.sections import keep_sections

            known = self.app.settings.show_known
            self.tracker_shown = keep_sections(area, picture, self.pointer(), known)
            return None

        most = (2 if narrow else 1) * (BUTTON_HEIGHT if touch else 1)
        # Buttons may take a row from the other hand.
        room = min(most, area.height - 1 - least_height(narrow) + (touch or narrow))
        footer = Footer(self.commands(), area.width, room, touch)
        footer.draw(area.row(area.height - footer.height, footer.height))

        felt = area.row(1, area.height - 1 - footer.height)
        pointer = None if picture.plaque else self.pointer()
        keys, show_known = bool(pointer) and not touch, self.app.settings.show_known
        layout = draw_table(felt, picture, pointer, keys, show_known)
        self.tracker_shown = _shows_tracker(layout, picture)
        return felt.region, layout


def draw_table(
    felt: Area,
    picture: Picture,
    pointer: Pointer | None = None,
    keys: bool = False,
    show_known: bool = True,
) -> Layout:
    """All but the header, the footer and the cards in flight."""
    width = message_width(felt)
    lines = [(text, line) for line in picture.lines for text in balanced(line.text, width)]
    for aside in picture.asides:
        more = [(text, aside) for text in balanced(aside.text, width)]
        lines += more if len(lines) + len(more) <= calm_lines(felt) else []
    layout = lay_out(felt, len(lines))
    _draw_panels(layout, picture, show_known)
    draw_other_hand(layout, picture)
    draw_trick(layout, picture)
    draw_monte(layout.monte, picture)
    draw_previous(layout, picture)
    draw_hand(layout, picture, pointer, keys)

    # What does not fit is run on into the last row, where it is cut with a mark.
    last = layout.message.height - 1
    if len(lines) > last + 1:
        lines[last:] = [(" ".join(text for text, _line in lines[last:]), lines[last][1])]
    for y, (text, line) in enumerate(lines):
        layout.message.row(y).text(text, line.ink, "centre", line.bold)
        if line.click:
            layout.message.row(y).on_click(line.text, line.click)
    return layout


def _shows_tracker(layout: Layout, picture: Picture) -> bool:
    unasked = bool(layout.panels.tracker) and not picture.hide_count
    return unasked if picture.tracker is None else picture.tracker


def _draw_panels(layout: Layout, picture: Picture, show_known: bool) -> None:
    """The score and the piles, and the aids to memory beside the score or in its place."""
    score, own_place, tricks = layout.panels
    shown = _shows_tracker(layout, picture)
    replaces_score = shown and own_place is None
    if not replaces_score:
        draw_score(score, picture)
    for mine in (False, True):
        draw_pile(layout, picture, mine, crowded=replaces_score)
    if shown:
        from tressette_tui.screens.table.tracker import draw_tracker, draw_tricks

        draw_tracker(own_place or score, picture, show_known, replaces_score)
        if tricks:
            draw_tricks(tricks, picture)
