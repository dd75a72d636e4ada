"""The base of every screen that shows the table."""

from tressette_tui.engine.rules import TRICKS
from tressette_tui.text.catalogue import _
from tressette_tui.ui.draw.canvas import Area, balanced
from tressette_tui.ui.footer import BUTTON_HEIGHT, Footer
from tressette_tui.ui.scene import Scene, draw_header
from tressette_tui.ui.table.hands import Pointer, draw_hand, draw_other_hand
from tressette_tui.ui.table.layout import (
    calm_lines,
    is_narrow,
    lay_out,
    least_height,
    message_width,
)
from tressette_tui.ui.table.middle import draw_monte, draw_previous, draw_trick
from tressette_tui.ui.table.picture import Picture
from tressette_tui.ui.table.score import draw_score


class TableScene(Scene):
    def picture(self) -> Picture:
        raise NotImplementedError

    def caption(self, narrow: bool) -> str:
        """What the header says at its far end."""
        raise NotImplementedError

    def pointer(self) -> Pointer | None:
        """None where cards cannot be played."""
        return None

    def draw(self, area: Area) -> None:
        picture, narrow, touch = self.picture(), is_narrow(area), self.app.touch
        trick = _("Trick {number} of {total}", number=picture.trick_number, total=TRICKS)
        draw_header(area.row(0), _("Tressette"), trick, self.caption(narrow))

        most = (2 if narrow else 1) * (BUTTON_HEIGHT if touch else 1)
        # Buttons may take a row from the other hand.
        room = min(most, area.height - 1 - least_height(narrow) + (touch or narrow))
        footer = Footer(self.commands(), area.width, room, touch)
        footer.draw(area.row(area.height - footer.height, footer.height))

        width = message_width(area)
        lines = [(text, line) for line in picture.lines for text in balanced(line.text, width)]
        felt = area.row(1, area.height - 1 - footer.height)
        for aside in picture.asides:
            more = [(text, aside) for text in balanced(aside.text, width)]
            lines += more if len(lines) + len(more) <= calm_lines(felt) else []
        layout = lay_out(felt, len(lines))
        draw_other_hand(layout, picture)
        draw_trick(layout, picture)
        draw_monte(layout.monte, picture)
        draw_previous(layout.previous, picture)
        if picture.tracker:
            from tressette_tui.ui.table.tracker import draw_tracker

            draw_tracker(layout.score, picture.view, self.app.settings.show_known)
        else:
            draw_score(layout.score, picture)
        pointer = self.pointer()
        draw_hand(layout, picture, pointer, keys=bool(pointer) and not touch)

        # What does not fit is run on into the last row, where it is cut with a mark.
        last = layout.message.height - 1
        if len(lines) > last + 1:
            lines[last:] = [(" ".join(text for text, _line in lines[last:]), lines[last][1])]
        for y, (text, line) in enumerate(lines):
            layout.message.row(y).text(text, line.ink, "centre", line.bold)
            if line.click:
                layout.message.row(y).on_click(line.text, line.click)
