"""What the table proposes in passing, one thing at a time."""

from collections.abc import Callable, Iterator
from functools import partial

from tressette_tui.screens import places
from tressette_tui.screens.base_app import BaseApp
from tressette_tui.screens.draw.things import Action
from tressette_tui.screens.footer import Command
from tressette_tui.screens.table.picture import Offer
from tressette_tui.text.catalogue import LANGUAGES, _, language

_CARDS = 2  # an offer is gone once the player has played so many
_NEWCOMER = 3  # deals


class Offers:
    """Each is made once, ever. After one that was ignored, the next waits for another deal."""

    def __init__(self, app: BaseApp) -> None:
        self._app = app
        self._make: Callable[[], Offer] | None = None  # at each drawing, in the reader's language
        self._cards = 0

    @property
    def current(self) -> Offer | None:
        return self._make() if self._make else None

    def make_next(self) -> None:
        if not self._make:
            fresh = (make for name, make in self._fitting() if self._app.settings.first_time(name))
            self._make, self._cards = next(fresh, None), _CARDS

    def card_played(self) -> None:
        self._cards -= 1
        if not self._cards or self._make == self._rules:  # other rules need a deal not yet begun
            self._make = None

    def _fitting(self) -> Iterator[tuple[str, Callable[[], Offer]]]:
        settings, sitting = self._app.settings, self._app.sitting
        newcomer = settings.store.history_count() < _NEWCOMER
        if newcomer and not settings.get("language", LANGUAGES, ""):
            yield "languages", self._languages
        if self._app.may_garble:
            yield settings.bidi_key, self._arabic
        if language() == "it" and not (sitting.terms.rules.traditional or sitting.in_mid_game):
            yield "traditional", self._rules
        if newcomer:
            yield "lessons", self._lessons

    def _languages(self) -> Offer:
        def choose(code: str) -> None:
            self._app.settings.choose("language", code)
            self._make = None
            self.make_next()

        # The language in use takes Esc, which leaves `a` free to mend Arabic that cannot be read.
        keys = {code: "escape" if code == language() else code[0] for code in LANGUAGES}
        return Offer("", [Command(keys[c], LANGUAGES[c], partial(choose, c)) for c in LANGUAGES])

    def _arabic(self) -> Offer:
        # The word and its reverse: however a terminal garbles Arabic, one of them can be read.
        text = _("Is {right} shown as {wrong}?", right="«عربي»", wrong="«يبرع»")
        return self._offer(text, "a", _("Fix it"), self._app.opener(places.arabic_check))

    def _rules(self) -> Offer:
        switch = partial(self._app.sitting.choose, "rules", "traditional")
        return self._offer("", "r", _("Play by the traditional rules"), switch)

    def _lessons(self) -> Offer:
        return self._offer(_("New to the game?"), "l", _("Learn"), self._app.opener(places.learn))

    def _offer(self, text: str, key: str, label: str, action: Action) -> Offer:
        def accept() -> None:
            self._make = None
            action()

        return Offer(text, [Command(key, label, accept)])
