"""What a screen can do: one list gives both its keys and its footer."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from tressette_tui.screens.draw.canvas import Area, width_of
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.things import Action
from tressette_tui.text.catalogue import _

GAP = 3  # columns between commands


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

    @property
    def width(self) -> int:
        return width_of(self.key_cap) + 1 + width_of(self.label)


def width_of_commands(commands: Sequence[Command]) -> int:
    return sum(command.width + GAP for command in commands) - GAP


def draw_commands(row: Area, commands: Sequence[Command], key_ink: Ink, ink: Ink) -> None:
    """Side by side, each with its key before its label."""
    x = 0
    for command in commands:
        place, ready = row.part(x, 0, command.width), command.ready
        used = place.text(
            command.key_cap, key_ink if ready else Ink.FAINT, bold=ready, literal=True
        )
        place.part(used + 1, 0).text(command.label, ink if ready else Ink.FAINT)
        place.on_click(command.label, command.action, ready=ready)
        x += command.width + GAP


class Footer:
    """The keys with their labels in a terminal, in `rows` lines at most."""

    def __init__(self, commands: Sequence[Command], width: int, rows: int) -> None:
        shown = [command for command in commands if command.label]
        while len(lines := _lines(shown, width)) > max(1, rows):
            shown.remove(min(reversed(shown), key=lambda command: command.priority))
        self._lines, self.height = lines, len(lines)

    def draw(self, area: Area) -> None:
        for y, line in enumerate(self._lines):
            draw_commands(area.part(1, y), line, Ink.TEXT, Ink.SOFT)


def _lines(commands: Sequence[Command], width: int) -> list[list[Command]]:
    lines: list[list[Command]] = [[]]
    room = width - 2
    for command in commands:
        if lines[-1] and command.width > room:
            lines.append([])
            room = width - 2
        lines[-1].append(command)
        room -= command.width + GAP
    return lines
