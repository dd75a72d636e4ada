"""The help: the rules in force, and the keys behind them."""

from typing import TYPE_CHECKING

from tressette_tui.engine import Card, Suit
from tressette_tui.engine.cards import RANKS
from tressette_tui.screens import places
from tressette_tui.screens.footer import Command
from tressette_tui.screens.pages.blocks import Block, Bullets, Cards, Heading
from tressette_tui.screens.pages.page import Page
from tressette_tui.text import help as says
from tressette_tui.text.catalogue import _
from tressette_tui.text.labels import rules_name
from tressette_tui.text.names import rank_name, suit_name

if TYPE_CHECKING:
    from tressette_tui.game import Terms

_TERMINAL_KEYS = ["a", "q"]  # a browser needs no Arabic check, and has its own way out
_SOLO_KEYS = ["h", "w", "u", "l"]


class HelpPage(Page):
    WIDTH = 76

    def __init__(self, terms: "Terms | None" = None) -> None:
        """With `terms`, it is about a friend's game, from which it leads nowhere else."""
        super().__init__()
        self._with_friend, self._terms = bool(terms), terms or self.app.sitting.terms

    def heading(self) -> str:
        return _("Help · rules: {rules}", rules=rules_name(self._terms.rules))

    def own_commands(self) -> list[Command]:
        app = self.app
        return [
            self.back(),
            Command("?", "", self.close),
            Command("k", _("Keys"), app.opener(KeysPage, self._with_friend), 8),
            app.link("b", _("The book"), places.book, 7),
            *([] if self._with_friend else [app.link("l", _("Learn"), places.learn)]),
            app.names_command(_("Names"), 4),
        ]

    def blocks(self) -> list[Block]:
        rules, order = self._terms.rules, [Card(rank + Suit.COPPE) for rank in RANKS]
        worth = [f"{rank_name(card.rank)}\n{card.thirds}" for card in order]
        suits = [_suit_caption(suit) for suit in Suit]
        return [
            Bullets(says.how_to_play(rules)),
            Heading(_("The cards, strongest first, and their thirds")),
            Cards(order, worth),
            Bullets(says.scoring(rules, self._terms.target)),
            Heading(_("The suits")),
            Cards([Card("A" + suit) for suit in Suit], suits),
        ]


def _suit_caption(suit: Suit) -> str:
    name, meaning = suit_name(suit), says.suit_meaning(suit)
    return name if name == meaning else f"{name}\n{meaning}"


class KeysPage(Page):
    WIDTH = 56

    def __init__(self, with_friend: bool) -> None:
        super().__init__()
        self._left_out = [*_TERMINAL_KEYS] if self.app.visitor else []
        if with_friend:
            self._left_out += _SOLO_KEYS

    def heading(self) -> str:
        return _("Keys")

    def blocks(self) -> list[Block]:
        keys = {key: text for key, text in says.keys().items() if key not in self._left_out}
        return [Bullets([*keys.values()], [*keys])]
