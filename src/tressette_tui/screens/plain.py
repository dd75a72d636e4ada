"""The whole game as lines of text, for screen readers and terminals that cannot draw the table."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TextIO

from tressette_tui.engine import Card, IllegalCard, Record, Suit
from tressette_tui.engine.records.cards import BY_CODE, with_codes
from tressette_tui.engine.records.record import plain
from tressette_tui.engine.records.text import folded
from tressette_tui.engine.rules import HAND_SIZE
from tressette_tui.game import Sitting
from tressette_tui.game.actions import Call, Concede, Finish, Hint, Play, Undo
from tressette_tui.game.computer import choose_card, take_turns
from tressette_tui.game.seat import Happened, SeatState
from tressette_tui.screens.settings import Settings
from tressette_tui.terminal.keys import latin_key
from tressette_tui.text import decided, narration
from tressette_tui.text import help as helps
from tressette_tui.text.catalogue import _, read_as
from tressette_tui.text.results import what_follows
from tressette_tui.text.saving import saving_notice
from tressette_tui.text.table import refusal

if TYPE_CHECKING:
    from tressette_tui.coach.hint import Hint as Advice

_LONGEST_LINE = 200


class _Command(NamedTuple):
    label: str
    action: Callable[[], object]


class PlainGame:
    """It writes whole lines in logical order, with no escape codes, and never pauses."""

    def __init__(self, sitting: Sitting, settings: Settings, source: TextIO, out: TextIO) -> None:
        self._sitting, self._seat, self._settings = sitting, sitting.seat, settings
        self._answers, self._out = _lines(source), out
        self._playing = True
        self._last_hint: Advice | None = None

    def run(self) -> None:
        """Until the player quits or the input ends."""
        read_as(self._settings)
        self._say(_("Tressette. Type a card's number and Enter to play it, or ? for help."))
        while self._playing:
            # It never waits here, so one step runs it whole, and asyncio need not be loaded.
            with suppress(StopIteration):
                take_turns(self._sitting.table.guest, _computers_card).send(None)
            self._tell_what_happened()
            state = self._seat.state
            if state.record:
                self._say(self._command_list())
                self._sitting.result_seen()
            else:
                self._say(*narration.question(state))
            answer = next(self._answers, None)
            if answer is None:
                return
            self._take(answer)

    def _say(self, *lines: str) -> None:
        print(*lines, sep="\n", file=self._out, flush=True)

    def _tell_what_happened(self) -> None:
        for notice in self._sitting.store.take_notices():
            self._say(*(plain(line, _LONGEST_LINE) for line in saving_notice(notice)))
        events = self._seat.take_events()
        lines = [line for event in events for line in narration.told(event)]
        if events and events[-1].what is not Happened.ENDED:
            lines += ["", *narration.position(self._seat.state, self._settings.show_known)]
        if lines:
            self._say(*lines)

    def _commands(self) -> dict[str, _Command]:
        """Those that work now, by their keys."""
        state, sitting = self._seat.state, self._sitting
        if record := state.record:
            commands = {
                "": _Command(
                    what_follows(state.match, sitting.next_terms.rules), sitting.next_deal
                ),
                "r": _Command(_("Review"), lambda: self._review(record)),
                "p": _Command(_("Play again"), lambda: sitting.play_again(record)),
            }
        else:
            commands = {
                "h": _Command(_("Hint"), self._hint),
                "w": _Command(_("Why"), partial(self._hint, detail=True)),
                "u": _Command(_("Undo"), self._undo),
                "t": _Command(_("Tracker"), self._tracker),
                "d": _Command(_("New deal"), self._new_game),
            }
            if state.wins_by_calling:
                commands["o"] = _Command(_("Call out"), partial(self._seat.act, Call()))
            if Finish() in state.actions:
                commands["f"] = _Command(_("Finish"), partial(self._seat.act, Finish()))
            if Concede() in state.actions:
                commands["c"] = _Command(_("Concede"), self._concede)
        return commands | {
            "n": _Command(_("Names"), self._settings.toggle_names),
            "?": _Command(_("Help"), self._help),
            "q": _Command(_("Quit"), self._quit),
        }

    def _command_list(self) -> str:
        commands, enter = self._commands().items(), _("Enter")
        return _(", ").join(f"{key or enter}: {each.label}" for key, each in commands) + "."

    def _take(self, answer: str) -> None:
        if command := self._commands().get(_key(answer)):
            command.action()
        elif self._seat.state.record:
            self._say(_("The deal is over."))
        elif card := self._card_in(answer):
            try:
                self._seat.act(Play(card))
            except IllegalCard as error:
                held = card in self._seat.view.hand
                self._say(refusal(error) if held else _("That card is not in your hand."))
        elif _key(answer) == "o" and self._seat.view.rules.calling_out:
            self._say(_("You can call out on lead, once you have the points for the match."))
        elif answer.isdecimal():
            self._say(_("Your hand has no card with that number."))
        else:
            self._say(_("That is not a card, a card's number or a command."), self._command_list())

    def _card_in(self, answer: str) -> Card | None:
        """The card at a place in the hand, or one written as in a record."""
        if not answer.isdecimal():
            return BY_CODE.get(with_codes(answer).strip())
        return dict(enumerate(self._seat.view.hand, 1)).get(int(answer) or HAND_SIZE)

    def _confirmed(self, question: str) -> bool:
        self._say(question + " " + _("Type y for yes, or anything else for no."))
        answer = next(self._answers, "")
        return _key(answer) in ("y", "yes", "s", "si", "sì", "نعم")

    def _take_help(self, action: Hint | Undo) -> bool:
        counted, taken = self._seat.state.counts, self._seat.act(action)
        if counted and not self._seat.state.counts:
            self._say(decided.stops_counting())
        return taken

    def _hint(self, detail: bool = False) -> None:
        if self._seat.state.wins_by_calling:
            self._say(narration.call_now())
            return
        from tressette_tui.coach.hint import hint
        from tressette_tui.text.coach import hint_detail
        from tressette_tui.text.hints import hint_line

        self._take_help(Hint())
        is_new = not (self._last_hint and self._last_hint.view == self._seat.view)
        advice = self._last_hint = (not is_new and self._last_hint) or hint(self._seat.view)
        if is_new or not detail:
            self._say(_("Hint: {advice}", advice=hint_line(advice)))
        if detail:
            self._say(*hint_detail(advice))

    def _review(self, record: Record) -> None:
        from tressette_tui.coach.hindsight import luck
        from tressette_tui.coach.review import review
        from tressette_tui.text.coach import review_lines

        deal, seat = record.deal, record.seat or 0
        grades = list(review(deal, seat, record.auto_from))
        self._say(*review_lines(grades, luck(deal, seat, grades), record.called_too_soon(seat)))

    def _undo(self) -> None:
        if self._take_help(Undo()):
            self._say(_("Your last card is back in your hand."))
        else:
            self._say(_("You have played no card to take back."))

    def _tracker(self) -> None:
        self._say(*(narration.still_out(self._seat.view, suit) for suit in Suit))

    def _new_game(self) -> None:
        left = self._sitting.left_by_new_game
        if not left or self._confirmed(" ".join(decided.before_leaving(left, self._seat.state))):
            self._sitting.new_game()

    def _concede(self) -> None:
        if self._confirmed(" ".join(decided.before_conceding(self._seat.state))):
            self._seat.act(Concede())

    def _help(self) -> None:
        terms = self._sitting.terms
        self._say(*helps.how_to_play(terms.rules), narration.strength())
        self._say(*helps.scoring(terms.rules, terms.target))
        self._say(_("To play, type a card's number, or its name."), self._command_list())

    def _quit(self) -> None:
        if self._sitting.store.retry() or self._confirmed(_("Quit without saving?")):
            self._playing = False


async def _computers_card(state: SeatState) -> Card:
    return choose_card(state.opponent, state.view)


def _key(answer: str) -> str:
    """A single letter counts by its place on the keyboard, as it does on the table."""
    return latin_key(answer) if len(answer) == 1 else answer


def _lines(source: TextIO) -> Iterator[str]:
    """Each answer, tidied. Of a very long line only the start is kept."""
    while line := source.readline(_LONGEST_LINE):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = source.readline(_LONGEST_LINE)
        yield folded(line)
