"""The elements for things that are more than text: bars, plots, tables, links and fields."""

from functools import lru_cache
from itertools import groupby

from tressette_tui.screens.draw.things import Bar, Columns, Curve, Entry, Link, Plot, QrCode
from tressette_tui.text.catalogue import _, right_to_left
from tressette_tui.web.html.elements import Element, classes, colour, element, words

_LEAST_REACH = 0.04  # of half a plot's height, so that an even chance still shows


def bar(thing: Bar) -> Element:
    """The figures that it shows always stand beside it, so a screen reader skips it."""
    sides = (("mine", thing.mine), ("theirs", thing.theirs))
    parts = (element("span", side, style=f"width:{share:.1%}") for side, share in sides)
    return element("span", "bar", *parts, aria_hidden="true")


def plot(thing: Plot) -> Element:
    def column(share: float) -> Element:
        reach = min(1, max(_LEAST_REACH, abs(2 * share - 1))) / 2
        return element("span", "mine" if share >= 0.5 else "theirs", style=f"height:{reach:.1%}")

    style = f"--slots:{thing.slots};--rows:{thing.region.height}"
    return element("span", "plot", *map(column, thing.shares), style=style, aria_hidden="true")


def curve(thing: Curve, rtl: bool) -> Element:
    points = thing.points * 2 if len(thing.points) == 1 else thing.points
    line = "M" + "L".join(f"{x} {y:.3f}" for x, y in enumerate(points))
    box = f"0 0 {len(points) - 1} 1"
    levels = (
        element(
            "span", "", element("span", "", *words(label, rtl), dir="auto"), style=f"top:{y:.1%}"
        )
        for label, y in thing.levels
    )
    path = element("path", d=line)
    drawing = element("svg", "", path, viewBox=box, preserveAspectRatio="none", aria_hidden="true")
    return element("span", "curve", *levels, drawing, dir="ltr")


def table(thing: Columns, rtl: bool) -> Element:
    """The first row names the columns, and the first column the rows."""

    def cell(text: str, x: int, y: int) -> Element:
        scope = None if not text or (x and y) else "row" if y else "col"
        return element("th" if scope else "td", "", *words(text, rtl), scope=scope)

    rows = (
        element(
            "tr",
            classes(bold=row.bold),
            *(cell(str(text), x, y) for x, text in enumerate(row.cells)),
            style=f"color:{colour(row.ink)}",
        )
        for y, row in enumerate(thing.rows)
    )
    return element("table", "", element("tbody", "", *rows), dir="rtl" if rtl else "ltr")


def qr_code(thing: QrCode) -> Element:
    size, path = _modules(thing.text)
    drawing, box = element("path", d=path), f"0 0 {size} {size}"
    return element("svg", "qr", drawing, viewBox=box, role="img", aria_label=_("QR code"))


@lru_cache(maxsize=32)
def _modules(text: str) -> tuple[int, str]:
    """The code's width with its margin, and an SVG path over its dark squares."""
    import segno

    rows, strokes = [*segno.make_qr(text).matrix_iter()], []
    for y, row in enumerate(rows):
        x = 0
        for dark, run in groupby(row):
            length = len([*run])
            strokes += [f"M{x} {y}h{length}v1h-{length}z"] if dark else []
            x += length
    return len(rows), "".join(strokes)


def link(thing: Link) -> Element:
    """The page hides the first button on a device that cannot share."""
    share = element("button", "command first", _("Share"), data_share=thing.url)
    is_url = thing.url.startswith("http")
    text = (thing.url,) if is_url else words(thing.url, right_to_left())
    return element(
        "span",
        "link",
        element("span", "url", *text, dir="auto"),
        share if is_url else None,
        element("button", "command", _("Copy"), data_copy=thing.url),
    )


def entry(thing: Entry, id: str) -> Element:
    return element(
        "input",
        "",
        value=thing.text,
        placeholder=thing.name,
        aria_label=thing.name,
        maxlength=thing.longest,
        dir="auto",
        autocomplete="off",
        enterkeyhint="done",
        data_type=id,
    )
