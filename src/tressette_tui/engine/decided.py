"""Whether the cards still to be played can change anything, judged from one player's view."""

from tressette_tui.engine.match import Match
from tressette_tui.engine.tricks import playable
from tressette_tui.engine.view import View


def decided_for(view: View, match: Match | None = None, player: int = 0) -> int | None:
    """The seat that wins even if it takes no more tricks. None if neither, or if the deal is over.

    In a match every point counts, so it is the match that must be won. `match` holds the earlier
    deals, and `player` is the viewer's index in it.
    """
    if view.finished or (view.rules.declarations and not view.plays):  # seat 1 has yet to declare
        return None
    if view.rules.drawn_declarations and view.monte_count:
        return None
    for seat, who in ((view.seat, player), (1 - view.seat, 1 - player)):
        if wins_by_conceding(view, seat, match, who):
            most = view.result.conceded_by(seat).points[1 - seat]
            other_may_call = view.rules.calling_out and match and most >= match.needed(1 - who)
            return None if other_may_call else seat
    return None


def wins_by_conceding(view: View, seat: int, match: Match | None, player: int) -> bool:
    """Whether a seat would win even if it conceded now. `player` is its index in `match`."""
    worst = view.result.conceded_by(seat)
    return match.after(worst).winner == player if match else worst.winner == seat


def dodges_declarations(view: View) -> bool:
    """Whether to end the deal now would leave the other player no chance to declare."""
    return view.rules.declarations and not view.plays and view.seat == 0


def takes_the_rest(view: View) -> int | None:
    """The seat that takes every trick left whatever either plays, once the monte is empty."""
    if view.monte_count or view.finished:
        return None
    leader, follower = (view.hand, view.out) if view.leader == view.seat else (view.out, view.hand)
    winners = set()
    for lead in (view.led,) if view.led else leader:
        for reply in playable(follower, lead):
            winner, winning, losing = view.leader, {*leader} - {lead}, {*follower} - {reply}
            if reply.beats(lead):
                winner, winning, losing = 1 - winner, losing, winning
            if any(card.beats(held) for held in winning for card in losing):
                return None
            winners.add(winner)
    return winners.pop() if len(winners) == 1 else None
