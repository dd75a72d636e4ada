"""What the server answers, and whom it turns away before any game starts."""

import asyncio
import html
import json
import re
import secrets

import aiohttp
import pytest
from aiohttp.test_utils import make_mocked_request

from tests.web.serving import Visitor
from tests.web.sockets import cookie_set_by, ending, small_server
from tressette_tui.web.http.site import Site, is_our_host, origin_of
from tressette_tui.web.notices import browser_language, notices
from tressette_tui.web.visitors.cookies import COOKIE

BAD_COOKIES = [
    "",
    "../../games",
    "a" * 31,
    "a" * 33,
    "A" * 32,
    "٣" * 32,
    '"' + "a" * 32,
    "a" * 4000,
]


async def test_a_socket_from_another_sites_page_is_refused(home):
    async with small_server(home) as client:
        origins = [
            "http://cards.example",
            "null",
            None,
            "http://127.0.0.1:1",
            client.url + ".example",
        ]
        for origin in origins:
            with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
                await client.connect(secrets.token_hex(16), Origin=origin)
            assert refusal.value.status == 403
    assert not home.exists()


async def test_another_sites_name_for_this_address_is_refused(home):
    async with small_server(home) as client:
        response = await client.get(Host="cards.example:8000")
        assert (response.status, dict(response.cookies)) == (403, {})
        assert "cards.example" not in response.page + str(response.headers)
        with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
            await client.connect(
                secrets.token_hex(16), Host="cards.example", Origin="http://cards.example"
            )
        assert refusal.value.status == 403


@pytest.mark.parametrize("host", ["192.168.1.9:8000", "[::1]:80", "LocalHost", "pc.local.:8000"])
def test_numbers_and_the_machines_own_names_are_ours(host):
    assert is_our_host(host, {"localhost", "pc.local"})


@pytest.mark.parametrize(
    "host", ["", "localhost.example", "127.0.0.1.example", "a@localhost", "localhost:1; x", "[x]"]
)
def test_other_names_are_not(host):
    assert not is_our_host(host, {"localhost", "pc.local"})


async def test_a_malformed_cookie_opens_no_game_and_the_page_replaces_it(home):
    async with small_server(home) as client:
        for cookie in BAD_COOKIES:
            assert await ending(await client.connect(cookie)) == "cookie"
            response = await client.get(Cookie=f"{COOKIE}={cookie}")
            assert re.fullmatch("[0-9a-f]{32}", cookie_set_by(response).value)
        assert await ending(await client.connect("", Cookie=None)) == "cookie"
    assert not home.exists()


async def test_a_cookie_is_random_hidden_from_scripts_and_renewed_among_other_programs(home):
    async with small_server(home) as client:
        first, second = [cookie_set_by(await client.get()) for _ in range(2)]
        sent = f'odd={{"a": [1, 2]}}; bare; {COOKIE}={first.value}; path=x'
        again = cookie_set_by(await client.get(Cookie=sent))
    assert again.value == first.value != second.value
    assert (again["httponly"], again["samesite"], again["max-age"]) == (True, "Lax", "34560000")
    assert not home.exists()


async def test_only_the_pages_own_files_have_an_address(home):
    async with small_server(home) as client:
        page = await client.get()
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
        assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
        for path in re.findall(r'(?:src|href)="(.*?)"', page.page):
            assert (await client.get(path)).status == 200
        for path in ("/download/1", "/static/", "/static/..%2Flog.py", "/static/js/textual.js"):
            assert (await client.get(path)).status in (403, 404)


async def test_a_refusal_is_in_the_browsers_language(home):
    async with small_server(home) as client:
        for path, host in (("/nothing", "localhost"), ("/ws", "localhost"), ("/", "cards.example")):
            response = await client.get(path, Host=host, Accept_Language="ar-LY,en;q=0.5")
            assert f'dir="rtl">{notices("ar")["address"]}<' in html.unescape(response.page)


async def test_a_request_that_is_not_http_leaves_no_traceback(home, caplog):
    async with small_server(home) as client:
        reader, writer = await asyncio.open_connection("127.0.0.1", client.url.split(":")[-1])
        writer.write(b"GET / HTTP/1.1\r\nno colon\r\n\r\n")
        assert b" 400 " in await reader.read()
        writer.close()
    assert caplog.text == ""


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("ar-LY,ar;q=0.9,en;q=0.8", "ar"),
        ("fr-FR, en;q=0.3, IT-ch;q=0.7", "it"),
        ("it,en", "it"),
        ("ar;q=0", "en"),
        ("arn, de, *", "en"),
        ("it;q=nan,,;=", "en"),
        ("", "en"),
    ],
)
def test_the_language_is_the_one_that_the_browser_likes_best(header, language):
    assert browser_language(header) == language


@pytest.mark.parametrize("language", ["it", "ar"])
def test_no_notice_is_left_in_english(language):
    same = notices(language).items() & notices("en").items()
    assert {name for name, _ in same} <= {"title", "direction"}


async def test_a_released_visitors_cookie_is_kept_and_a_made_up_one_is_replaced(home):
    released, made_up = Visitor(home).returning(), Visitor(home)
    async with small_server(home) as client:
        for visitor, kept in ((released, True), (made_up, False)):
            response = await client.get(Cookie=f"{COOKIE}={visitor.cookie}")
            assert (cookie_set_by(response).value == visitor.cookie) is kept


async def test_behind_an_https_proxy_the_cookie_is_secure_and_the_socket_is_wss(home):
    async with small_server(home, "https://cards.example") as client:
        response = await client.get(Host="cards.example")
        assert cookie_set_by(response)["secure"]
        assert "'self' wss://cards.example;" in response.headers["Content-Security-Policy"]
        cookie = cookie_set_by(response).value
        await client.sit(cookie, Host="cards.example", Origin="https://cards.example")
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await client.open(cookie, Host="cards.example", Origin="https://other.example")


@pytest.mark.parametrize(
    ("public_url", "proxy", "peer", "forwarded", "address"),
    [
        (None, None, "127.0.0.1", "198.51.100.1", "here"),
        ("https://a", None, "::1", "203.0.113.9, 198.51.100.1", "198.51.100.1"),
        ("https://a", None, "192.0.2.7", "198.51.100.1", "192.0.2.7"),
        ("https://a", "192.0.2.7", "::ffff:192.0.2.7", "2001:db8::1:2", "2001:db8::/64"),
        ("https://a", "192.0.2.7", "192.0.2.8", "198.51.100.1", "192.0.2.8"),
        ("https://a", "192.0.2.7", "127.0.0.1", "198.51.100.1", "here"),
    ],
)
def test_a_forwarded_address_is_believed_only_from_the_proxy(
    public_url, proxy, peer, forwarded, address
):
    request = make_mocked_request("GET", "/", {"X-Forwarded-For": forwarded}).clone(remote=peer)
    assert Site((), public_url, proxy).address(request) == address


def test_a_public_url_is_read_as_people_type_it():
    assert origin_of(" HTTPS://Cards.Example:443/ ") == "https://cards.example"
    assert origin_of("https://carté.example:8443") == "https://xn--cart-epa.example:8443"
    assert origin_of("http://[::1]:80") == "http://[::1]"


async def test_files_are_compressed_and_not_sent_twice_and_the_manifest_has_its_icons(home):
    async with small_server(home) as client:
        cards = await client.get("/static/cards.svg")
        assert cards.headers["Content-Encoding"] and 'id="card-Ad"' in cards.page
        again = await client.get("/static/cards.svg", If_None_Match=cards.headers["ETag"])
        assert again.status == 304
        manifest = json.loads(
            (await client.get("/manifest.webmanifest", Accept_Language="ar")).page
        )
        assert (manifest["name"], manifest["display"]) == ("تريستي", "standalone")
        assert [(await client.get(icon["src"])).status for icon in manifest["icons"]] == [200, 200]
