"""What a screen can do: one list gives both its keys and its footer."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from tressette_tui.screens.draw.canvas import Area, width_of
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.things import Action
from tressette_tui.text.catalogue import _

_GAP = 3


@dataclass(slots=True)  # not frozen, which is slow to make: a server makes thousands a second
class Command:
    keys: str  # separated by spaces; the first is the one shown
    label: str  # empty for a key that the footer leaves out
    action: Action
    priority: int = 5  # a short footer drops the lowest first
    ready: bool = True  # false for the moment that the key has to wait
    button: bool = True  # false if only a terminal's footer needs to show it
    cap: str = ""  # shown in place of the first key
    subject: Hashable = None  # what it acts on, where the label does not say

    @property
    def key(self) -> str:
        return self.keys.partition(" ")[0]

    @property
    def key_cap(self) -> str:
        if self.cap or len(key := self.key) == 1:
            return self.cap or self.key
        names = {"enter": _("Enter"), "space": _("Space"), "escape": "Esc"}
        arrows = {"left": "←", "right": "→", "pageup": "↑", "pagedown": "↓"}
        return {**names, **arrows}.get(key, key)


class Footer:
    """The keys with their labels in a terminal, in `rows` lines at most."""

    def __init__(self, commands: Sequence[Command], width: int, rows: int) -> None:
        shown = [command for command in commands if command.label]
        while len(lines := _lines(shown, width)) > max(1, rows):
            shown.remove(min(reversed(shown), key=lambda command: command.priority))
        self._lines, self.height = lines, len(lines)

    def draw(self, area: Area) -> None:
        for y, line in enumerate(self._lines):
            x = 1
            for command in line:
                place = area.part(x, y, _size(command))
                key_ink, ink = (Ink.TEXT, Ink.SOFT) if command.ready else (Ink.FAINT, Ink.FAINT)
                used = place.text(command.key_cap, key_ink, bold=command.ready, literal=True)
                place.part(used + 1, 0).text(command.label, ink)
                place.on_click(command.label, command.action, ready=command.ready)
                x += place.width + _GAP


def _size(command: Command) -> int:
    return width_of(command.key_cap) + 1 + width_of(command.label)


def _lines(commands: Sequence[Command], width: int) -> list[list[Command]]:
    lines: list[list[Command]] = [[]]
    room = width - 2
    for command in commands:
        if lines[-1] and _size(command) > room:
            lines.append([])
            room = width - 2
        lines[-1].append(command)
        room -= _size(command) + _GAP
    return lines
