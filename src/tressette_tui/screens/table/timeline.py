"""The moments that are still to be shown, and the clock that runs through them."""

from collections.abc import Callable, Iterable
from time import monotonic
from typing import NamedTuple

from tressette_tui.game.seat import SeatState
from tressette_tui.screens.table.picture import Picture

FRAME = 1 / 36  # seconds


class Moment(NamedTuple):
    """A pause between two cards, so that what happened can be read, or a motion."""

    state: SeatState
    seconds: float
    # Made at each drawing, since the language can change. None is the table as in play.
    picture: Callable[[], Picture] | None = None
    moving: bool = False

    def looks_like(self, other: "Moment") -> bool:
        still = not (self.moving or other.moving)
        return still and self.state is other.state and self.picture is other.picture


class Timeline:
    def __init__(self) -> None:
        self._moments: list[Moment] = []
        self._since = monotonic()

    @property
    def current(self) -> Moment | None:
        return self._moments[0] if self._moments else None

    @property
    def moving(self) -> bool:
        return bool(self._moments) and self._moments[0].moving

    @property
    def progress(self) -> float:
        """How far the motion has come. Its first frame already shows a step."""
        return min(1, self._frame_end() / self._moments[0].seconds) if self.moving else 0

    def add(self, moments: Iterable[Moment]) -> None:
        for moment in moments:
            # Time that the opponent has really spent thinking counts towards its pause.
            if not self._moments and moment.picture:
                self.restart()
            if moment.seconds:
                self._moments.append(moment)

    def restart(self) -> None:
        """The moment on the screen gets its whole time again."""
        self._since = monotonic()

    def clear(self) -> None:
        self._moments.clear()
        self.restart()

    def end_motion(self) -> None:
        while self.moving:
            self._next()

    def skip(self) -> None:
        """Ends the pause on the screen, and the motions that follow it."""
        if self._moments and not self.moving:
            self._next()
        self.end_motion()

    def advance(self) -> None:
        """Goes on to the next moment if this one has had its time."""
        if self._moments and monotonic() >= self._since + self._moments[0].seconds:
            self._next()

    def seconds_to_wait(self) -> float | None:
        """Until the screen next changes by itself, if it will."""
        if not self._moments:
            return None
        due = self._moments[0].seconds
        return self._since + (min(due, self._frame_end()) if self.moving else due) - monotonic()

    def _frame_end(self) -> float:
        return ((monotonic() - self._since) // FRAME + 1) * FRAME

    def _next(self) -> None:
        del self._moments[0]
        self.restart()
