"""The screens that can be reached from anywhere, for `app.go` and `app.opener`.

Each is imported when it is first opened, which keeps start-up short and lets screens lead to each
other in a circle.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from tressette_tui.engine import Record

if TYPE_CHECKING:
    from tressette_tui.game import Terms
    from tressette_tui.game.friends.invitations import Invitation
    from tressette_tui.game.seat import Seat, SeatState
    from tressette_tui.screens.base_app import BaseApp
    from tressette_tui.screens.pages.blocks import Link
    from tressette_tui.screens.scene import Scene


def arabic_check() -> "Scene":
    from tressette_tui.screens.pages.arabic_check import ArabicCheckPage

    return ArabicCheckPage()


def book() -> "Scene":
    from tressette_tui.screens.coach.book import BookPage

    return BookPage()


def call_question(seat: "Seat") -> "Scene":
    from tressette_tui.screens.pages.questions import CallQuestion

    return CallQuestion(seat)


def concede_question(seat: "Seat") -> "Scene":
    from tressette_tui.screens.pages.questions import ConcedeQuestion

    return ConcedeQuestion(seat)


def course() -> "Scene":
    from tressette_tui.screens.learn.lessons import CoursePage

    return CoursePage()


def daily(day: str) -> "Scene":
    from tressette_tui.screens.learn.daily import DailyPage

    return DailyPage(day)


def deal_over(state: "SeatState") -> "Scene":
    from tressette_tui.screens.pages.result import DealOverPage

    return DealOverPage(state)


def invite() -> "Scene":
    from tressette_tui.screens.friends.invitation import InvitePage

    return InvitePage()


def help(terms: "Terms | None" = None) -> "Scene":
    from tressette_tui.screens.pages.help import HelpPage

    return HelpPage(terms)


def history() -> "Scene":
    from tressette_tui.screens.pages.history import HistoryPage

    return HistoryPage()


def learn() -> "Scene":
    from tressette_tui.screens.learn.home import LearnPage

    return LearnPage()


def lesson(lesson: str) -> "Scene":
    from tressette_tui.screens.learn.lessons import LessonPage

    return LessonPage(lesson)


def menu() -> "Scene":
    from tressette_tui.screens.pages.menu import MenuPage

    return MenuPage()


def new_game_question(left: "SeatState", label: str, start: Callable[[], object]) -> "Scene":
    from tressette_tui.screens.pages.questions import NewGameQuestion

    return NewGameQuestion(left, label, start)


def practice(topic: str | None = None) -> "Scene":
    from tressette_tui.screens.learn.practice import PracticeScreen

    return PracticeScreen(topic)


def progress() -> "Scene":
    from tressette_tui.screens.learn.progress import ProgressPage

    return ProgressPage()


def records(records: Sequence[Record]) -> "Scene":
    from tressette_tui.screens.pages.records import RecordsPage

    return RecordsPage(records)


def review(record: Record) -> "Scene":
    from tressette_tui.screens.coach.review import ReviewPage

    return ReviewPage(record)


def unsaved_question() -> "Scene":
    from tressette_tui.screens.pages.questions import UnsavedQuestion

    return UnsavedQuestion()


def viewer(record: Record) -> "Scene":
    from tressette_tui.screens.table.viewer import Viewer

    return Viewer(record)


def games_with_friends(app: "BaseApp") -> "list[Link]":
    from tressette_tui.screens.friends.people import friend_links

    return friend_links(app, unfinished=True)


def watch_friends(app: "BaseApp") -> None:
    """Not a screen, but imported late too: most players have no friend's table to watch."""
    if app.settings.store.read_rows("tickets", "LIMIT 1") or app.waiting_friend:
        from tressette_tui.screens.friends.watching import keep_watch

        keep_watch(app)


def join(invitation: "Invitation") -> "Scene":
    from tressette_tui.screens.friends.invitation import JoinPage

    return JoinPage(invitation)
