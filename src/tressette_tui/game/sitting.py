"""One person against the computer: which game is on their table, and the ways to another."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from random import SystemRandom

from tressette_tui.ai import DEFAULT_LEVEL, OPPONENTS, SPARRING, opponent_named
from tressette_tui.engine import Deal, Record, Rules
from tressette_tui.engine.deal import DEAL_NUMBERS
from tressette_tui.engine.match import TARGETS
from tressette_tui.engine.rules import DECLARING, RULE_SETS
from tressette_tui.game.choices import Choices, StartOptions
from tressette_tui.game.game import Terms
from tressette_tui.game.saved_game import UNSEEN_RESULT, SavedGame
from tressette_tui.game.seat import SeatState
from tressette_tui.game.table import Table
from tressette_tui.storage import Store, StoredDeal
from tressette_tui.storage.stored import FRIEND

_NEXT_SEAT = "next-seat"
_NO_FLAGS = StartOptions()


class Sitting:
    """Each method has saved its change, and told the seats, when it returns."""

    def __init__(
        self, store: Store, options: StartOptions = _NO_FLAGS, record: Record | None = None
    ) -> None:
        """Resumes what was left on the table, unless the options ask for something else.

        A `record` is laid out instead, and is stored only at its first card, undo or hint.
        """
        self.store, self.choices = store, Choices(store, options.flags)
        self._interrupted_game: SavedGame | None = None  # see `StoredDeal.interrupts`
        self.saved = self._replay(record) if record else self._first_game(options)
        self.table = _table_for(self.saved)
        self.seat = self.table.host

    @property
    def terms(self) -> Terms:
        """Of the game on the table."""
        last = self.saved.last
        opponent = opponent_named(last.opponent) or DEFAULT_LEVEL
        return Terms(last.rules, last.target or self.next_terms.target, opponent)

    @property
    def next_terms(self) -> Terms:
        """Of the next new game."""
        choices = self.choices
        rules = RULE_SETS[choices.get("rules", RULE_SETS, "standard")]
        if rules.traditional:
            declaring = choices.get("declarations", DECLARING, "dealt")
            rules = Rules.at_home(declaring, choices.is_on("calling-out", default=False))
        return Terms(
            rules,
            int(choices.get("target", [str(target) for target in TARGETS], str(TARGETS[0]))),
            choices.get("opponent", OPPONENTS, DEFAULT_LEVEL),
        )

    @property
    def in_mid_game(self) -> bool:
        return self.saved.under_way

    @property
    def left_by_new_game(self) -> SeatState | None:
        """The game under way that a new one would replace: the one that waits, or else this."""
        if (waiting := self._interrupted_game) and waiting.under_way:
            return _table_for(waiting).host.state
        return self.seat.state if self.in_mid_game else None

    def choose(self, name: str, value: str) -> None:
        """Changes the terms of new games, and of the one on the table if it has not begun."""
        self.choices.choose(name, value)
        self._follow_choices()

    def choose_house_rules(self, rules: Rules) -> None:
        self.choices.choose("declarations", rules.declaring)
        self.choose("calling-out", "on" if rules.calling_out else "off")

    def _follow_choices(self) -> None:
        """Gives a game that has not begun the chosen terms.

        Its cards stay the same, unless something of the other hand has been seen.
        """
        game, view, opponent = self.saved, self.seat.view, self.next_terms.opponent
        if game.begun or game.last.daily or self.next_terms == self.terms:
            return
        if not game.last.replay:
            seen = view.plays or game.last.assisted or view.declared[1 - view.seat]
            self._move_to(self._fresh(None if seen else game.last.number, view.seat))
        elif len(view.plays) <= view.seat and opponent != self.terms.opponent:
            self.play_again(replace(game.last.record, opponent=opponent))

    def result_seen(self) -> None:
        """Until this is called, a restart comes back to the result of the last deal."""
        if self.store.setting(UNSEEN_RESULT):
            self.store.remember(UNSEEN_RESULT, "")

    def next_deal(self) -> None:
        """The match's next deal, or the game that this one interrupted, or else a new game."""
        waiting = None
        if self.saved.last.interrupts:
            waiting = self._interrupted_game or self._own_resumable()
        if waiting:
            self._interrupted_game = None
            self._move_to(waiting)
            if not waiting.last.finished:
                self._follow_choices()
                return
        game = self.saved
        if game.last.finished and game.last.in_progress:
            number = _new_number()
            game.add(Deal.numbered(number, game.last.rules), number)
            self._move_to(game)
        else:
            self.new_game()

    def new_game(self) -> None:
        """What was being played stays in the history, where it counts only if it was decided."""
        self._move_to(self._fresh())

    def play_again(self, record: Record, other_seat: bool = False) -> None:
        """The same deck from its first card."""
        seat = (record.seat or 0) ^ other_seat
        self.play_on(Record(record.deal.rewound(), seat, record.number, record.opponent))

    def play_on(self, record: Record) -> None:
        """From where the record stops. A finished one is shown, and not stored."""
        self._move_to(self._replay(record))

    def play_daily(self, day: date) -> bool:
        """Starts or resumes the first try. False if it is over, or another window holds it."""
        from tressette_tui.learning.daily import deal_of

        if tried := self.store.daily(day.isoformat()):
            return not tried.finished and self.take_up(tried.id)
        first = replace(deal_of(day), started=self.store.clock())
        self._move_to(SavedGame(self.store, [first]))
        return True

    def take_up(self, id: int) -> bool:
        """Goes on with an unfinished deal, or with the unfinished match that a deal is in.

        False, with nothing changed, if another window holds it or nothing of it is left to play.
        """
        stored = self.store.deal(id)
        if stored is None or stored.opponent.startswith(FRIEND):
            return False
        own = (self.saved, self._interrupted_game)
        game = next((game for game in own if game and game.last.game == stored.game), None)
        game = game or self._claim(stored)
        if game is None or not game.last.in_progress:
            return False
        if game is self._interrupted_game:
            self._interrupted_game = None
        self._move_to(game)
        if game.last.finished:
            self.next_deal()
        return True

    def _first_game(self, options: StartOptions) -> SavedGame:
        game = self._with_unseen_result(options) or self._resumed(options)
        if game is None:
            seat = 0 if options.seat is None and options.number is not None else options.seat
            game = self._fresh(options.number, seat)
        if game.last.interrupts:
            self._interrupted_game = self._own_resumable()
        self._sit_down(game)
        return game

    def _resumed(self, options: StartOptions) -> SavedGame | None:
        """The latest waiting game that fits the options. Any later one goes to the history."""
        for game in self._resumable():
            if options.can_resume(game.last):
                return game
            self._leave(game)
        return None

    def _with_unseen_result(self, options: StartOptions) -> SavedGame | None:
        key = self.store.setting(UNSEEN_RESULT)
        if not key:
            return None
        # An older database has "yes" here, for the deal that was finished last.
        deal = self.store.by_key(int(key)) if key.isdecimal() else self.store.last_finished()
        if deal and deal.finished and options.can_resume(deal):
            return SavedGame.claim(self.store, deal)
        self.result_seen()  # or the next start would put it before the game that is begun now
        return None

    def _fresh(self, number: int | None = None, seat: int | None = None) -> SavedGame:
        if number is None:
            number = _new_number()
        if seat is None:
            seat = 1 if self.store.setting(_NEXT_SEAT) == "1" else 0
        terms = self.next_terms
        deal = Deal.numbered(number, terms.rules)
        first = StoredDeal.of(deal, seat, terms.opponent, number, self.store.zone)
        if terms.rules.whole_points:
            first = replace(first, match_id=first.key, target=terms.target)
        return SavedGame(self.store, [self._with_strength(first)])

    def _replay(self, record: Record) -> SavedGame:
        opponent = opponent_named(record.opponent) or self.next_terms.opponent
        first = StoredDeal.of(
            record.deal, record.seat or 0, opponent, record.number, self.store.zone
        )
        first = replace(first, assisted=True, replay=True)
        if record.over:
            first = first.ending_as(record)
        return SavedGame(self.store, [self._with_strength(first)])

    def _with_strength(self, deal: StoredDeal) -> StoredDeal:
        """Sets `sparring` to the player's level, for the whole game."""
        if deal.opponent != SPARRING:
            return deal
        from tressette_tui.learning.level import WINDOW, Progress

        return replace(deal, strength=Progress.of(self.store, WINDOW).to_match)

    def _claim(self, deal: StoredDeal) -> SavedGame | None:
        """Its game, if there is more to play and no other window holds it."""
        game = SavedGame.claim(self.store, deal)
        if game and not game.last.in_progress:
            game.leave()
            return None
        return game

    def _resumable(self, own_only: bool = False) -> Iterator[SavedGame]:
        """Each game that was left on a table, the latest first."""
        for deal in self.store.resumable():
            if not (own_only and deal.interrupts) and (game := self._claim(deal)):
                yield game

    def _own_resumable(self) -> SavedGame | None:
        return next(self._resumable(own_only=True), None)

    def _move_to(self, game: SavedGame) -> None:
        """The new game is saved before the old is left, so a kill between them loses neither."""
        old = self.saved
        self._sit_down(game)
        if game.last.interrupts and not old.last.interrupts and old.last.in_progress:
            self._interrupted_game = old
        elif game is not old:
            self._leave(old)
            if self._interrupted_game and not game.last.interrupts:
                self._leave(self._interrupted_game)
                self._interrupted_game = None
        self.result_seen()
        self.saved = game
        self.table.put(game.laid_out(), game)

    def _leave(self, game: SavedGame) -> None:
        """A begun deal that is already decided is played out first, so that it counts."""
        table = _table_for(game)
        if game.begun and table.host.state.counts_if_left:
            table.play_out()
            self.result_seen()
        game.leave()

    def _sit_down(self, game: SavedGame) -> None:
        if game.last.in_progress:
            game.sit_down()
        if not game.last.interrupts:
            self.store.remember(_NEXT_SEAT, str(1 - game.last.seat))


def _new_number() -> int:
    return SystemRandom().randrange(DEAL_NUMBERS)


def _table_for(game: SavedGame) -> Table:
    return Table(game.laid_out(), game)
