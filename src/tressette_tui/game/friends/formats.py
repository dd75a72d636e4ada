"""Terms, actions and scores as they are sent and stored, and the stored form of a table.

A stored format has a number. A change to its fields needs a new one, a migration and a sample.
"""

import json
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import msgspec

from tressette_tui.engine import Card, Deal, Record, Result, Rules
from tressette_tui.engine.match import TARGETS
from tressette_tui.game.actions import BETWEEN_FRIENDS, Action, Play
from tressette_tui.game.game import Game, Move, Terms
from tressette_tui.wire.bots import Message, rules_keys, to_json
from tressette_tui.wire.friends import Dailies, Offer, Score, State


def name_of(action: Action) -> str:
    """A card's code, or the name of another action in lower case."""
    return action.card if isinstance(action, Play) else type(action).__name__.lower()


# By name, and sorted so that a refusal always lists them in one order.
ACTIONS = dict(sorted((name_of(kind()), kind()) for kind in BETWEEN_FRIENDS - {Play}))


def read_terms(sent: Offer | State) -> Terms:
    if sent.rules == "standard":
        return Terms()
    rules = Rules(True, sent.declarations is not False, sent.drawn_declarations, sent.calling_out)
    return Terms(rules, sent.target or TARGETS[0])


def write_terms(terms: Terms) -> Message:
    keys = rules_keys(terms.rules)
    if terms.rules.traditional:
        keys["target"] = terms.target
    return keys


def read_scores(scores: tuple[Score, ...], rules: Rules) -> tuple[Result, ...]:
    return tuple(Result(rules, score.thirds, score.declared, score.called_out) for score in scores)


def write_scores(results: tuple[Result, ...]) -> tuple[Score, ...]:
    return tuple(Score(result.thirds, result.declared, result.called_out) for result in results)


class Person(NamedTuple):
    """What a seat's program has said of its player."""

    player: str | None = None  # a hash
    dailies: Dailies | None = None


class Ask(NamedTuple):
    """Someone's request for a seat that is taken."""

    side: int
    seat_key: str
    number: int
    time: int
    answered: bool = False


class _StoredDeal(msgspec.Struct):
    number: int
    leader: int
    deck: str
    log: list[tuple[int, str]]
    earlier: tuple[Score, ...]
    wins: tuple[int, int]


class _StoredTable(msgspec.Struct):
    format: Literal[2]
    terms: Offer
    names: tuple[str, str]
    salt: str
    closed_by: int | None
    host_has_no_token: bool
    deal: _StoredDeal | None
    matches: tuple[int, int] = (0, 0)
    people: tuple[Person, Person] = (Person(), Person())
    asks: tuple[Ask, ...] = ()
    dealt_again: int = 0


@dataclass(frozen=True)
class SavedTable:
    """The column `game` of `friend_tables`. Each pair is the host's, then the guest's."""

    terms: Terms
    names: tuple[str, str]
    # None until the guest sits down, or a host could invite again and again for a good hand.
    game: Game | None = None
    salt: str = field(default="", repr=False)
    closed_by: int | None = None
    host_has_no_token: bool = False  # format 1 gave a terminal's host the seat's key instead
    matches: tuple[int, int] = (0, 0)  # won, before the one on the table
    people: tuple[Person, Person] = (Person(), Person())
    asks: tuple[Ask, ...] = ()
    dealt_again: int = 0

    def to_text(self) -> str:
        deal = None
        if game := self.game:
            log = [(player, name_of(action)) for player, action in game.log]
            deck, earlier = " ".join(game.deal.deck), write_scores(game.earlier or ())
            deal = _StoredDeal(game.number, game.leader, deck, log, earlier, game.wins)
        values: Message = vars(self) | {"terms": Offer(**write_terms(self.terms)), "deal": deal}
        del values["game"]
        return to_json(_StoredTable(2, **values))

    @classmethod
    def from_text(cls, text: str) -> "SavedTable":
        values = json.loads(text)
        stored = msgspec.convert(values if "format" in values else _from_1(values), _StoredTable)
        terms, game = read_terms(stored.terms), None
        if deal := stored.deal:
            log = [Move(player, ACTIONS.get(name) or Play(Card(name))) for player, name in deal.log]
            game = new_game(
                terms,
                Deal(tuple(map(Card, deal.deck.split())), terms.rules),
                deal.leader,
                read_scores(deal.earlier, terms.rules),
                wins=deal.wins,
                number=deal.number,
            ).replayed(*log)
        values = msgspec.structs.asdict(stored) | {"terms": terms, "game": game}
        del values["format"], values["deal"]
        return cls(**values)


def new_game(
    terms: Terms,
    deal: Deal,
    leader: int,
    earlier: tuple[Result, ...] = (),
    wins: tuple[int, int] = (0, 0),
    number: int = 1,
) -> Game:
    in_match = earlier if terms.rules.whole_points else None
    return Game(terms, deal, leader, (BETWEEN_FRIENDS, BETWEEN_FRIENDS), in_match, wins, number)


def _from_1(old: Message) -> Message:
    """Format 1 had no number, and kept `plays`, `conceded` and `ready` in place of a log."""
    deal = None
    if old["number"]:
        leader = (old["first_leader"] + old["number"] - 1) % 2
        played = Deal(tuple(old["deck"].split())).play_all(old["plays"].split())
        game = Game(Terms(), played, leader).with_record(Record(played, conceded=old["conceded"]))
        log = [(player, str(name_of(action))) for player, action in game.log]
        if old["ready"] is not None:
            log.append((old["ready"], "ready"))
        earlier = [{"thirds": thirds, "declared": declared} for thirds, declared in old["earlier"]]
        deal = old | {"leader": leader, "log": log, "earlier": earlier}
    return old | {"format": 2, "host_has_no_token": True, "deal": deal}
