"""What a screen can do: one list gives both its keys and its footer."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

from tressette_tui.screens.draw.canvas import Area, width_of
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.things import Action
from tressette_tui.text.catalogue import _

BUTTON_HEIGHT = 3  # rows that a thumb can hit
_GAP = 2


@dataclass(frozen=True)
class Command:
    keys: str  # separated by spaces; the first is the one shown
    label: str  # empty for a key that the footer leaves out
    action: Action
    priority: int = 5  # a short footer drops the lowest first
    ready: bool = True  # false for the moment that the key has to wait
    button: bool = True  # whether a touch screen needs it
    cap: str = ""  # shown in place of the first key
    subject: Hashable = None  # what it acts on, where the label does not say

    @cached_property
    def key_cap(self) -> str:
        key = self.keys.split()[0]
        names = {"enter": _("Enter"), "space": _("Space"), "escape": "Esc"}
        arrows = {"left": "←", "right": "→", "pageup": "↑", "pagedown": "↓"}
        return self.cap or {**names, **arrows}.get(key, key)


class Footer:
    """Keys with their labels, or buttons on a touch screen, within the room given."""

    def __init__(self, commands: Sequence[Command], width: int, room: int, touch: bool) -> None:
        self._touch = touch
        shown = [c for c in commands if c.label and (c.button or not touch)]
        while len(lines := self._flow(shown, width)) > max(1, room):
            shown.remove(min(reversed(shown), key=lambda command: command.priority))
        # Lines of even length read better than a full one over a stray key.
        trials = (self._flow(shown, less) for less in range(width // len(lines), width, 4))
        self._lines = (
            lines if len(lines) == 1 else next((t for t in trials if len(t) == len(lines)), lines)
        )
        self._line_height = max(1, min(BUTTON_HEIGHT, room // len(lines))) if touch else 1
        self.height = len(lines) * self._line_height

    def draw(self, area: Area) -> None:
        if area.canvas.flows:
            return  # a browser is given the commands themselves
        area.fill(Ink.SHADE)
        for index, line in enumerate(self._lines):
            row = area.row(index * self._line_height, self._line_height)
            (self._draw_buttons if self._touch else self._draw_keys)(row, line)

    def _size(self, command: Command) -> int:
        if self._touch:
            return max(6, width_of(command.label) + 2) + 1
        return width_of(command.key_cap) + 1 + width_of(command.label) + _GAP

    def _flow(self, commands: Sequence[Command], width: int) -> list[list[Command]]:
        lines: list[list[Command]] = [[]]
        used = 0
        for command in commands:
            used += (size := self._size(command))
            if lines[-1] and used > width:
                lines.append([])
                used = size
            lines[-1].append(command)
        return lines

    def _draw_keys(self, row: Area, line: Sequence[Command]) -> None:
        x = 1
        for command in line:
            place = row.part(x, 0, self._size(command) - _GAP)
            key_ink, ink = (Ink.GOLD, Ink.TEXT) if command.ready else (Ink.FAINT, Ink.FAINT)
            used = place.text(command.key_cap, key_ink, bold=command.ready, literal=True)
            place.part(used + 1, 0).text(command.label, ink)
            place.on_click(command.label, command.action, ready=command.ready)
            x += self._size(command)

    def _draw_buttons(self, row: Area, line: Sequence[Command]) -> None:
        spare, x = row.width + 1 - sum(map(self._size, line)), 0
        for index, command in enumerate(line):
            width = self._size(command) - 1 + (spare + index) // len(line)
            button = row.part(x, 0, width, row.height)
            button.button(command.label, command.action, Ink.BUTTON, Ink.SHADE, command.ready)
            label = button.row((row.height - 1) // 2)
            label.text(command.label, Ink.TEXT if command.ready else Ink.FAINT, "centre")
            x += width + 1
