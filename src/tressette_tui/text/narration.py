"""The game told in words alone, for a player who does not see the table."""

from tressette_tui.engine import Suit, View
from tressette_tui.engine.cards import RANKS
from tressette_tui.engine.rules import TRICKS
from tressette_tui.game.actions import Finish
from tressette_tui.game.seat import Event, Happened, SeatState
from tressette_tui.text import amounts, decided, results, table
from tressette_tui.text.catalogue import _
from tressette_tui.text.labels import opponent_name, rules_name
from tressette_tui.text.names import card_name, rank_name, suit_name
from tressette_tui.text.phrases import the_card, the_cards


def told(event: Event) -> list[str]:
    state, view = event.after, event.after.view
    if event.what is Happened.DEALT:
        return _opening(state)
    if event.what is Happened.PLAYED:
        card = the_card(view.plays[-1])
        if event.before.view.turn == view.seat:
            return [_("You play {card}.", card=card)]
        # A lead is told with the position, which comes next.
        return [] if view.led else [_("The opponent plays {card}.", card=card)]
    if event.what is Happened.TRICK_TAKEN:
        return [table.trick_taken(view.tricks[-1], view.seat)]
    if event.what is Happened.DREW and state.last_drawn:
        theirs = [table.drew(card, mine=False) for card in view.drawn[1 - view.seat][-1:]]
        return [table.drew(state.last_drawn, mine=True), *theirs]
    if event.declaration:
        return [table.declares([event.declaration], event.mine)]
    return _result(state) if event.what is Happened.ENDED else []


def position(state: SeatState, show_known: bool) -> list[str]:
    view = state.view
    mine, theirs = view.thirds[view.seat], view.thirds[1 - view.seat]
    parts = (
        _("Trick {number} of {total}", number=len(view.tricks) + 1, total=TRICKS),
        _("Thirds: you {mine}, opponent {theirs}", mine=mine, theirs=theirs),
        _("Monte: {cards}", cards=amounts.cards(view.monte_count)),
    )
    lines = [". ".join(parts) + "."]
    if state.wins_by_calling:
        lines.append(call_now())
    elif Finish() in state.actions:
        lines.append(decided.standing(state) + " " + _("Type f to finish the deal."))
    if show_known and (shown := view.shown(1 - view.seat)):
        lines.append(_("The opponent holds {cards}.", cards=the_cards(shown)))
    if view.led:
        lines.append(_("The opponent leads {card}.", card=the_card(view.led)))
    return lines


def call_now() -> str:
    return decided.may_call() + " " + _("Type o to call out.")


def question(state: SeatState) -> list[str]:
    view = state.view
    numbered = {card: f"{place}: {card_name(card)}" for place, card in enumerate(view.hand, 1)}
    lines = [_("Your hand: {cards}.", cards=_(", ").join(numbered.values()))]
    if view.legal != view.hand:
        playable = _(", ").join(numbered[card] for card in view.legal)
        lines.append(_("You may play: {cards}.", cards=playable))
    return [*lines, table.what_to_do(view)]


def still_out(view: View, suit: Suit) -> str:
    ranks = [rank_name(card.rank) for card in view.out if card.suit is suit]
    if not ranks:
        return _("No {suit} are still out.", suit=suit_name(suit))
    return _("Still out in {suit}: {cards}.", suit=suit_name(suit), cards=_(", ").join(ranks))


def strength() -> str:
    ranks = _(", ").join(map(rank_name, RANKS))
    return _(
        "From the strongest: {ranks}. An ace is worth 3 thirds; a 3, a 2 or a figure 1.",
        ranks=ranks,
    )


def _opening(state: SeatState) -> list[str]:
    if state.record:
        return []
    opponent, rules = opponent_name(state.opponent), rules_name(state.view.rules)
    lines = ["", _("Opponent: {name}. Rules: {rules}.", name=opponent, rules=rules)]
    if state.match:
        lines.append(results.match_headline(state.match, state.player))
    if len(state.view.plays) > state.view.seat:
        lines.append(_("You go on from where you left this deal."))
    if not state.counts:
        lines.append(_("This deal won't count."))
    return lines


def _result(state: SeatState) -> list[str]:
    assert state.record
    lines = [""]
    if state.record.result.called_out is None:
        lines.append(results.headline(state.record.result, state.view.seat))
    if ending := decided.how_it_ended(state.record):
        lines.append(ending)
    if state.match:
        lines.append(results.match_headline(state.match, state.player))
    if state.assisted:
        lines.append(_("This deal was assisted, and is counted apart."))
    return lines
