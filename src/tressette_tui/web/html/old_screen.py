"""A canvas as the elements of a page: its header, its body or its table, and its commands."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region

from tressette_tui.screens.draw import things
from tressette_tui.screens.draw.canvas import Canvas
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.things import (
    Button,
    Entry,
    Header,
    Holder,
    Option,
    Paragraph,
    Section,
    Thing,
)
from tressette_tui.screens.footer import Command
from tressette_tui.screens.pages.blocks import Field
from tressette_tui.screens.pages.page import Page
from tressette_tui.text.catalogue import _
from tressette_tui.text.names import card_name
from tressette_tui.web.html import old_figures as figures
from tressette_tui.web.html.boxes import Box, Phrase, bands, grid, phrased
from tressette_tui.web.html.controls import Controls
from tressette_tui.web.html.elements import (
    Element,
    classes,
    colour,
    element,
    picture_of,
    reader,
    words,
)

# These commands go in the header as signs, which leaves the footer to the game.
_SIGNS = {"escape": "back", "?": "help", "m": "menu"}
_INERT = things.Text | things.Fill | things.Bar | things.Columns  # nothing in these can be tapped


class Shown(NamedTuple):
    tree: Element
    controls: dict[str, Button | Entry]  # by the id that the page sends back
    spoken: str  # what a screen reader says unasked


def show(canvas: Canvas, commands: Sequence[Command], keys: bool) -> Shown:
    """`keys` is whether there is a keyboard, whose keys are then shown."""
    return _Screen(canvas.rtl, keys).show(canvas, commands)


class _Screen:
    def __init__(self, rtl: bool, keys: bool) -> None:
        self._rtl, self._keys = rtl, keys
        self._controls: dict[str, Button | Entry] = {}
        self._notes = Counter[str]()

    def show(self, canvas: Canvas, commands: Sequence[Command]) -> Shown:
        header = next((t for t in canvas.things if isinstance(t, Header)), None)
        section = next((t for t in canvas.things if isinstance(t, Section)), None)
        rest = [thing for thing in canvas.things if not isinstance(thing, Header | Section)]
        whole = Region(0, 0, canvas.width, len(canvas.rows))
        if section and section.name == "table":
            banner = self.sheet(rest, whole, "banner", role="alert") if rest else None
            body = element("main", "table", *self._inside(section), banner)
        else:
            sheet = self.sheet(rest, section.region if section else whole, "sheet")
            body = element("main", "page", sheet, self._shared_note(rest), tabindex="0")
        offered = [c for c in commands if c.label and (c.button or self._keys)]
        signs = {c.keys.split()[0]: c for c in offered if c.button and c.keys.split()[0] in _SIGNS}
        footer = [self._command(c) for c in offered if c not in signs.values()]
        tree = element(
            "div",
            classes("screen", keys=self._keys),
            self._header(header, signs),
            body,
            element("footer", "", *footer) if footer else None,
        )
        return Shown(tree, self._controls, section.spoken if section else "")

    def _words(self, text: str) -> tuple[Element | str, ...]:
        return words(str(text), self._rtl)

    def _id(self, control: Button | Entry, id: str = "") -> str:
        """The same from one drawing to the next, as long as the control stays what it is."""
        id = id or f"{zlib.crc32(control.name.encode(errors='replace')):x}.{len(self._controls)}"
        self._controls[id] = control
        return id

    def _button(
        self,
        button: Button,
        look: str,
        *content: Element | str | None,
        id: str = "",
        **more: object,
    ) -> Element:
        """It is never `disabled`, which would take the focus from a screen reader."""
        more = {"aria_disabled": None if button.ready else "true", **more}
        hover = "" if button.hover and self._keys else None
        id = self._id(button, id)
        return element("button", look, *content, data_tap=id, data_hover=hover, **more)

    # The header and the footer

    def _header(self, header: Header | None, signs: dict[str, Command]) -> Element:
        back, *others = (self._sign(key, signs[key]) if key in signs else None for key in _SIGNS)
        title, end = (header.middle or header.title, header.end) if header else (_("Tressette"), "")
        titles = element(
            "div",
            "titles",
            element("h1", "", *self._words(title), tabindex="-1"),
            element("p", "", *self._words(end)) if end else None,
        )
        return element("header", "", back, titles, *others)

    def _sign(self, key: str, command: Command) -> Element:
        tip = f"{command.label} ({command.key_cap})" if self._keys else None
        look, name = f"sign {_SIGNS[key]}", command.label
        return self._button(_of(command), look, id=key, key=key, aria_label=name, title=tip)

    def _command(self, command: Command) -> Element:
        key = command.keys.split()[0]
        cap = element("kbd", "", command.key_cap, aria_hidden="true" if command.button else None)
        content = cap if self._keys else None, element("span", "", *self._words(command.label))
        if not command.button:
            return element("span", "tip", *content, key=key)
        look = classes("command", first=key == "enter")
        return self._button(_of(command), look, *content, id=f"{key} {command.label}", key=key)

    # The table

    def _inside(self, section: Section) -> Iterator[Element]:
        if section.label:
            yield element("h2", "", *self._words(section.label), tabindex="-1")
        if section.holders:
            yield element("div", "holders", *map(self._holder, section.holders))
        for inner in section.things:
            if isinstance(inner, Section):
                look, focus = f"section {inner.name}", "0" if inner.scrolls else None
                yield element("div", look, *self._inside(inner), key=inner.name, tabindex=focus)
        rest = tuple(thing for thing in section.things if not isinstance(thing, Section))
        if rest and all(isinstance(thing, _INERT) for thing in rest):
            yield _inert_panel(rest, section.region, self._rtl, reader())
        elif rest:
            yield self.sheet(rest, section.region, "panel")

    def _holder(self, holder: Holder) -> Element:
        ready = hovers = None
        if holder.button and holder.card:
            self._id(holder.button, holder.card)
            ready, hovers = holder.button.ready, bool(holder.button.hover and self._keys)
        bare = holder._replace(button=None, key=holder.key if self._keys else "")
        return _card_holder(bare, ready, hovers, self._rtl, reader())

    # A page's body, or a panel

    def sheet(self, found: Sequence[Thing], span: Region, look: str, **more: str) -> Element:
        self._notes.update(thing.note for thing in found if isinstance(thing, Option))
        children, bottom, plot = [], None, None
        for band in bands(phrased(found, self._rtl)):
            if bottom is not None and min(box.region.y for box in band) > bottom:
                children.append(element("div", "gap"))
            plot = _plot_span(band, plot)
            children.append(self._band(band, plot or span))
            bottom = max(box.region.bottom for box in band)
        return element("div", look, *children, style=f"--cells:{span.width}", **more)

    def _band(self, band: list[Box], span: Region) -> Element:
        first, *rest = band
        if isinstance(first, Option):
            return self._option(first, rest, span)
        if isinstance(first, Paragraph) and not rest:
            return self._paragraph(first)
        if all(isinstance(box, Phrase | things.Fill) for box in band):
            return _plain_band(tuple(band), span, self._rtl, reader())
        return element("div", "band", grid(band, span, self._rtl, self._box))

    def _paragraph(self, text: Paragraph) -> Element:
        look = classes(
            text.align, text.style, bold=text.bold, bullet=text.mark, keyed=len(text.mark) > 1
        )
        style, content = f"color:{colour(text.ink)}", self._words(text.text)
        if text.button:
            return self._button(text.button, f"offer {look}", *content, style=style)
        if text.mark:
            mark = element("b", "", text.mark, dir="ltr")
            content = (element("span", "", mark), element("span", "", *content))
        return element("h2" if text.style == "heading" else "p", look, *content, style=style)

    def _option(self, option: Option, inside: list[Box], span: Region) -> Element:
        """A note that many rows share is left to `_shared_note`."""
        own_note = option.note and self._notes[option.note] == 1
        note = element("span", "note", *self._words(option.note)) if own_note else None
        look = classes("option", selected=option.selected, setting=option.value)
        if not (option.value and option.back):
            content = grid(inside, span, self._rtl, self._box)
            return element("div", look, self._button(option.button, "", content, note))
        name, value = option.button.name, self._words(option.value)
        label = element("span", "label", *self._words(name), " ")
        forward = self._button(option.button, "", label, element("b", "value", *value), note)
        back = _("{setting}: the one before", setting=name)
        return element("div", look, forward, self._button(option.back, "before", aria_label=back))

    def _shared_note(self, found: Sequence[Thing]) -> Element | None:
        """It is about the selected row, and only a keyboard selects a row without opening it."""
        chosen = next((t for t in found if isinstance(t, Option) and t.selected), None)
        if not (self._keys and chosen and chosen.note and self._notes[chosen.note] > 1):
            return None
        return element("p", "shared-note", *self._words(chosen.note))

    def _box(self, box: Box) -> Element | None:
        match box:
            case things.Face():
                look = classes("holder", dimmed=box.dimmed, marked=box.marked)
                return element("span", look, picture_of(box.card))
            case Button():
                return self._button(box, classes("over", raised=box.ground), aria_label=box.name)
            case Paragraph():
                return self._paragraph(box)
            case things.Bar():
                return figures.bar(box)
            case things.Plot():
                return figures.plot(box)
            case things.Curve():
                return figures.curve(box, self._rtl)
            case things.Columns():
                return figures.table(box, self._rtl)
            case things.QrCode():
                return figures.qr_code(box)
            case things.Link():
                return figures.link(box)
            case Entry():
                return figures.entry(box, self._id(box))
        return _fill(box)


def _plot_span(band: list[Box], above: Region | None) -> Region | None:
    """The cells of a plot in this band, or of the one above if the band has that plot's marks.

    A plot takes a whole number of cells for each bar, and here it is stretched to the full width.
    """
    extent = Region.from_union([box.region for box in band])
    if any(isinstance(box, things.Plot) for box in band):
        return extent
    below = above and above.contains_region(extent.translate((0, -1))) and extent.height == 1
    return above if below else None


# Most of a table is the same from one card to the next, and for every visitor.


@lru_cache(maxsize=2048)
def _card_holder(
    holder: Holder, ready: bool | None, hovers: bool | None, rtl: bool, _reader: object
) -> Element:
    """`ready` and `hovers` are those of its button, or None if it has none."""
    card, label = holder.card, words(holder.label, rtl)
    content = (
        element("span", "label", *label) if label else None,
        picture_of(card) if card or holder.face_down else element("span", "card empty"),
        element("span", "badge", *words(holder.badge, rtl)) if holder.badge else None,
        element("kbd", "", holder.key) if holder.key else None,
    )
    look = classes("holder", dimmed=holder.dimmed, lifted=holder.lifted, marked=holder.marked)
    if ready is None or card is None:
        return element("div", look, *content)
    return element(
        "button",
        look,
        *content,
        key=card,
        data_tap=card,
        data_hover="" if hovers else None,
        aria_label=f"{card_name(card)}, {holder.badge}" if holder.badge else card_name(card),
        aria_disabled="true" if holder.dimmed or not ready else None,
    )


@lru_cache(maxsize=512)
def _inert_panel(found: tuple[Thing, ...], span: Region, rtl: bool, _reader: object) -> Element:
    return _Screen(rtl, keys=False).sheet(found, span, "panel")


@lru_cache(maxsize=1024)
def _plain_band(band: tuple[Box, ...], span: Region, rtl: bool, _reader: object) -> Element:
    return element("div", "band", grid(band, span, rtl, _fill))


def _fill(box: Box) -> Element | None:
    if not isinstance(box, things.Fill) or box.ground is Ink.FELT:
        return None
    return element("span", "fill", style=f"background:{colour(box.ground)}")


def _of(command: Command) -> Button:
    return Button(Region(), command.label, command.action, ready=command.ready)


def show_old(page: Page, controls: Controls) -> Element:
    from tressette_tui.text.catalogue import right_to_left

    page.canvas = Canvas(43 if not controls.keys else 80, right_to_left(), "off", True)
    page.draw(page.canvas.grow(40))
    shown = show(page.canvas, page.commands(), controls.keys)
    for id, control in shown.controls.items():
        if isinstance(control, Button):
            controls.buttons[id] = control
        else:
            controls.field = Field(*control[1:])
    return shown.tree
