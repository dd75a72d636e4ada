"""Every lesson, with each wrong card and a right one."""

from tressette_tui.coach.lessons import lessons
from tressette_tui.engine import STANDARD
from tressette_tui.ui.places import Place


async def tour(walk):
    await walk.read(Place.LESSONS)
    await walk.press("home", "enter")
    for lesson in lessons(STANDARD):
        hand = lesson.deal.hand(lesson.deal.turn)
        for card in [*(card for card in hand if card not in lesson.answers), lesson.answers[0]]:
            await walk.press(walk.player.key_of(card))
        await walk.press("enter")
