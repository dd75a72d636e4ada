"""What the table mentions in passing: one offer at a time, and notices."""

from collections.abc import Callable, Iterator
from functools import partial
from time import monotonic

from tressette_tui.screens.base_app import BaseApp
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.things import Action
from tressette_tui.screens.footer import Command
from tressette_tui.screens.places import Place
from tressette_tui.screens.table.picture import Line, Offer
from tressette_tui.storage import Notice
from tressette_tui.text.catalogue import LANGUAGES, _, language
from tressette_tui.text.table import storage_notice, storage_notice_for_visitor

_CARDS = 2  # an offer is gone once the player has played so many
_NEWCOMER = 3  # deals
_READING_SECONDS = 5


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
        if language() == "it" and not (sitting.setup.rules.traditional or sitting.in_mid_game):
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
        return self._offer(text, "a", _("Fix it"), partial(self._app.go, Place.ARABIC_CHECK))

    def _rules(self) -> Offer:
        switch = partial(self._app.sitting.choose, "rules", "traditional")
        return self._offer("", "r", _("Play by the traditional rules"), switch)

    def _lessons(self) -> Offer:
        learn = partial(self._app.go, Place.LEARN)
        return self._offer(_("New to the game?"), "l", _("Learn"), learn)

    def _offer(self, text: str, key: str, label: str, action: Action) -> Offer:
        def accept() -> None:
            self._make = None
            action()

        return Offer(text, [Command(key, label, accept)])


class StorageNotices:
    """They lie over the top of the table until they have been read. Play goes on under them."""

    def __init__(self, app: BaseApp) -> None:
        self._app = app
        self._notices: list[Notice] = []
        self._since = 0.0

    def lines(self) -> Iterator[Line]:
        if fresh := self._app.settings.store.take_notices():
            self._notices, self._since = self._notices + fresh, monotonic()
        for notice in self._notices:
            words = storage_notice_for_visitor if self._app.visitor else storage_notice
            yield Line(words(notice), Ink.GOLD, True, self.dismiss)
            if not self._app.visitor:
                yield Line(str(notice.path), click=self.dismiss, literal=True)

    def dismiss(self) -> None:
        self._notices = []

    def dismiss_if_read(self) -> None:
        if monotonic() - self._since > _READING_SECONDS:
            self.dismiss()
