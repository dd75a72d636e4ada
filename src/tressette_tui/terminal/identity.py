"""Telling terminals apart, and what each needs for Arabic."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from tressette_tui.text.arabic import Mode

# The questions: does it reorder text (DECRQM 8), its name (XTVERSION), its model (DA2), where the
# cursor is after a half block (CPR), and its features (DA1). Every terminal answers the last, so
# that reply means that no more are coming.
ASK_FEATURES = "\x1b[c"
QUERY = "\x1b[8$p\x1b[>q\x1b[>c\r▄\x1b[6n" + ASK_FEATURES
LAST_REPLY = re.compile(rb"\x1b\[\?([\d;]*)c")
# And before those: how many pixels has a cell, would it take a picture by the kitty protocol, and
# does it keep a true colour as it was given (DECRQSS).
ASK_CELL_SIZE = "\x1b[16t"
PICTURE_QUERY = (
    f"{ASK_CELL_SIZE}\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\"
    "\x1b[38;2;11;22;33m\x1bP$qm\x1b\\\x1b[m"
)
_TRUE_COLOUR_REPLY = re.compile(rb"\$r[\d:;]*11[:;]22[:;]33m")
_CELL_SIZE_REPLY = re.compile(rb"\x1b\[6;([1-9]\d{0,2});([1-9]\d{0,2})t")
_KITTY_REPLY = b"\x1b_Gi=31;OK"
_SIXEL_FEATURE = b"4"
_BIDI_REPLY = re.compile(rb"\x1b\[8;(\d)\$y")
_NAME_REPLY = re.compile(rb"\x1bP>\|([^\x1b]*)")
_APPLE_MODEL = b"\x1b[>1;95;0c"
_TWO_CELLS_MOVED = re.compile(rb"\x1b\[\d+;3R")

_ECMA_SWITCH = ("\x1b[8l", "\x1b[8h")
_MLTERM_SWITCH = ("\x1b]5379;use_ctl=false\a", "\x1b]5379;use_ctl=true\a")

# The mode for each terminal that reorders text, used when its reordering cannot be switched off.
# mlterm is missing because no mode suits it: it draws the mark of `fenced` as a blank cell.
_REORDERS: dict[str, Mode] = {
    "apple-terminal": "fenced",
    "kitty": "words",
    "konsole": "fenced",
    "mintty": "fenced",
    "vte": "fenced",
}
_KIND_OF_VARIABLE = {
    "ALACRITTY_WINDOW_ID": "alacritty",
    "KITTY_WINDOW_ID": "kitty",
    "KONSOLE_VERSION": "konsole",
    "MLTERM": "mlterm",
    "MINTTY_SHORTCUT": "mintty",
    "VTE_VERSION": "vte",
    "XTERM_VERSION": "xterm",
    "WT_SESSION": "windows-terminal",
}
_KIND_OF_TERM = {"xterm-kitty": "kitty", "alacritty": "alacritty", "mlterm": "mlterm"}


@dataclass(frozen=True)
class Terminal:
    kind: str = "unknown"  # a short key with no version in it, such as `tmux-in-konsole`
    mode: Mode = "visual"
    bidi_off: str = ""  # switches its reordering off; empty if that is off already, or impossible
    bidi_on: str = ""
    startup_input: bytes = b""  # its replies to `QUERY`, and any keys pressed meanwhile

    @property
    def wide_signs(self) -> bool:
        """Whether it draws blocks and signs two cells wide, as set for East Asian text."""
        return bool(_TWO_CELLS_MOVED.search(self.startup_input))

    @property
    def pictures(self) -> str | None:
        """`kitty` or `sixel`, if it says that it shows pictures in that way."""
        if _KITTY_REPLY in self.startup_input:
            return "kitty"
        features = LAST_REPLY.search(self.startup_input)
        return "sixel" if features and _SIXEL_FEATURE in features[1].split(b";")[1:] else None

    @property
    def relayed(self) -> bool:
        """Whether a multiplexer answered, which may claim what the terminal outside it lacks."""
        return self.kind.startswith(("tmux", "screen", "zellij"))

    def has_true_colours(self, term: str) -> bool:
        """Whether it has them, unless `term` asks for few. One that shows pictures has."""
        told = _TRUE_COLOUR_REPLY.search(self.startup_input) or (self.pictures and not self.relayed)
        return bool(told) and not re.search(r"-\d\d?color|mono", term)

    def has_256_colours(self, term: str) -> bool:
        """Whether it has them though `term`, the variable TERM, names no number of colours."""
        known = self.kind != "unknown" or term.startswith(("xterm", "tmux"))
        return known and not re.search("color|mono|linux", term)


def cell_size(replies: bytes) -> tuple[int, int] | None:
    """Its width and height in pixels, if the terminal has told them."""
    size = _CELL_SIZE_REPLY.search(replies)
    return (int(size[2]), int(size[1])) if size else None


def identify(env: Mapping[str, str], received: bytes = b"") -> Terminal:
    """Replies to `QUERY` outrank variables, which one terminal may inherit from another."""
    named = _NAME_REPLY.search(received)
    state = _BIDI_REPLY.search(received)
    bidi = state[1] if state else None
    if "STY" in env and not (named or state or _APPLE_MODEL in received):
        return inside("screen", "", env, received)
    # kitty and VTE identify themselves in their replies, so here their variables are inherited.
    ruled_out = ("kitty", "vte") if LAST_REPLY.search(received) and bidi != b"2" else ()
    name = named[1].decode("ascii", "ignore") if named else ""
    if _APPLE_MODEL in received:  # Over ssh, this is all that gives macOS Terminal away.
        name = name or "Apple_Terminal"
    kind = _key(name) or _from_variables(env, ruled_out)
    if kind == "mlterm":
        return Terminal(kind, "visual", *_MLTERM_SWITCH, startup_input=received)
    if bidi == b"1":  # VTE gave no name before 0.76.
        return Terminal(kind if named else "vte", "visual", *_ECMA_SWITCH, startup_input=received)
    if bidi == b"2" and kind in ("vte", "mintty"):
        return Terminal(kind, "visual", startup_input=received)
    return Terminal(kind, _REORDERS.get(kind, "visual"), startup_input=received)


def inside(
    multiplexer: str, outer: str, env: Mapping[str, str], startup_input: bytes = b""
) -> Terminal:
    """tmux or Screen in the terminal `outer`, whose reordering cannot be reached through them."""
    kind = _key(outer) or _from_variables(env)
    return Terminal(
        f"{multiplexer}-in-{kind}", _REORDERS.get(kind, "visual"), startup_input=startup_input
    )


def _from_variables(env: Mapping[str, str], ruled_out: tuple[str, ...] = ()) -> str:
    clues = (
        _KIND_OF_TERM.get(env.get("TERM", "").removesuffix("-256color"), ""),
        _key(env.get("TERM_PROGRAM", "")),
        *(kind for name, kind in _KIND_OF_VARIABLE.items() if name in env),
        # tmux overwrites TERM_PROGRAM, but leaves this.
        "apple-terminal" if env.get("__CFBundleIdentifier") == "com.apple.Terminal" else "",
    )
    return next((kind for kind in clues if kind not in ("", "tmux", *ruled_out)), "unknown")


def _key(name: str) -> str:
    """`VTE(7800)` is `vte`, and `Apple_Terminal` is `apple-terminal`."""
    word = re.match("[a-z][a-z_.]{0,23}", name.strip().lower())
    return re.sub("[_.]", "-", word[0]) if word else ""
