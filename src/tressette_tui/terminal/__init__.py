"""The terminal itself: which one it is, and leaving it as it was found.

Importing this does not import Textual; `terminal.app` does.
"""

from tressette_tui.terminal.identity import Terminal
from tressette_tui.terminal.probe import Probe, require_terminal

__all__ = ["Probe", "Terminal", "require_terminal"]
