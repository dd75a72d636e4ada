"""A page's blocks as elements."""

from collections import Counter
from functools import partial
from itertools import count, groupby
from typing import Any

from tressette_tui.screens.pages import blocks as b
from tressette_tui.screens.pages.page import Page
from tressette_tui.text.catalogue import _
from tressette_tui.web.html import figures
from tressette_tui.web.html.controls import Controls
from tressette_tui.web.html.elements import Element, classes, element, picture_of, tint, words


def page_elements(page: Page, controls: Controls) -> Element:
    sheet = element("div", "sheet", *_Blocks(page, controls).all(), style=f"--cells:{page.WIDTH}")
    return element("main", "page", sheet, tabindex=None if page.items else "0")


class _Blocks:
    def __init__(self, page: Page, controls: Controls) -> None:
        self._page, self._controls, self._indices = page, controls, count()
        self._notes = Counter(item.note for item in page.items)

    def all(self) -> list[Element | None]:
        found: list[Element | None] = []
        for look, run in groupby(self._page.content, _group):
            blocks = [*run]
            elements = [*map(self._block, blocks)]
            elements += (self._note(block.note) for block in blocks if isinstance(block, b.Button))
            found += [element("div", look, *elements)] if look else elements
        return found

    def _block(self, block: b.Block) -> Element | None:
        match block:
            case b.Title(text, ink, grand):
                return element("h2", classes("title", tint(ink), grand=grand), *words(text))
            case b.Heading(text):
                return element("h2", "", *words(text))
            case b.Paragraph():
                return _paragraph(block)
            case b.Bullets():
                return _bullets(block)
            case b.Table():
                return self._table(block)
            case b.Cards():
                return _cards(block)
            case b.Link():
                return self._link(block)
            case b.Choice():
                return self._choice(block)
            case b.Button(label, main=main):
                look = classes("command", first=main)
                return self._item(next(self._indices), label, look, *words(label))
            case b.Score():
                return figures.score(block)
            case b.Plot():
                return figures.plot(block)
            case b.Curve():
                return figures.curve(block)
            case b.QrCode(text, beside):
                said = (_paragraph(each._replace(centred=True)) for each in beside)
                return element("div", "invitation", figures.qr_code(text), *said)
            case b.Share(text):
                return figures.share(text)
            case b.Field():
                return figures.field(block)
        return None

    def _item(
        self, index: int, name: str, look: str, *content: Element | str | None, **more: Any
    ) -> Element:
        """The selection follows the mouse and the keyboard's focus, which both hover."""
        look = classes(look, selected=index == self._page.selected)
        click, select = partial(self._page.pick, index), partial(self._page.select, index)
        return self._controls.button(
            name,
            click,
            look,
            *content,
            hover=select,
            data_hover="" if self._controls.keys else None,
            **more,
        )

    def _note(self, note: str) -> Element | None:
        """One that several rows share would only be noise."""
        return element("span", "note", *words(note)) if note and self._notes[note] == 1 else None

    def _link(self, link: b.Link) -> Element:
        return self._item(
            next(self._indices),
            link.label,
            "option",
            element("span", classes("label", tint(link.ink), bold=link.detail), *words(link.label)),
            element("span", "value", *words(link.value)) if link.value else None,
            element("span", "detail", *words(link.detail)) if link.detail else None,
            self._note(link.note),
        )

    def _choice(self, choice: b.Choice) -> Element:
        """A tap anywhere steps on, and one on the first arrow steps back."""
        index, name = next(self._indices), choice.label
        label = element("span", "label", *words(name), " ")
        value = element("b", "value", *words(choice.values[choice.chosen]))
        on = self._item(index, name, "option", label, value, self._note(choice.note))
        step_back, name = (
            partial(self._page.pick, index, -1),
            _("{setting}: the one before", setting=name),
        )
        back = self._controls.button(name, step_back, "before", aria_label=name, tabindex="-1")
        return element("div", "setting", on, back)

    def _table(self, table: b.Table) -> Element:
        shown = next(x for x in count() if x not in table.spare)

        def look(x: int, *more: str) -> str:
            return classes(*more, figure=x >= table.words, spare=x in table.spare)

        def line(row: b.Row) -> Element:
            cells = [[*words(cell.text)] for cell in row.tinted]
            if row.open:  # the styles stretch it over the row
                index = next(self._indices)
                cells[shown].append(self._item(index, row.label, "whole-row", aria_label=row.label))
            tags = (
                element("td" if x else "th", look(x, tint(cell.ink)), *cells[x])
                for x, cell in enumerate(row.tinted)
            )
            return element("tr", classes(bold=row.bold), *tags)

        names = [
            element("th", look(x), *words(text), scope="col") for x, text in enumerate(table.head)
        ]
        head = element("thead", "", element("tr", "", *names)) if names else None
        body = element("tbody", "", *map(line, table.rows))
        return element("table", classes(opens=any(row.open for row in table.rows)), head, body)


def _group(block: b.Block) -> str:
    if isinstance(block, b.Link | b.Choice):
        return "options"
    return "buttons" if isinstance(block, b.Button) else ""


def _paragraph(text: b.Paragraph) -> Element:
    look = classes(tint(text.ink), centre=text.centred, bold=text.bold)
    return element("p", look, *words(text.text))


def _bullets(bullets: b.Bullets) -> Element:
    if not bullets.marks:
        return element("ul", "", *(element("li", "", *words(text)) for text in bullets.texts))
    pairs = (
        (element("dt", "", element("bdi", "", mark)), element("dd", "", *words(text)))
        for mark, text in zip(bullets.marks, bullets.texts, strict=True)
    )
    return element("dl", "", *(part for pair in pairs for part in pair))


def _cards(block: b.Cards) -> Element:
    def figure(index: int) -> Element:
        card, caption = block.cards[index], "".join(block.captions[index : index + 1])
        under = element("figcaption", "", *words(caption)) if caption else None
        return element("figure", classes(marked=card in block.marked), picture_of(card), under)

    return element("div", "cards", *map(figure, range(len(block.cards))))
