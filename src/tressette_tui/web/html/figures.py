"""The elements for blocks that are more than text: scores, plots, codes, links and fields."""

from functools import lru_cache

from tressette_tui.screens.pages.blocks import Curve, Field, Plot, Score
from tressette_tui.text.catalogue import _
from tressette_tui.web.html.elements import Element, element, tint, words

_LEAST_REACH = 0.04  # of half a plot's height, so that an even chance still shows


def score(block: Score) -> Element:
    def side(index: int, number: int, other: int) -> Element:
        ink = "soft-ink" if number <= other else "" if index else "gold-ink"
        name = element("span", "", *words(block.names[index]))
        return element("p", ink, element("b", "", str(number)), " ", name)

    sides = side(0, block.mine, block.theirs), side(1, block.theirs, block.mine)
    return element("div", "final-score", *sides)


def plot(block: Plot) -> Element:
    def column(share: float) -> Element:
        reach = min(1, max(_LEAST_REACH, abs(2 * share - 1))) / 2
        return element("span", "mine" if share >= 0.5 else "theirs", style=f"height:{reach:.1%}")

    return element(
        "div",
        "plot",
        element("div", "scale", *(element("span", "", label) for label in block.labels)),
        element("div", "columns", *map(column, block.shares)),
        element("div", "marks", *(element("b", tint(ink), mark) for mark, ink in block.marks)),
        style=f"--slots:{block.slots}",
        dir="ltr",
        aria_hidden="true",
    )


def curve(block: Curve) -> Element:
    points = [*block.points] * (2 if len(block.points) == 1 else 1)
    path = element("path", d="M" + "L".join(f"{x} {y:.3f}" for x, y in enumerate(points)))
    box = f"0 0 {len(points) - 1} 1"
    drawing = element("svg", "", path, viewBox=box, preserveAspectRatio="none", aria_hidden="true")
    levels = (
        element("span", "", element("bdi", "", *words(label)), style=f"top:{y:.1%}")
        for label, y in block.levels
    )
    ends = element("p", "", *(element("bdi", "", *words(end)) for end in block.ends))
    return element("div", "curve", *levels, drawing, ends, dir="ltr")


def qr_code(text: str) -> Element:
    size, path = _squares(text)
    drawing, box = element("path", d=path), f"0 0 {size} {size}"
    return element("svg", "qr", drawing, viewBox=box, role="img", aria_label=_("QR code"))


@lru_cache(maxsize=32)
def _squares(text: str) -> tuple[int, str]:
    """The code's width with its margin, and an SVG path over its dark squares."""
    import segno

    rows = [*segno.make_qr(text).matrix_iter()]
    dark = ((x, y) for y, row in enumerate(rows) for x, on in enumerate(row) if on)
    return len(rows), "".join(f"M{x} {y}h1v1h-1z" for x, y in dark)


def share(text: str) -> Element:
    """The page hides the first button where the browser cannot share."""
    lines = (
        element("span", "", *(words(line) if " " in line else (line,)), dir="auto")
        for line in text.splitlines()
    )
    return element(
        "div",
        "share",
        element("p", "url", *lines),
        element("button", "command first", _("Share"), data_share=text),
        element("button", "command", _("Copy"), data_copy=text),
    )


def field(block: Field) -> Element:
    box = element(
        "input",
        "",
        value=block.text,
        maxlength=block.longest,
        dir="auto",
        autocomplete="off",
        enterkeyhint="done",
        data_type="field",
    )
    return element("label", "field", element("span", "note", block.label), box)
