"""The book's page: each maxim with its reason and an example, and the four tips beside them."""

from collections.abc import Iterator

from tressette_tui.ai.book import KEEPS_PAIRS, MAXIMS, When
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.footer import Command
from tressette_tui.screens.learn.lessons import example
from tressette_tui.screens.pages.blocks import Block, Heading, Paragraph, Title
from tressette_tui.screens.pages.page import Page
from tressette_tui.text import book


class BookPage(Page):
    def heading(self) -> str:
        return book.title()

    def own_commands(self) -> list[Command]:
        return [self.back(), self.app.names_command()]

    def blocks(self) -> list[Block]:
        page: list[Block] = [Paragraph(book.introduction())]
        for when in When:
            page.append(Title(book.heading(when)))
            for number, maxim in enumerate(MAXIMS, 1):
                if maxim.when is when:
                    page += [Heading(f"{number}. {book.name(maxim.id)}"), *_maxim(maxim.id)]
        heading, count = book.ending()
        return [*page, Title(heading), Paragraph(count), Paragraph(book.tip(None), Ink.SOFT)]


def _maxim(maxim: str) -> Iterator[Block]:
    yield Paragraph(f"{book.sentence(maxim)} {book.reason(maxim)}")
    if maxim == KEEPS_PAIRS:
        yield Paragraph(book.with_drawn_declarations(), Ink.SOFT)
    if tip := book.tip(maxim):
        yield Paragraph(tip, Ink.SOFT)
    yield from example(maxim)
