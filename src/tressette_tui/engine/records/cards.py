"""Cards as people write them in a record: as codes, with suit signs or by name.

Every function takes text that `text.folded` has put in lower case.
"""

import re
from functools import cache

from tressette_tui.engine.cards import DECK, Card

PUNCTUATION = " ,،٬٫;؛.·•/\\|-–—_()[]{}<>\"'«»“”‘’`*!→⇒➔➜➡"
CARD = "[a2-7jqk][dcsb]"
BY_CODE = {card.lower(): card for card in DECK}

_WORD = f"[^{re.escape(PUNCTUATION)}]+"
# Several cards with no space, a card that a wrap has cut in two, or a mistyped card.
_LIKE_CARDS = rf"[dcsb]?(?:{CARD})*[a2-7jqk]?|\d\d?[a-z]|[ajqk].|.[dcsb]"
_RANK_NAMES = {
    "a": "a asso ace آص اص",
    "2": "2 due two اثنتان اثنتين اثنتي اثنان اثنين",
    "3": "3 tre three ثلاثة",
    "4": "4 quattro four أربعة اربعة",
    "5": "5 cinque five خمسة",
    "6": "6 sei six ستة",
    "7": "7 sette seven سبعة",
    "j": "j f fante jack فانت",  # F, C and R are the letters on the cards in Italian
    "q": "q c cavallo queen knight كافالو",
    "k": "k r re king ري",
}
_SUIT_NAMES = {
    "d": "♦ ♢ denari coins ديناري",
    "c": "♥ ♡ coppe cups كوبي",
    "s": "♠ ♤ spade swords سبادي",
    "b": "♣ ♧ bastoni clubs باستوني",
}
_RANKS, _SUITS = (
    {name: letter for letter, names in table.items() for name in names.split()}
    for table in (_RANK_NAMES, _SUIT_NAMES)
)


@cache
def _card_name() -> re.Pattern[str]:
    article = "(?:the |il |l['’]|الـ?)?"
    rank = "|".join(_RANKS)
    suit = "|".join(rf"{name}\b" if name.isalpha() else name for name in _SUITS)
    return re.compile(rf"\b{article}({rank}) *(?:(?:di|of|من) +)?{article}({suit})")


def with_codes(text: str) -> str:
    """Turns "5♥" and "cinque di coppe" into "5c"."""
    return _card_name().sub(lambda name: f"{_RANKS[name[1]]}{_SUITS[name[2]]} ", text)


def words(text: str) -> list[str]:
    """Splits at punctuation, and drops the numbers of tricks, as in "1. 5d Kb"."""
    return re.findall(_WORD, re.sub(r"(?<!\S)\d\d?[.):](?=\s|$)", " ", text))


def is_mostly_cards(text: str) -> bool:
    found = words(text)
    return 2 * sum(bool(re.fullmatch(_LIKE_CARDS, word)) for word in found) > len(found)


def is_only_cards(text: str) -> bool:
    return bool(re.fullmatch(f"(?:{CARD})+", "".join(words(text))))


def cards_among_words(text: str) -> list[Card]:
    runs = re.findall(r"\b(?:[a2-7jqk] ?[dcsb])+\b", text)
    return [BY_CODE[code] for code in re.findall(CARD, "".join(runs).replace(" ", ""))]
