"""The real game with one more key, at which it tells the terminal what is on its screen.

Screens are known by their classes and keys by their commands, so a new one needs nothing here.
"""

import json
import pkgutil
import re
import sys
from importlib import import_module

from textual import events

from tressette_tui import cli, screens
from tressette_tui.screens.app import TressetteApp
from tressette_tui.screens.draw.things import Button, Face, Text
from tressette_tui.screens.friends.waiting import WaitingPage
from tressette_tui.screens.pages.page import Page
from tressette_tui.screens.scene import Scene
from tressette_tui.screens.table.play import PlayScreen
from tressette_tui.screens.table.scene import TableScene

QUESTION = "\x14"  # Ctrl+T
ANSWER = re.compile(rb"\x1b_screen([^\x1b]*)\x1b\\")
TOO_SMALL = "too small"


def every_screen():
    """Their classes by name, with those that others are built on."""
    for module in pkgutil.walk_packages(screens.__path__, f"{screens.__name__}."):
        import_module(module.name)
    kinds = [Scene]
    for kind in kinds:
        kinds += kind.__subclasses__()
    return {kind.__name__: kind for kind in kinds}


def describe(scene):
    canvas = scene.canvas
    commands = scene.commands() if scene.fits else []
    if scene.fits and isinstance(scene, TableScene):
        picture = scene.picture()
        commands = [*commands, *picture.buttons, *(picture.offer.choices if picture.offer else ())]
    view = scene.view_to_play() if isinstance(scene, PlayScreen) else None
    faces = {thing.card for thing in canvas.things if isinstance(thing, Face)}
    return {
        "screen": type(scene).__name__ if scene.fits else TOO_SMALL,
        "language": scene.app.settings.language,
        "size": [canvas.width, len(canvas.rows)],
        "words": [thing.text for thing in canvas.things if isinstance(thing, Text)],
        "buttons": [thing.region for thing in canvas.things if isinstance(thing, Button)],
        "keys": [command.key for command in commands if command.ready],
        "items": len(scene.items) if isinstance(scene, Page) else 0,
        "hand": view and sorted(str(card) for card in view.hand if card in faces),  # if to play
        "link": isinstance(scene, WaitingPage) and str(scene._invitation),
    }


def main():
    usual = TressetteApp.on_event

    async def on_event(app, event):
        if not (isinstance(event, events.Key) and event.character == QUESTION):
            await usual(app, event)
        elif app.screen_stack and app.scene.canvas.rows:
            app.send(f"\x1b_screen{json.dumps(describe(app.scene))}\x1b\\")

    TressetteApp.on_event = on_event
    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
