"""One-line offers for a first run. They ask nothing, and leave after a few tricks."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tressette_tui.text.catalogue import _, language
from tressette_tui.ui.draw.canvas import Action

if TYPE_CHECKING:
    from tressette_tui.ui.app import TressetteApp


class Offer(NamedTuple):
    name: str
    key: str
    text: Callable[[], str]
    action: Action
    cards: int = 2  # how many of the player's cards it outlasts


def fresh_offers(game: "TressetteApp") -> list[Offer]:
    """Those that apply and have never been made. From now on they have."""

    def arabic() -> str:
        # The word and its reverse: however a terminal garbles Arabic, one of them can be read.
        return _("Is {right} shown as {wrong}? Press A.", right="«عربي»", wrong="«يبرع»")

    def traditional() -> str:
        if game.touch:
            return _("Tap here for the traditional rules.")
        return _("Press R for the traditional rules.")

    def lessons() -> str:
        if game.touch:
            return _("New to the game? Tap here to learn.")
        return _("New to the game? Press L to learn.")

    offers = []
    if language() == "it" and not (game.sitting.setup.rules.traditional or game.sitting.begun):
        offers.append(
            Offer(
                "traditional", "r", traditional, partial(game.choose_rules, "traditional"), cards=0
            )
        )
    if game.may_garble:
        offers.append(Offer(game.settings.bidi_key, "a", arabic, game.open_arabic_check))
    offers.append(Offer("lessons", "l", lessons, game.open_lessons))
    return [offer for offer in offers if game.settings.first_time(offer.name)]
