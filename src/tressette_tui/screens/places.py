"""The screens that one can go to. A screen names its destination, and does not import it."""

from enum import StrEnum
from importlib import import_module
from typing import Any


class Place(StrEnum):
    """Each is a module under `screens` and a class in it, imported late to keep start-up short."""

    ARABIC_CHECK = "pages.arabic_check:ArabicCheckPage"
    CONCEDE_QUESTION = "pages.questions:ConcedeQuestion"
    BACK_TO_FRIEND = "friends.ways:go_back_to"  # a function, which may ask before it opens one
    COURSE = "learn.lessons:CoursePage"
    DAILY = "learn.daily:DailyPage"
    DEAL_OVER = "pages.result:DealOverPage"
    FRIEND = "friends.entering:InvitePage"
    HELP = "pages.help:HelpPage"
    HISTORY = "pages.history:HistoryPage"
    LEARN = "learn.home:LearnPage"
    MENU = "pages.menu:MenuPage"
    NEW_GAME_QUESTION = "pages.questions:NewGameQuestion"
    PRACTICE = "learn.practice:PracticeScreen"
    PROGRESS = "learn.progress:ProgressPage"
    RECORDS = "pages.records:RecordsPage"
    REVIEW = "coach.review:ReviewPage"
    UNSAVED_QUESTION = "pages.questions:UnsavedQuestion"
    VIEWER = "table.viewer:Viewer"

    @property
    def screen(self) -> Any:
        module, name = self.split(":")
        return getattr(import_module(f"{__package__}.{module}"), name)
