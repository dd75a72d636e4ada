"""The page and its files. Nothing else on the disk has an address."""

import json
from functools import cache
from html import escape
from pathlib import Path
from string import Template

from aiohttp import web
from aiohttp.typedefs import Handler

from tressette_tui.game.friends.invitations import Preview
from tressette_tui.screens.draw.palette import Depth, Ink
from tressette_tui.text import friends
from tressette_tui.text.catalogue import LANGUAGES, _
from tressette_tui.web.html.elements import variable
from tressette_tui.web.notices import browser_language, notices
from tressette_tui.web.visitors.page_socket import DAILY_PATH

_WEB = Path(__file__).parents[1]
STATIC = _WEB / "static"
_PREVIEW = "<!--preview-->"


def language_of(request: web.Request) -> str:
    return browser_language(request.headers.get("Accept-Language", ""))


def page(
    request: web.Request, status: int = 200, local_name: str = "", preview: str = ""
) -> web.Response:
    """The game, or with any other status the notice that it is not here."""
    template = "page.html" if status == 200 else "refusal.html"
    return web.Response(
        text=_rendered(template, language_of(request), local_name).replace(_PREVIEW, preview),
        status=status,
        content_type="text/html",
        headers={"Cache-Control": "no-store"},
    )


def preview_tags(path: str, site_url: str, invitation: Preview | None) -> str:
    """What a chat shows for a link."""
    title, about = _("Tressette"), _("The Italian card game for two, with nothing to install.")
    if invitation:
        title, about = friends.invites(invitation.host_name), friends.terms(invitation.terms)
    elif path == DAILY_PATH:
        title += " · " + _("Deal of the day")
    tags = {"title": title, "description": about, "image": f"{site_url}/static/icon-512.png"}
    return "".join(f'<meta property="og:{k}" content="{escape(v)}">' for k, v in tags.items())


@web.middleware
async def compress_and_revalidate(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A file from before an upgrade must not be taken from the browser's cache."""
    response = await handler(request)
    if request.path.startswith("/static/"):
        response.headers.update({"Cache-Control": "no-cache", "Vary": "Accept-Encoding"})
        # aiohttp would send a compressed body even with "not modified".
        conditional = any(name.lower().startswith("if-") for name in request.headers)
        if request.method == "GET" and not conditional:
            response.enable_compression()
    return response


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


async def inks(_request: web.Request) -> web.Response:
    """The terminal's palette as CSS variables."""
    colours = (f"{variable(ink)}:{ink.value[Depth.TRUE]};" for ink in Ink)
    return web.Response(text=f":root{{{''.join(colours)}}}", content_type="text/css")


@cache
def _rendered(template: str, language: str, local_name: str) -> str:
    says = {name: escape(text) for name, text in notices(language).items()}
    every = json.dumps({code: notices(code) for code in LANGUAGES}, ensure_ascii=False)
    return Template((_WEB / template).read_text("utf-8")).substitute(
        says,
        language=language,
        local_name=escape(local_name),
        notices=every.replace("<", "\\u003c"),
    )
