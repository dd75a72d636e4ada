"""The page and its files. Nothing else on the disk has an address."""

from functools import cache
from pathlib import Path

import jinja2
import textual_serve
from aiohttp import web

from tressette_tui.text.catalogue import LANGUAGES
from tressette_tui.web.notices import browser_language, notices

_HERE = Path(__file__).parent
_TEMPLATE = _HERE / "page.html"
_LIBRARY = Path(textual_serve.__file__).with_name("static")
# Windows takes types from its registry, where a script is often plain text.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff2": "font/woff2",
}
_FILES = {
    path.name: path
    for path in (*_HERE.glob("static/*"), _LIBRARY / "js/textual.js", _LIBRARY / "css/xterm.css")
    if path.suffix in _TYPES
}


def language_of(request: web.Request) -> str:
    return browser_language(request.headers.get("Accept-Language", ""))


def page(request: web.Request, status: int = 200) -> web.Response:
    """The game, or with any other status the notice that it is not here."""
    return web.Response(
        text=_rendered(language_of(request), refused=status != 200),
        status=status,
        content_type="text/html",
        headers={"Cache-Control": "no-store"},
    )


async def static_file(request: web.Request) -> web.StreamResponse:
    path = _FILES.get(request.match_info["name"])
    if path is None:
        raise web.HTTPNotFound
    headers = {"Content-Type": _TYPES[path.suffix], "Cache-Control": "no-cache"}
    return web.FileResponse(path, headers=headers)


@cache
def _rendered(language: str, refused: bool) -> str:
    template = jinja2.Environment(autoescape=True).from_string(_TEMPLATE.read_text("utf-8"))
    every = {code: notices(code) for code in LANGUAGES}
    return template.render(language=language, says=every[language], every=every, refused=refused)
