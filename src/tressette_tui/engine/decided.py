"""Whether the cards still to be played can change anything, judged from one player's view."""

from tressette_tui.engine.cards import Card
from tressette_tui.engine.match import Match, Result
from tressette_tui.engine.tricks import playable
from tressette_tui.engine.view import View


def decided_for(view: View, match: Match | None = None, player: int = 0) -> int | None:
    """The seat that wins even if it takes no more tricks. None if neither, or if the deal is over.

    In a match every point counts, so it is the match that must be won. `match` holds the earlier
    deals, and `player` is the index in it of the one whose view this is.
    """
    if view.finished or (view.rules.declarations and not view.plays):  # seat 1 has yet to declare
        return None
    first, second = (sum(made.points for made in view.declarations(seat)) for seat in (0, 1))
    for seat in (0, 1):
        worst = Result(view.rules, view.thirds, (first, second)).conceded_by(seat)
        if match is None:
            if worst.winner == seat:
                return seat
        elif match.after(worst).winner == (player if seat == view.seat else 1 - player):
            return seat
    return None


def dodges_declarations(view: View) -> bool:
    """Whether conceding now would end the deal before the other player could declare."""
    return view.rules.declarations and not view.plays and view.seat == 0


def takes_the_rest(view: View) -> int | None:
    """The seat that takes every trick left whatever either plays, once the monte is empty."""
    if view.monte_count or view.finished:
        return None
    leader, follower = (view.hand, view.out) if view.leader == view.seat else (view.out, view.hand)
    winners = set()
    for lead in (view.led,) if view.led else leader:
        for reply in playable(follower, lead):
            kept = {*leader} - {lead}, {*follower} - {reply}
            taken = reply.beats(lead)
            if _can_be_beaten(kept[taken], kept[not taken]):
                return None
            winners.add(view.leader ^ taken)
    return winners.pop() if len(winners) == 1 else None


def _can_be_beaten(leader: set[Card], follower: set[Card]) -> bool:
    return any(reply.beats(lead) for lead in leader for reply in follower)
