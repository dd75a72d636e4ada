from string import Formatter

import pytest

from tests import catalogues
from tressette_tui.engine import Card
from tressette_tui.text.catalogue import FixedReader, read_as
from tressette_tui.text.names import INSIDE_ARABIC_NAME
from tressette_tui.text.phrases import FORMS, Phrase, the_card


@pytest.mark.parametrize(
    ("language", "names", "cards", "form", "expected"),
    [
        ("en", "italian", "Kd", "", "the re di denari"),
        ("en", "italian", "Ad", "The", "The asso di denari"),
        ("en", "italian", "Ad", "your", "your asso di denari"),
        ("en", "italian", "Ad", "bare", "asso di denari"),
        ("en", "italian", "3b or 2b or Ab", "", "the tre, due or asso di bastoni"),
        ("en", "italian", "3b and Ac", "", "the tre di bastoni and the asso di coppe"),
        ("en", "italian", "3", "", "the tre"),
        ("en", "arabic", "Ad", "The", "آص ديناري"),
        ("en", "arabic", "3s or 2s", "your", "your ثلاثة سبادي or اثنتان سبادي"),
        ("it", "italian", "Kd", "", "il re di denari"),
        ("it", "italian", "7s", "The", "Il sette di spade"),
        ("it", "italian", "A", "", "l'asso"),
        ("it", "italian", "Ac", "The", "L'asso di coppe"),
        ("it", "italian", "Ac", "your", "il tuo asso di coppe"),
        ("it", "italian", "Ac", "di your", "del tuo asso di coppe"),
        ("it", "italian", "Ac", "a", "all'asso di coppe"),
        ("it", "italian", "Jc", "Su", "Sul fante di coppe"),
        ("it", "italian", "3b or 2b or Ab", "", "il tre, il due o l'asso di bastoni"),
        ("it", "italian", "3b and Ab", "da", "dal tre e dall'asso di bastoni"),
        ("it", "arabic", "Ad", "di", "di آص ديناري"),
        ("ar", "arabic", "2b", "", "اثنتي الباستوني"),
        ("ar", "arabic", "Jc", "The", "فانت الكوبي"),
        ("ar", "arabic", "A", "", "الآص"),
        ("ar", "arabic", "3s or 2s", "", "الثلاثة أو الاثنتين من السبادي"),
        ("ar", "arabic", "3s and 2s and As", "", "الثلاثة والاثنتين والآص من السبادي"),
        ("ar", "arabic", "3s and Ad", "", "ثلاثة السبادي وآص الديناري"),
        ("ar", "arabic", "3c", "bi", "بثلاثة الكوبي"),
        ("ar", "arabic", "A", "li", "للآص"),
        ("ar", "arabic", "Kd", "li", "لري الديناري"),
        ("ar", "arabic", "Kd", "bi your", "بري الديناري"),
        ("ar", "italian", "Kd", "", "Re di denari"),
        ("ar", "italian", "Kd", "bi", "بورقة Re di denari"),
        ("ar", "italian", "3s and Ad", "", "Tre di spade و Asso di denari"),
        ("ar", "italian", "3s or Ad", "", "Tre di spade أو Asso di denari"),
    ],
)
def test_a_card_in_a_sentence_has_the_grammar_of_its_language(
    language, names, cards, form, expected
):
    read_as(FixedReader(language, names))
    words = cards.split()
    assert format(Phrase(tuple(words[::2]), *words[1:2]), form) == expected


def test_a_mistyped_form_is_not_passed_over():
    with pytest.raises(ValueError, match="'del'"):
        format(the_card(Card("Kd")), "del")


def test_every_form_that_a_message_asks_for_exists():
    texts = []
    for language in catalogues.TRANSLATED:
        for message in filter(lambda message: message.id, catalogues.read(language)):
            for text in (message.id, message.string):
                texts += [text] if isinstance(text, str) else text
    specs = [spec for text in texts for _, _, spec, _ in Formatter().parse(text) if spec]
    assert set(" ".join(specs).lower().split()) <= FORMS


def test_an_arabic_name_is_kept_on_one_line():
    assert INSIDE_ARABIC_NAME.sub("_", "آص كوبي، ري الكوبي") == "آص_كوبي، ري_الكوبي"
