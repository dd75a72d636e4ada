"""Each visitor: their cookie, their folder, their running app and the socket that shows it."""

from tressette_tui.web.visitors.cookies import COOKIE as COOKIE
