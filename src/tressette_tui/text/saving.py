"""What the player is told when saving goes wrong."""

from tressette_tui.storage import Notice, NoticeKind
from tressette_tui.text.catalogue import _


def saving_notice(notice: Notice, visitor: bool = False) -> list[str]:
    """A sentence, and then a path if it helps. A visitor cannot mend the server, so gets none."""
    if notice.kind is NoticeKind.OVERTAKEN:
        return [_("Another window has played on. This deal is kept apart, and does not count.")]
    if visitor and notice.kind is NoticeKind.SET_ASIDE:
        return [_("Your saved games were damaged. Those that could be read were kept.")]
    if visitor:
        return [_("The game goes on, but the server cannot save it.")]
    sentence = {
        NoticeKind.CANNOT_SAVE: _("The game goes on, but it cannot be saved here:"),
        NoticeKind.SET_ASIDE: _("Your saved games were damaged. The file was set aside here:"),
        NoticeKind.NEWER: _(
            "Your saved games come from a newer release and were left untouched."
            " Until you upgrade, nothing is saved here:"
        ),
    }[notice.kind]
    return [sentence, str(notice.path)]
