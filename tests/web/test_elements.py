"""A canvas as HTML."""

import re

import pytest

from tests.ui.walk import screens_to_walk
from tests.web.gallery import NOT_FOR_VISITORS, sights, text_of
from tests.web.sockets import descendants
from tressette_tui.ui.draw.canvas import Canvas, wrapped
from tressette_tui.ui.draw.palette import Ink
from tressette_tui.ui.pages.page import Page
from tressette_tui.web.elements import changes, element, words
from tressette_tui.web.screen import show


def isolated(text, rtl):
    return [text_of(piece) for piece in words(text, rtl) if not isinstance(piece, str)]


def test_numbers_are_kept_whole_in_a_line_from_the_right():
    numbers = ["1⅓", "+4", "⅔", "-0.4", "54%", "21–15", "2026-12-25", "25/12"]
    assert isolated(" و ".join(numbers) + ".", rtl=True) == numbers
    assert isolated("الـ2 من 21 – 15", rtl=True) == ["2", "21", "15"]


def test_arabic_names_are_kept_apart_in_a_line_from_the_left():
    assert isolated("Play آص كوبي, ري سبادي: 3 thirds", rtl=False) == ["آص كوبي", "ري سبادي"]


@pytest.mark.parametrize("rtl", [False, True])
def test_wrapped_lines_and_pieces_of_a_line_are_one_text_again(rtl):
    text, area = "one two three four five six", Canvas(30, rtl, "off", flows=True).grow(9)
    for y, line in enumerate(wrapped(text, 10)):
        area.row(y).text(line)
    used = area.row(5).text("Opponent")
    area.part(used + 1, 5).text("+4", Ink.GOLD)
    area.row(5).text("far", align="end")
    tree = show(area.canvas, [], keys=False).tree
    texts = [text_of(e) for e in descendants(tree) if e[1].get("class", "").startswith("text")]
    assert texts == [text, "Opponent +4", "far"]


def test_only_what_changed_is_sent():
    same = element("p", "", "same")
    old, new = (element("div", "", same, element("p", "", same, text)) for text in "ab")
    assert changes(old, new) == ["div", {}, 0, ["p", {}, 0, "b"]]


@pytest.mark.slow
async def test_every_screen_is_shown_and_a_page_loses_none_of_its_words():
    found = await sights("it", (80, 24), touch=False)
    unseen = screens_to_walk() - {sight.screen for sight in found}
    assert {kind.__name__ for kind in unseen} <= NOT_FOR_VISITORS
    for sight in found:
        if issubclass(sight.screen, Page):
            labels = (e[1].get("aria-label", "") for e in descendants(sight.tree))
            shown = " ".join([text_of(sight.tree), *labels, "Scorri"])
            wanted = re.findall(r"\w{3,}", " ".join(sight.terminal_texts))
            assert [word for word in wanted if word not in shown] in ([], ["Esc"]), sight.screen
