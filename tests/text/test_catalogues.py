import ast
import io
import re
from string import Formatter

import pytest
from babel.messages.mofile import read_mo, write_mo

from tests.catalogues import TRANSLATED, in_the_source, read
from tressette_tui.text import amounts
from tressette_tui.text.catalogue import LOCALES, use_language


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    use_language("en")


def messages(language):
    return [message for message in read(language) if message.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def places(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_message_in_the_source_is_translated_and_no_other(language):
    done = [m for m in messages(language) if all(forms(m.string)) and not m.fuzzy]
    assert {(message.context, message.id) for message in done} == {*in_the_source()}


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_has_the_places_of_its_message(language):
    for message in messages(language):
        for index, text in enumerate(forms(message.string)):
            # One may be said with a word and not a number, and in Arabic none and two as well.
            in_words = message.pluralizable and index < (3 if language == "ar" else 1)
            spelt_out = {"n"} if in_words else set()
            assert places(text) | spelt_out == places(forms(message.id)[-1]) | spelt_out, text


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_compiled_catalogue_is_up_to_date(language):
    fresh = io.BytesIO()
    write_mo(fresh, read(language))
    shipped = (LOCALES / f"{language}.mo").read_bytes()
    fresh, shipped = (
        {(m.context, forms(m.id)[0]): m.string for m in read_mo(io.BytesIO(data)) if m.id}
        for data in (fresh.getvalue(), shipped)
    )
    assert shipped == fresh


def test_no_message_hides_in_an_f_string_where_babel_would_miss_it():
    hidden = [
        f"{path.name}:{call.lineno}"
        for path in LOCALES.parents[1].rglob("*.py")
        for text in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(text, ast.JoinedStr)
        for call in ast.walk(text)
        if isinstance(call, ast.Name) and call.id in ("_", "pgettext", "ngettext")
    ]
    assert hidden == []


def test_the_arabic_has_no_english_but_card_letters_and_key_names():
    texts = " ".join(text for message in messages("ar") for text in forms(message.string))
    assert set(re.findall("[A-Za-z]{2,}", re.sub(r"\{[^}]+\}", "", texts))) <= {"JQK", "Enter"}


def test_arabic_has_its_six_plural_forms():
    use_language("ar")
    assert [amounts.thirds(n) for n in (0, 1, 2, 3, 10, 11, 35, 100)] == [
        *("بلا أثلاث", "ثلث واحد", "ثلثان", "3 أثلاث"),
        *("10 أثلاث", "11 ثلثا", "35 ثلثا", "100 ثلث"),
    ]


def test_thirds_are_written_as_points():
    assert [amounts.as_points(n) for n in (0, 1, 2, 3, 7, 35)] == ["0", "⅓", "⅔", "1", "2⅓", "11⅔"]


def test_italian_has_a_decimal_comma():
    use_language("it")
    assert amounts.decimal(5.5) == "5,5"
