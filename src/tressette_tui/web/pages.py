"""The page and its files. Nothing else on the disk has an address."""

import gzip
import hashlib
import json
from functools import cache
from html import escape
from pathlib import Path
from string import Template
from typing import NamedTuple

from aiohttp import web

from tressette_tui.screens.draw.palette import Depth, Ink
from tressette_tui.text.catalogue import LANGUAGES
from tressette_tui.web.html.elements import variable
from tressette_tui.web.notices import browser_language, notices

_HERE = Path(__file__).parent
# Windows takes types from its registry, where a script is often plain text.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


class _File(NamedTuple):
    kind: str
    plain: bytes
    packed: bytes
    tag: str


def language_of(request: web.Request) -> str:
    return browser_language(request.headers.get("Accept-Language", ""))


def page(request: web.Request, status: int = 200) -> web.Response:
    """The game, or with any other status the notice that it is not here."""
    return web.Response(
        text=_rendered("page.html" if status == 200 else "refusal.html", language_of(request)),
        status=status,
        content_type="text/html",
        headers={"Cache-Control": "no-store"},
    )


async def static_file(request: web.Request) -> web.Response:
    file = _files().get(request.match_info["name"])
    if file is None:
        raise web.HTTPNotFound
    headers = {"Cache-Control": "no-cache", "ETag": file.tag, "Vary": "Accept-Encoding"}
    if file.tag in request.headers.get("If-None-Match", ""):
        return web.Response(status=web.HTTPNotModified.status_code, headers=headers)
    headers["Content-Type"] = file.kind
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return web.Response(body=file.packed, headers={**headers, "Content-Encoding": "gzip"})
    return web.Response(body=file.plain, headers=headers)


async def manifest(request: web.Request) -> web.Response:
    """What a phone needs to put the game on its home screen."""
    language = language_of(request)
    says = notices(language)
    icons = [
        {"src": f"/static/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    content = {
        "name": says["title"],
        "lang": language,
        "dir": says["direction"],
        "start_url": "/",
        "display": "standalone",
        "background_color": Ink.FELT.value[Depth.TRUE],
        "theme_color": Ink.SHADE.value[Depth.TRUE],
        "icons": icons,
    }
    return web.json_response(content, content_type="application/manifest+json")


@cache
def _files() -> dict[str, _File]:
    paths = (path for path in _HERE.glob("static/*") if path.suffix in _TYPES)
    contents = {path.name: path.read_bytes() for path in paths} | {"inks.css": _inks().encode()}
    return {
        name: _File(
            _TYPES[Path(name).suffix],
            data,
            gzip.compress(data),
            f'W/"{hashlib.sha256(data).hexdigest()[:16]}"',
        )
        for name, data in contents.items()
    }


def _inks() -> str:
    """The terminal's palette as CSS variables."""
    colours = (f"{variable(ink)}:{ink.value[Depth.TRUE]};" for ink in Ink)
    return f":root{{{''.join(colours)}}}"


@cache
def _rendered(template: str, language: str) -> str:
    says = {name: escape(text) for name, text in notices(language).items()}
    every = json.dumps({code: notices(code) for code in LANGUAGES}, ensure_ascii=False)
    return Template((_HERE / template).read_text("utf-8")).substitute(
        says, language=language, notices=every.replace("<", "\\u003c")
    )
