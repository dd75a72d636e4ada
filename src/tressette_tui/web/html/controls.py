"""The buttons of one screen, by the ids that the page sends back, and its field."""

import zlib
from functools import lru_cache

from textual.geometry import NULL_REGION

from tressette_tui.screens.draw.things import Action, Button
from tressette_tui.screens.footer import Command
from tressette_tui.web.html.elements import Element, classes, element, reader, words


class Controls:
    def __init__(self, keys: bool) -> None:
        """`keys` is whether there is a keyboard, whose keys are then shown."""
        self.keys = keys
        self.buttons: dict[str, Button] = {}

    def add(
        self,
        name: str,
        click: Action,
        hover: Action | None = None,
        ready: bool = True,
        id: str = "",
    ) -> str:
        """Returns the id for `data-tap`, which lasts as long as the button stays what it is."""
        id = id or f"{zlib.crc32(name.encode(errors='replace')):x}.{len(self.buttons)}"
        self.buttons[id] = Button(NULL_REGION, name, click, hover, ready)
        return id

    def button(
        self,
        name: str,
        click: Action,
        look: str,
        *content: Element | str | None,
        hover: Action | None = None,
        ready: bool = True,
        id: str = "",
        **more: object,
    ) -> Element:
        """It is never `disabled`, which would take the focus from a screen reader."""
        id, waits = self.add(name, click, hover, ready, id), None if ready else "true"
        return element("button", look, *content, data_tap=id, aria_disabled=waits, **more)

    def command(self, command: Command, look: str = "command") -> Element:
        key, label, ready = command.key, command.label, command.ready
        id = self.add(label, command.action, ready=ready, id=f"{key} {label}")
        return _command(id, key, label, command.key_cap if self.keys else "", ready, look, reader())


@lru_cache(maxsize=512)
def _command(
    id: str, key: str, label: str, cap: str, ready: bool, look: str, _reader: object
) -> Element:
    return element(
        "button",
        classes(look, first=key == "enter"),
        element("kbd", "", cap, aria_hidden="true") if cap else None,
        element("span", "", *words(label)),
        data_tap=id,
        aria_disabled=None if ready else "true",
        key=key,
    )
