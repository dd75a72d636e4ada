"""A deal in Firefox, in WebKit, and through Caddy. Each is skipped if its program is missing."""

import json
import os
import re
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import time
from base64 import b64decode
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.web.serving import Visitor, serve
from tests.web.tabs import BETWEEN_TAPS, PATIENCE, PHONE, Tab, play_a_card
from tests.web.test_layout import FAULTS
from tressette_tui.web.visitors.cookies import COOKIE

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="run on Linux")]

MANUAL = Path(__file__).parents[2] / "docs/reference/web.md"


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"no {names[0]}")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def until(condition):
    deadline = time.monotonic() + 3 * PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


@contextmanager
def listening(command, port, folder):
    def is_open():
        with socket.socket() as line:
            return line.connect_ex(("127.0.0.1", port)) == 0

    own = {name: str(folder) for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=os.environ | own, start_new_session=True, **quiet) as child:
        try:
            until(is_open)
            yield
        finally:
            os.killpg(child.pid, signal.SIGTERM)


@contextmanager
def firefox(folder):
    """Gives a function for WebDriver's commands, which Firefox takes through Marionette."""
    port = free_port()
    (folder / "user.js").write_text(f'user_pref("marionette.port", {port});')
    command = [program("firefox-esr", "firefox"), "--headless", "--marionette", "--profile", folder]
    with listening(command, port, folder), socket.create_connection(("127.0.0.1", port)) as line:
        stream = line.makefile("rb")

        def receive():
            return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1), b":")))))

        def ask(name, _path, **content):
            message = json.dumps([0, 1, f"WebDriver:{name}", content]).encode()
            line.sendall(b"%d:%s" % (len(message), message))
            *_, error, answer = receive()
            assert not error, error
            return (answer or {}).get("value")

        receive()
        ask("NewSession", "")
        yield ask


@contextmanager
def webkit(folder):
    port, browsers = free_port(), Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")
    command = [program("xvfb-run"), "-a", "-s", "-screen 0 1280x1024x24"]
    command += [program("WebKitWebDriver"), f"--port={port}"]
    options = {
        "webkitgtk:browserOptions": {"binary": str(next(browsers)), "args": ["--automation"]}
    }
    session = ""

    def ask(_name, path, **content):
        body = json.dumps(content).encode() if content else None
        url = f"http://127.0.0.1:{port}/session{session}{path}"
        with build_opener(ProxyHandler({})).open(url, body) as answer:
            return json.load(answer)["value"]

    with listening(command, port, folder):
        session = "/" + ask("", "", capabilities={"alwaysMatch": options})["sessionId"]
        yield ask


@pytest.mark.parametrize("browser_in", [firefox, webkit])
def test_a_whole_deal_by_clicks_in_arabic(server, home, tmp_path, browser_in):
    visitor = Visitor(home).returning(language="ar")
    with browser_in(tmp_path) as ask:

        def run(script):
            return ask("ExecuteScript", "/execute/sync", script=f"return {script}", args=[])

        def click(selector):
            found = f"document.querySelector('{selector}')?.getBoundingClientRect().toJSON()"
            until(lambda: run(found))
            time.sleep(BETWEEN_TAPS / 1000)
            box = run(found)
            x, y = int(box["x"] + box["width"] / 2), int(box["y"] + box["height"] / 2)
            presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
            steps = [{"type": "pointerMove", "x": x, "y": y}, *presses]
            ask(
                "PerformActions",
                "/actions",
                actions=[{"type": "pointer", "id": "m", "actions": steps}],
            )

        def look(name):
            assert run(f"(\n{FAULTS}\n)()") == []
            if folder := os.environ.get("TRESSETTE_SCREENSHOTS"):
                picture = b64decode(ask("TakeScreenshot", "/screenshot"))
                Path(folder, f"{browser_in.__name__}-{name}.png").write_bytes(picture)

        ask("SetWindowRect", "/window/rect", width=500, height=900)
        ask("Navigate", "/url", url=f"{server.url}/nothing")
        ask("AddCookie", "/cookie", cookie={"name": COOKIE, "value": visitor.cookie, "path": "/"})
        ask("Navigate", "/url", url=server.url)
        for trick in range(20):
            until(lambda: run(f"/ {trick + 1} /.test(document.querySelector('h1').textContent)"))  # noqa: B023
            until(lambda: visitor.deal.turn == 0)
            card = visitor.deal.view(0).legal[-1]
            click(f'[data-tap="{card}"]:not([aria-disabled])')
            until(lambda: card in visitor.deal.plays)  # noqa: B023
            if trick == 5:
                look("table")
        until(lambda: run("Boolean(document.querySelector('.first'))"))
        look("result")
        click(".menu")
        until(lambda: run("Boolean(document.querySelector('.setting'))"))
        look("menu")
    assert visitor.deal.finished


def has_certificate(port):
    with suppress(OSError):
        return ssl.get_server_certificate(("127.0.0.1", port), timeout=10)


def test_a_whole_deal_through_the_manuals_caddyfile(device, home, tmp_path):
    visitor, port = Visitor(home).returning(), free_port()
    public = f"https://127.0.0.1:{port}"
    example = re.search(r"^cards\.example\.org \{.*?^\}", MANUAL.read_text("utf-8"), re.M | re.S)[0]
    private = "admin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects"
    with serve(0, "--public-url", public) as server:
        site = example.replace("cards.example.org", public).replace(":8000", f":{server.port}")
        (tmp_path / "Caddyfile").write_text(f"{{\n{private}\ndefault_bind 127.0.0.1\n}}\n{site}\n")
        command = [program("caddy"), "run", "--config", tmp_path / "Caddyfile"]
        with listening(command, port, tmp_path):
            until(lambda: has_certificate(port))
            tab = Tab(device(PHONE, "it", ignore_https_errors=True), public, "it", visitor)
            while not visitor.deal.finished:
                play_a_card(tab, visitor)
            tab.reads("Next deal")
            own = [each for each in tab.page.context.cookies() if each["name"] != COOKIE]
            assert [cookie["secure"] for cookie in own] == [True]
    assert {url.split("/")[0] for url in tab.requests} == {"https:", "wss:"}
