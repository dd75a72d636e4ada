"""What a hint says is checked against the real deal, with the cards that it could not see."""

import pytest

from tests.coach.facts import Said, is_true
from tests.positions import position
from tressette_tui.ai import book
from tressette_tui.coach.grades import Grade
from tressette_tui.coach.hint import hint
from tressette_tui.text import coach as says
from tressette_tui.text.catalogue import FixedReader, read_as
from tressette_tui.text.hints import hint_line


def test_a_hint_names_its_card_first_and_states_only_facts(cases):
    for deal, _, hinted, _ in cases:
        line = hint_line(hinted)
        assert Said(line, deal).card == hinted.card and is_true(line, deal), (line, deal.plays)


def test_the_checks_refuse_what_is_untrue():
    deal = position("3d 2d Ac", "3c 2c")
    assert is_true("Lead high with the asso di coppe: only the tre or the due can beat it.", deal)
    assert not is_true("Lead high with the asso di coppe: only the tre can beat it.", deal)
    assert not is_true("Cash a safe ace: they hold nothing above your asso di coppe.", deal)


def test_what_is_said_of_a_better_card_is_true(cases):
    said = [
        (says.advice(graded), deal)
        for deal, _, _, grades in cases
        for graded in grades
        if graded.comparison and graded.comparison.cause and not graded.maxim
    ]
    assert len(said) > 20
    assert [line for line, deal in said if not is_true(line, deal)] == []


def test_any_good_card_can_be_explained(cases, rough):
    for deal, _, hinted, _ in cases[:20]:
        for card in hinted.as_good[:2]:
            line = hint_line(hint(hinted.view, card))
            assert Said(line, deal).card == card and is_true(line, deal), line


def test_the_hint_is_the_books_card_whenever_that_is_as_good(cases):
    for _, appraisal, hinted, grades in cases:
        cards = book.read(hinted.view).cards
        (graded,) = (each for each in grades if each.card == hinted.card)
        assert graded.grade in (Grade.BEST, Grade.FORCED) and graded.best == hinted.card
        if not appraisal.exact and len(grades) > 1:
            kept = [each.card for each in grades if each.card in cards and each.grade == "best"]
            assert bool(kept) == (hinted.card in cards) == bool(hinted.maxim)
            assert hint_line(hinted).startswith("An exception") == all(
                each.is_error for each in grades if each.card in cards
            )


@pytest.mark.parametrize(("language", "most"), [("en", 18), ("it", 24), ("ar", 24)])
@pytest.mark.parametrize("names", ["italian", "arabic"])
def test_a_hint_is_one_short_sentence_without_odds(cases, language, most, names):
    read_as(FixedReader(language, names))
    for _, _, hinted, grades in cases:
        line = hint_line(hinted)
        assert len(line.split()) <= most and line.index(".") == len(line) - 1 and "%" not in line
        detail = says.hint_detail(hinted) + says.what_about(grades[0])
        assert all(text.endswith(".") and "None" not in text for text in detail)
        assert language == "en" or " the " not in " ".join([line, *detail])
