"""What is said of a player's level, for the progress page and the command alike."""

from collections.abc import Mapping
from datetime import date

from tressette_tui.learning.level import LADDER, Level, Progress
from tressette_tui.learning.topics import Topic
from tressette_tui.text import amounts
from tressette_tui.text.catalogue import _, ngettext
from tressette_tui.text.labels import opponent_name

_FEW = 10  # deals


def headline(level: Level) -> str:
    return _("You give up {amount} thirds a deal.", amount=amounts.decimal(level.given_up))


def what_it_means() -> str:
    return _(
        "These are the thirds that better cards would have won, as far as you could see."
        " Fewer is better, and luck hardly changes it."
    )


def how_sure(level: Level) -> str:
    text = ngettext(
        "From {n} deal. Your true level is probably between {low} and {high}.",
        "From your last {n} deals. Your true level is probably between {low} and {high}.",
        level.deals,
        low=amounts.decimal(level.low),
        high=amounts.decimal(level.high),
    )
    return text if level.deals >= _FEW else text + " " + _("More deals will narrow that.")


def place(level: Level) -> str:
    """Among the opponents. It calls a player stronger or weaker only if the interval does."""
    weaker = [name for name, figure in LADDER.items() if figure > level.high]
    stronger = [name for name, figure in LADDER.items() if figure < level.low]
    near = [name for name in LADDER if name not in weaker + stronger]
    if near:
        nearest = min(near, key=lambda name: abs(LADDER[name] - level.given_up))
        return _("The nearest opponent to that: {name}.", name=opponent_name(nearest))
    if weaker and stronger:
        below, above = opponent_name(weaker[-1]), opponent_name(stronger[0])
        return _("That is between {below} and {above}.", below=below, above=above)
    return _("The next opponent to catch up with: {name}.", name=opponent_name(stronger[0]))


def trend(progress: Progress) -> str:
    """Empty until there are older deals to compare with."""
    before = progress.level_before(progress.level.deals) if progress.level else None
    if before is None:
        return ""
    amount = amounts.decimal(before.given_up)
    if progress.change is None:
        return _("Before these deals it was {amount}: the difference may be chance.", amount=amount)
    if progress.change < 0:
        return _("You have improved: before these deals it was {amount}.", amount=amount)
    return _("You have slipped: before these deals it was {amount}.", amount=amount)


def no_level() -> str:
    return _("Finish a deal, and your level will be here. Hinted cards do not count.")


def error_name(topic: Topic) -> str:
    return {
        Topic.KEEP_THREE: _("Spending a 3 or a 2 too soon"),
        Topic.SAFE_ACE: _("Leading an ace that can be captured"),
        Topic.DISCARD: _("Throwing a card that counts"),
        Topic.BRING_HOME: _("Missing the moment to score a card"),
        Topic.LEAD_HIGH: _("Leading too low"),
        Topic.GUARD: _("Giving up a guard"),
        Topic.DUCK: _("Taking a trick that is better left"),
        Topic.LONG_SUIT: _("Wasting a long suit"),
        Topic.COUNTING: _("Miscounting the ending"),
        Topic.LAST_FIGHT: _("Letting the last trick go"),
    }[topic]


def error_line(topic: Topic, cost: float) -> str:
    name, amount = error_name(topic), amounts.decimal(cost)
    return _("{error}: {amount} thirds a deal", error=name, amount=amount)


def to_share(day: date, mine: int, levels: Mapping[str, int], assisted: bool) -> str:
    """It has no card and no score, from which the strength of the hand could be guessed."""
    matched = sum(mine >= thirds for thirds in levels.values())
    marks = "●" * matched + "○" * (len(levels) - matched)
    text = _(
        "Tressette {date} {marks} I matched {n} of the 4 levels", date=day, marks=marks, n=matched
    )
    return _("{text} (with help)", text=text) if assisted else text
