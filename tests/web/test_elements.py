"""Text and changes as elements."""

from importlib.resources import files

from tests.web.gallery import text_of
from tests.web.sockets import descendants
from tressette_tui.engine import Card
from tressette_tui.text.catalogue import FixedReader, read_as
from tressette_tui.text.names import card_name
from tressette_tui.web.html.elements import SUIT_DRAWINGS, changes, element, words


def isolated(text, rtl):
    return [text_of(piece) for piece in words(text, rtl) if not isinstance(piece, str)]


def test_numbers_are_kept_whole_in_a_line_from_the_right():
    numbers = ["1⅓", "+4", "⅔", "-0.4", "54%", "21–15", "2026-12-25", "25/12"]
    assert isolated(" و ".join(numbers) + ".", rtl=True) == numbers
    assert isolated("الـ2 من 21 – 15", rtl=True) == ["2", "21", "15"]


def test_arabic_names_are_kept_apart_in_a_line_from_the_left():
    assert isolated("Play آص كوبي, ري سبادي: 3 thirds", rtl=False) == ["آص كوبي", "ري سبادي"]


def test_a_cards_short_name_gets_its_own_suit_and_a_name_to_be_read():
    _, chip, _ = words("then Q♠ wins", rtl=False)
    drawings = [part[1]["href"] for part in descendants(chip) if part[0] == "use"]
    assert (text_of(chip), chip[1]["aria-label"], drawings) == ("Q", "Cavallo di spade", ["#sword"])
    deck = files("tressette_tui.web").joinpath("static/cards.svg").read_text("utf-8")
    assert all(f'id="{name}"' in deck for name in SUIT_DRAWINGS.values())


def test_a_line_that_two_visitors_see_names_its_card_as_each_of_them_does():
    def name_in_line():
        (chip,) = words("Q♠", rtl=False)
        return chip[1]["aria-label"]

    names = []
    for naming in ("italian", "arabic"):
        read_as(FixedReader("en", naming))
        names.append(name_in_line() == card_name(Card("Qs")))
    read_as(FixedReader())
    assert names == [True, True]


def test_only_what_changed_is_sent():
    same = element("p", "", "same")
    old, new = (element("div", "", same, element("p", "", same, text)) for text in "ab")
    assert changes(old, new) == ["div", {}, 0, ["p", {}, 0, "b"]]


def test_a_suit_sign_that_stays_is_marked_as_text_so_that_a_phone_draws_no_emoji():
    assert "".join(map(text_of, words("Ada ♥ X♠", rtl=False))) == "Ada ♥\ufe0e X♠\ufe0e"
