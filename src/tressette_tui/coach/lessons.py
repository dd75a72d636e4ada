"""Set positions for learning the game, each with the cards that answer it."""

from dataclasses import dataclass

from tressette_tui.ai import heuristic
from tressette_tui.engine import DECK, Card, Deal, Rules


@dataclass(frozen=True)
class Lesson:
    name: str
    deal: Deal  # with the learner to play
    answers: tuple[str, ...]

    def outcome(self, card: Card) -> Deal:
        """The trick played out, or the whole deal if only one more is left."""
        deal = self.deal.play(card)
        while deal.led or len(deal.hand(deal.turn)) == 1:
            deal = deal.play(heuristic.choose(deal.view(deal.turn)).card)
        return deal


def lessons(rules: Rules) -> tuple[Lesson, ...]:
    """Draws are shown as in the learner's own game. Declarations would only distract."""
    rules = Rules(rules.traditional)

    def position(first: str, second: str, plays: str, monte: str = "") -> Deal:
        parts = [first.split(), second.split(), monte.split()]
        rest = [card for card in DECK if not any(card in part for part in parts)]
        for part, size in zip(parts, (10, 10, 20), strict=True):
            part += [rest.pop() for _ in range(size - len(part))]
        return Deal(tuple(Card(c) for part in parts for c in part), rules).play_all(plays.split())

    def reply(name: str, led: str, hand: str, answers: str, monte: str = "") -> Lesson:
        return Lesson(name, position(led, hand, led, monte), tuple(answers.split()))

    exhausted = position(
        "3c 2c Ac Ad 6d Ks 7s Qb 6b 4b",
        "3d Kd 7d 4d 2s Js 5s 3b Kb 5b",
        "3c 4d 2c 5s",
        "Jb 6s 7b 4s",
    )
    first_eighteen_tricks = (
        "4s Js 4b Kb Jb Ab 7d 6d 5d 2d 5s Qs Jd Kd 5b 7b 4d 3d"
        " 6b 3b Ad Qd 6s As Qb 7s 2b 4c Ks 3s 5c Ac 2s 6c Jc Kc"
    )
    close_finish = Deal.numbered(74, rules).play_all(first_eighteen_tricks.split())
    return (
        reply("follow", "6c", "3d Kd 5d Qc 4c 2s 7s Ab Jb 6b", "Qc 4c"),
        reply("order", "Kc", "Kd 6d 2c Qc 7c Ks 5s Qb 7b 4b", "2c"),
        reply("thirds", "3s", "7d 5d Jc 6c As Ks 6s 2b Qb 5b", "6s"),
        reply("monte", "5d", "7d 4d Kc 6c 5c Qs 7s 2b Jb 4b", "7d", monte="3c 6b"),
        reply("keep-three", "Kb", "Qd 6d 7c 4c Js 7s 5s 3b Ab 5b", "Ab"),
        Lesson("safe-ace", exhausted, ("Ac",)),
        reply("discard", "6b", "3d Ad Jd 2c Ac Kc 5c As Qs 6s", "5c 6s"),
        Lesson("last-trick", close_finish, ("7c",)),
    )
