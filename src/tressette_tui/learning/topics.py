"""The kinds of error. Each is the name of the lesson that teaches it."""

from enum import StrEnum

from tressette_tui.coach.reasons import Comparison, Why
from tressette_tui.engine import View


class Topic(StrEnum):
    KEEP_THREE = "keep-three"
    SAFE_ACE = "safe-ace"
    DISCARD = "discard"
    BRING_HOME = "bring-home"
    LEAD_HIGH = "lead-high"
    GUARD = "guard"
    DUCK = "duck"
    LONG_SUIT = "long-suit"
    COUNTING = "counting"
    LAST_FIGHT = "last-fight"


_BY_REASON = {
    why: topic
    for topic, reasons in {
        Topic.KEEP_THREE: (Why.KEEPS_CATCHER, Why.KEEPS_WINNER, Why.KEEPS_STRENGTH),
        Topic.SAFE_ACE: (Why.ACE_EXPOSED,),
        Topic.DISCARD: (Why.GIVES_THIRDS,),
        Topic.BRING_HOME: (Why.ACE_HOME, Why.FIGURE_HOME, Why.LEAD_NOW),
        Topic.LEAD_HIGH: (Why.LETS_HOME, Why.DRAWS_OUT, Why.DRIVES_OUT),
        Topic.GUARD: (Why.KEEPS_GUARD,),
        Topic.LONG_SUIT: (Why.KEEPS_LENGTH, Why.WEARS_DOWN, Why.RUNS_SUIT),
    }.items()
    for why in reasons
}


def topic_of(view: View, comparison: Comparison) -> Topic | None:
    """From the coach's reason against an error. None if no lesson is about it."""
    better, worse, led = comparison.better, comparison.worse, view.led
    if led and worse.beats(led) and not better.beats(led):
        return Topic.DUCK
    topic = _BY_REASON.get(comparison.why)
    if topic is Topic.KEEP_THREE and worse.rank not in "32":
        topic = None
    if view.monte_count:
        return topic
    if topic in (Topic.GUARD, Topic.LONG_SUIT):
        return topic
    if comparison.cause and comparison.cause.odds.prize is None:
        return Topic.LAST_FIGHT
    # With both hands known, the answer to a bad lead is to count them.
    return topic if topic and led else Topic.COUNTING
