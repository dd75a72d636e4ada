"""A table's `Picture` as elements. table.css places the parts for each shape of screen."""

from functools import cache, lru_cache, partial

from tressette_tui.engine import Card, Trick
from tressette_tui.screens.table.picture import Held, Line, Picture, Pointer, Score, Slot
from tressette_tui.text.catalogue import _
from tressette_tui.text.names import card_name, rank_letter, rank_name, suit_name
from tressette_tui.web.html.controls import Controls
from tressette_tui.web.html.elements import (
    Element,
    classes,
    element,
    picture_of,
    reader,
    tint,
    words,
)

_NO_CARD = element("span", "card empty")


def table_elements(picture: Picture, pointer: Pointer | None, controls: Controls) -> Element:
    plaque = element("h2", "", *words(picture.plaque)) if picture.plaque else None
    middle = (
        _monte(picture.monte_count, picture.monte_top, reader()),
        _part("plaque", plaque) if plaque else _trick(picture.slots, _names(picture), reader()),
        _previous(picture),
    )
    felt = element(
        "div",
        classes("felt", tracking=picture.tracker),
        _scores(picture.goal, picture.scores, reader()),
        _part("middle", *middle),
        _message(picture, controls),
        _hand(picture, None if plaque else pointer, controls),
        _other_hand(picture),
        _offer(picture, controls),
        _tracker(picture) if picture.tracker else None,
    )
    return element("main", "table", felt)


def spoken(picture: Picture) -> str:
    """For a screen reader: the cards on the table, which the lines leave to the eye, then those."""
    slots = zip(_names(picture), picture.slots, strict=True)
    cards = [f"{name}: {card_name(slot.card)}." for name, slot in slots if slot.card]
    return picture.plaque or " ".join([*cards, *(line.text for line in picture.lines)])


def _part(name: str, *content: Element | None, **more: object) -> Element:
    return element("div", name, *content, key=name, **more)


def _unseen_heading(text: str) -> Element:
    return element("h2", "unseen", text, tabindex="-1")


def _names(picture: Picture) -> tuple[str, str]:
    return picture.name(1 - picture.view.seat), picture.name(picture.view.seat)


def _named(card: Card, *parts: str) -> tuple[Element, Element]:
    """A card, and the parts of its name to stand under it."""
    name = (element("span", "", part) for part in parts)
    return picture_of(card), element("span", "card-name", *name, dir="auto", aria_hidden="true")


# Most of a table is the same from one card to the next, and for every visitor, so it is cached.


@lru_cache(maxsize=2048)
def _scores(goal: str, scores: tuple[Score, Score], _reader: object) -> Element:
    def row(score: Score) -> Element:
        return element(
            "div",
            classes("score", **{"to-play": score.to_play}),
            element("span", "who", *words(score.name), " "),
            element("b", "", score.thirds),
            element("span", "way", style=f"--share:{score.share:.0%}"),
            element("span", "note", *words(score.note)),
            element("span", "more", *words(score.more)),
        )

    return _part("scores", element("h2", "", *words(goal)), *map(row, scores))


@lru_cache(maxsize=128)
def _monte(count: int, top: Card | None, _reader: object) -> Element:
    pile = picture_of(top) if count else _NO_CARD
    return _part("monte", pile, element("p", "", _("Monte"), " ", element("b", "", str(count))))


@lru_cache(maxsize=2048)
def _trick(slots: tuple[Slot, Slot], names: tuple[str, str], _reader: object) -> Element:
    places = (
        element(
            "div",
            classes("place", dimmed=slot.dimmed, marked=slot.won),
            element("span", "owner", *words(name)),
            *(_named(slot.card, card_name(slot.card)) if slot.card else [_NO_CARD]),
        )
        for name, slot in zip(names, slots, strict=True)
    )
    return _part("trick", _unseen_heading(_("On the table")), *places)


def _previous(picture: Picture) -> Element | None:
    return _taken(picture.previous, picture.view.seat, reader()) if picture.previous else None


@lru_cache(maxsize=1024)
def _taken(trick: Trick, seat: int, _reader: object) -> Element:
    places = (
        element("div", classes("place", dimmed=by != trick.winner), picture_of(trick.card_of(by)))
        for by in (1 - seat, seat)
    )
    return _part("previous", element("h2", "", _("Previous trick")), *places)


def _other_hand(picture: Picture) -> Element | None:
    """Only the cards of it that are known."""
    places = [_known(card, card in picture.other_marked, reader()) for card in picture.other_shown]
    heading = _unseen_heading(picture.name(1 - picture.view.seat))
    return _part("other", heading, *places) if places else None


@cache
def _known(card: Card, marked: bool, _reader: object) -> Element:
    return element("div", classes("place", marked=marked), picture_of(card))


def _line(line: Line, controls: Controls, look: str = "") -> Element:
    look = classes(look, tint(line.ink), bold=line.bold)
    if line.click:
        return controls.button(line.text, line.click, look, *words(line.text))
    return element("p", look, *words(line.text))


def _message(picture: Picture, controls: Controls) -> Element:
    lines = [_line(line, controls) for line in picture.lines]
    lines += [_line(line, controls, "aside") for line in picture.asides]
    buttons = [controls.command(command, "pill") for command in picture.buttons if command.label]
    # It can take the focus where it may have to be scrolled.
    speech = _part("speech", *lines, tabindex="0" if len(lines) > 1 else None)
    return _part("message", speech, _part("pills", *buttons) if buttons else None)


def _offer(picture: Picture, controls: Controls) -> Element | None:
    if not (offer := picture.offer):
        return None
    text = element("p", "", *words(offer.text)) if offer.text else None
    choices = (controls.command(choice, "pill") for choice in offer.choices)
    return _part(classes("offer", urgent=offer.urgent), text, *choices)


def _tracker(picture: Picture) -> Element:
    legend = picture.legend

    def row(name: str, *cells: Element) -> Element:
        return element("tr", "", element("th", "", name, scope="row"), *cells)

    rows = (
        row(
            suit_name(suit),
            *(
                element("td", where.name.lower(), rank_letter(card.rank), title=legend[where])
                if where in legend
                else element("td", "played", "·")
                for card, where in cards.items()
            ),
        )
        for suit, cards in picture.tracked.items()
    )
    keys = (element("span", where.name.lower(), word) for where, word in legend.items())
    body = element("tbody", "", *rows)
    return _part("tracker", element("table", "", element("caption", "", *keys), body))


def _hand(picture: Picture, pointer: Pointer | None, controls: Controls) -> Element:
    places, who = [], reader()
    for held in picture.held:
        if held and pointer:
            click, hover = partial(pointer.click, held.card), partial(pointer.hover, held.card)
            controls.add(held.card, click, hover, id=held.card)
        places.append(_held(held, bool(pointer), controls.keys, who))
    return _part("hand", _unseen_heading(_("Your hand")), *places)


@lru_cache(maxsize=2048)
def _held(held: Held | None, tappable: bool, keys: bool, _reader: object) -> Element:
    if held is None:
        return element("div", "place", key="empty")
    name = card_name(held.card)
    look = classes("place", dimmed=held.dimmed, lifted=held.lifted, marked=held.marked)
    content = (
        *_named(held.card, rank_name(held.card.rank), suit_name(held.card.suit)),
        element("span", "tag", held.tag) if held.tag else None,
        element("kbd", "", held.key) if keys and tappable and held.key else None,
    )
    if not tappable:
        return element("div", look, *content, key=held.card)
    return element(
        "button",
        look,
        *content,
        key=held.card,
        data_tap=held.card,
        data_hover="" if keys else None,
        aria_label=f"{name}, {held.tag}" if held.tag else name,
        aria_disabled=None if held.key else "true",
        tabindex=None if held.key else "-1",
    )
