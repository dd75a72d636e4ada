"""What is said of a finished deal or match."""

from tressette_tui.engine import Match, Result, Rules
from tressette_tui.text.catalogue import _, ngettext, right_to_left
from tressette_tui.text.labels import friend_name


def scores(result: Result) -> tuple[int, int]:
    """By seat, in the unit that decides the deal."""
    return result.points if result.rules.whole_points else result.thirds


def pair(figures: tuple[int, int], first: int) -> str:
    """With spaces, Arabic reads the two from the right, so `first` is first in any language."""
    return f"{figures[first]}{' – ' if right_to_left() else '–'}{figures[1 - first]}"


def margin(result: Result, seat: int) -> str:
    if result.called_out is not None:  # the caller wins, whatever the score
        return match_verdict(result.winner == seat)
    n = abs(scores(result)[0] - scores(result)[1])
    if result.winner is None:
        return _("The deal is level.")
    if result.winner == seat and result.rules.whole_points:
        return ngettext("You win by {n} point!", "You win by {n} points!", n)
    if result.winner == seat:
        return ngettext("You win by {n} third!", "You win by {n} thirds!", n)
    if result.rules.whole_points:
        return ngettext("You lose by {n} point.", "You lose by {n} points.", n)
    return ngettext("You lose by {n} third.", "You lose by {n} thirds.", n)


def match_verdict(won: bool) -> str:
    return _("You win the match!") if won else _("You lose the match.")


def headline(result: Result, seat: int) -> str:
    score = {"mine": scores(result)[seat], "theirs": scores(result)[1 - seat]}
    if result.winner is None:
        return _("The deal is level, {mine} to {theirs}.", **score)
    if result.winner == seat:
        return _("You win the deal, {mine} to {theirs}!", **score)
    if name := friend_name.get():
        return _("{name} wins the deal, {theirs} to {mine}.", name=name, **score)
    return _("The opponent wins the deal, {theirs} to {mine}.", **score)


def match_headline(match: Match, player: int) -> str:
    score = {"mine": match.points[player], "theirs": match.points[1 - player]}
    if match.winner == player:
        return _("You win the match, {mine} to {theirs}!", **score)
    if match.winner is not None:
        if name := friend_name.get():
            return _("{name} wins the match, {theirs} to {mine}.", name=name, **score)
        return _("The opponent wins the match, {theirs} to {mine}.", **score)
    if min(match.points) >= match.target:
        return _("The match is level at {mine}: another deal decides.", mine=score["mine"])
    if name := friend_name.get():
        places = {"name": name, "target": match.target, **score}
        return _("Match to {target}: {mine} for you, {theirs} for {name}.", **places)
    return _("Match to {target}: you {mine}, opponent {theirs}.", target=match.target, **score)


def what_follows(match: Match | None, next_rules: Rules) -> str:
    """The name of the way on from a result."""
    if not match or match.winner is None:
        return _("Next deal")
    return _("New match") if next_rules.whole_points else _("New deal")


def outcome(result: Result, seat: int) -> str:
    if result.winner is None:
        return _("Level")
    return _("Won") if result.winner == seat else _("Lost")
