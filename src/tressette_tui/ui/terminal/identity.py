"""Telling terminals apart, and what each needs for Arabic."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from tressette_tui.text.arabic import Mode

# Is bidi on (DECRQM 8)? What is your name (XTVERSION)? All answer the last (DA1), so it ends them.
QUERY = "\x1b[8$p\x1b[>q\x1b[c"
LAST_REPLY = re.compile(rb"\x1b\[\?[\d;]*c")
_BIDI_REPLY = re.compile(rb"\x1b\[8;(\d)\$y")
_NAME_REPLY = re.compile(rb"\x1bP>\|([^\x1b]*)")

_ECMA_SWITCH = ("\x1b[8l", "\x1b[8h")
_MLTERM_SWITCH = ("\x1b]5379;use_ctl=false\a", "\x1b]5379;use_ctl=true\a")

# The mode for each terminal that reorders text, for as long as that cannot be switched off.
# No mode suits mlterm then: it gives a fence a cell.
_REORDERS: dict[str, Mode] = {
    "apple-terminal": "fenced",
    "kitty": "words",
    "konsole": "fenced",
    "vte": "fenced",
}
_TELLTALES = {
    "ALACRITTY_WINDOW_ID": "alacritty",
    "KITTY_WINDOW_ID": "kitty",
    "KONSOLE_VERSION": "konsole",
    "MLTERM": "mlterm",
    "VTE_VERSION": "vte",
    "XTERM_VERSION": "xterm",
    "WT_SESSION": "windows-terminal",
}
_NAME_OF_TERM = {"xterm-kitty": "kitty", "alacritty": "alacritty", "mlterm": "mlterm"}


@dataclass(frozen=True)
class Terminal:
    kind: str = "unknown"
    """A short key with no version in it, such as `vte` or `tmux-in-konsole`."""
    mode: Mode = "visual"
    bidi_off: str = ""
    """Stops the terminal's own reordering. Empty if that is off already, or cannot be stopped."""
    bidi_on: str = ""
    typed: bytes = b""
    """All that arrived while it was asked, for the app to take the player's keys from."""


def identify(env: Mapping[str, str], received: bytes = b"") -> Terminal:
    """Believes the replies to `QUERY` over variables, which one terminal inherits from another."""
    named = _NAME_REPLY.search(received)
    state = _BIDI_REPLY.search(received)
    bidi = state[1] if state else None
    if "STY" in env and not (named or state):
        return inside("screen", "", env, received)
    # These would have said so.
    ruled_out = ("kitty", "vte") if LAST_REPLY.search(received) and bidi != b"2" else ()
    name = named[1].decode("ascii", "ignore") if named else ""
    kind = _key(name) or _from_variables(env, ruled_out)
    if kind == "mlterm":
        return Terminal(kind, "visual", *_MLTERM_SWITCH, typed=received)
    if bidi == b"1":  # VTE gave no name before 0.76.
        return Terminal(kind if named else "vte", "visual", *_ECMA_SWITCH, typed=received)
    if bidi == b"2" and kind == "vte":
        return Terminal(kind, "visual", typed=received)
    return Terminal(kind, _REORDERS.get(kind, "visual"), typed=received)


def inside(multiplexer: str, outer: str, env: Mapping[str, str], typed: bytes = b"") -> Terminal:
    """A multiplexer passes no switch on, so the terminal outside goes on reordering."""
    kind = _key(outer) or _from_variables(env)
    return Terminal(f"{multiplexer}-in-{kind}", _REORDERS.get(kind, "visual"), typed=typed)


def _from_variables(env: Mapping[str, str], ruled_out: tuple[str, ...] = ()) -> str:
    clues = (
        _NAME_OF_TERM.get(env.get("TERM", "").removesuffix("-256color"), ""),
        _key(env.get("TERM_PROGRAM", "")),
        *(kind for name, kind in _TELLTALES.items() if name in env),
    )
    return next((kind for kind in clues if kind not in ("", "tmux", *ruled_out)), "unknown")


def _key(name: str) -> str:
    """`VTE(7800)` is `vte`, and `Apple_Terminal` is `apple-terminal`."""
    word = re.match("[a-z][a-z_.]{0,23}", name.strip().lower())
    return re.sub("[_.]", "-", word[0]) if word else ""
