"""The book's page: each maxim with its reason and an example, and the four tips beside them."""

from collections.abc import Iterator

from tressette_tui.ai.book import KEEPS_PAIRS, MAXIMS, When, read
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.footer import Command
from tressette_tui.screens.pages.blocks import Block, Cards, Heading, Paragraph, Title
from tressette_tui.screens.pages.page import Page
from tressette_tui.text import book
from tressette_tui.text.catalogue import _
from tressette_tui.text.hints import by_maxim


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


def example(maxim: str) -> list[Block]:
    """The cards of a maxim's example, with the hint that it would get."""
    view = book.example(maxim)
    card, played = read(view).cards[0], _("Led") if view.led else _("Played")
    captions = [played] * len(view.plays) + [""] * len(view.hand)
    hint = Paragraph(by_maxim(view, card, maxim), Ink.SOFT, centred=True)
    return [Cards(view.plays + view.hand, captions, marked=[card]), hint]
