"""Old names, until their callers have moved."""

from tressette_tui.web.http.api import Api

__all__ = ["Api"]
