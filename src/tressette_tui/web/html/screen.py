"""A screen as elements: its header, a page's blocks or a table's picture, and its commands."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tressette_tui.engine.rules import TRICKS
from tressette_tui.screens.footer import Command
from tressette_tui.screens.pages.page import Page
from tressette_tui.screens.scene import Scene
from tressette_tui.screens.table.scene import TableScene
from tressette_tui.text.catalogue import _
from tressette_tui.web.html.controls import Controls
from tressette_tui.web.html.elements import Element, classes, element, reader, words
from tressette_tui.web.html.page import page_elements
from tressette_tui.web.html.table import spoken, table_elements

# These commands go in the header as signs, which leaves the footer to the game.
_SIGNS = {"escape": "back", "?": "help", "m": "menu"}


class Shown(NamedTuple):
    tree: Element
    controls: Controls
    spoken: str  # what a screen reader says unasked
    goes_back: bool  # whether the screen has a use for Esc, and so for the browser's Back


def show(scene: Scene, keys: bool) -> Shown:
    """`keys` is whether there is a keyboard, whose keys are then shown."""
    controls, commands = Controls(keys), scene.commands()
    if isinstance(scene, TableScene):
        picture = scene.picture()
        trick = _("Trick {number} of {total}", number=picture.trick_number, total=TRICKS)
        titles, said = _titles(trick, picture.title, reader()), spoken(picture)
        body = table_elements(picture, scene.pointer(), controls)
    else:
        assert isinstance(scene, Page)
        titles, said = _titles(scene.heading(), "", reader()), ""
        body = page_elements(scene, controls)
    offered = [command for command in commands if command.label and command.button]
    signs = {command.key: command for command in offered if command.key in _SIGNS}
    back, *others = (_sign(signs[key], controls) if key in signs else None for key in _SIGNS)
    footer = [controls.command(command) for command in offered if command.key not in _SIGNS]
    tree = element(
        "div",
        classes("screen", keys=keys),
        element("header", "", back, titles, *others),
        body,
        element("footer", "", *footer) if footer else None,
        _notices(scene, controls),
    )
    return Shown(tree, controls, said, _has_escape(commands))


def _has_escape(commands: Sequence[Command]) -> bool:
    return any("escape" in command.keys for command in commands)


@lru_cache(maxsize=512)
def _titles(title: str, beside: str, _reader: object) -> Element:
    more = element("p", "", *words(beside)) if beside else None
    return element("div", "titles", element("h1", "", *words(title), tabindex="-1"), more)


def _sign(command: Command, controls: Controls) -> Element:
    key, name = command.key, command.label
    tip = f"{name} ({command.key_cap})" if controls.keys else None
    look, ready = f"sign {_SIGNS[key]}", command.ready
    return controls.button(
        name, command.action, look, ready=ready, id=key, key=key, aria_label=name, title=tip
    )


def _notices(scene: Scene, controls: Controls) -> Element | None:
    if not (text := " ".join(scene.app.notices)):
        return None
    button = controls.button(text, scene.app.dismiss_notices, "", *words(text), id="notices")
    return element("div", "notices", button, role="alert", key="notices")
