from importlib.resources import files
from xml.etree import ElementTree

from tressette_tui.engine.cards import DECK

SOURCE = (files("tressette_tui.web") / "static" / "cards.svg").read_bytes()
ELEMENTS = list(ElementTree.fromstring(SOURCE).iter())
SYMBOLS = {element.get("id"): element for element in ELEMENTS if element.tag.endswith("}symbol")}


def test_there_is_a_different_picture_for_each_card_and_the_back():
    assert set(SYMBOLS) == {f"card-{card}" for card in (*DECK, "back")}
    assert len({ElementTree.tostring(symbol[0]) for symbol in SYMBOLS.values()}) == 41
    assert {symbol.get("viewBox") for symbol in SYMBOLS.values()} == {"0 0 200 320"}


def test_each_number_card_has_as_many_pips_as_its_number():
    pips = {"d": ("#coin", "#sun"), "c": ("#cup",), "s": ("#sword",), "b": ("#club",)}
    for card in DECK:
        used = [part.get("href") for part in SYMBOLS[f"card-{card}"].iter()]
        expected = int(card.rank) if card.rank.isdigit() else 1
        assert sum(part in pips[card.suit] for part in used) == expected, card


def test_every_reference_is_to_a_part_of_the_same_file():
    ids = [element.get("id") for element in ELEMENTS if element.get("id")]
    assert len(ids) == len(set(ids))
    assert {e.get("href") for e in ELEMENTS if e.get("href")} <= {f"#{name}" for name in ids}


def test_it_is_small_and_has_no_words_and_nothing_that_the_page_forbids():
    tags = {element.tag.partition("}")[2] for element in ELEMENTS}
    assert tags == {"svg", "defs", "symbol", "g", "use", "path", "circle", "rect"}
    assert not any("style" in element.attrib for element in ELEMENTS)
    assert len(SOURCE) < 45_000
