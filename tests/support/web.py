"""A real server on a loopback port, and a browser that is watched for errors and for stray requests."""

import os
import shutil
import threading
from pathlib import Path

import pytest

from passado.web.app import create_app
from passado.web.server import Server, listen

_BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
_NO_BROWSER = "no Chromium: put it on PATH, set PASSADO_CHROMIUM, or run `playwright install chromium`"
_OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"


class LiveServer:
    """The server in a thread of this process. Started again, it keeps its port."""

    def __init__(self):
        self.port = 0

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self, house=None):
        listener, ready = listen("127.0.0.1", self.port), threading.Event()
        self.port = listener.getsockname()[1]
        self.app = create_app(house)
        self._server = Server(self.app, ready.set)
        self._thread = threading.Thread(target=self._server.serve_on, args=(listener,), daemon=True)
        self._thread.start()
        assert ready.wait(30)

    def stop(self):
        self._server.should_exit = True
        self._thread.join()


def launch(playwright):
    named = os.environ.get("PASSADO_CHROMIUM")
    path = named or next(filter(None, map(shutil.which, _BROWSERS)), playwright.chromium.executable_path)
    if not Path(path).exists():
        (pytest.fail if named or os.environ.get("PASSADO_NEED_BROWSER") else pytest.skip)(_NO_BROWSER)
    return playwright.chromium.launch(executable_path=path, args=["--disable-lcd-text", _OFFLINE])


class Watch:
    """Collects what must never happen on a page. The browser can reach no other host."""

    def __init__(self, context, origin):
        self.faults = []
        self._allowed, self._origin = [], origin
        context.on("console", lambda said: said.type == "error" and self.faults.append(said.text))
        context.on("weberror", lambda thrown: self.faults.append(str(thrown.error)))
        context.on("request", self._look_at)

    def allow(self, text):
        """Chromium logs every refused request as an error; a test that causes one says so, as with "422"."""
        self._allowed.append(text)

    def unexpected(self):
        return [fault for fault in self.faults if not any(text in fault for text in self._allowed)]

    def _look_at(self, request):
        if not request.url.startswith((f"{self._origin}/", "blob:", "data:")):
            self.faults.append(f"a request left for {request.url}")


def accessibility_faults(page):
    """What axe finds on the page as it stands, in light and in dark. Only the colours differ."""
    from axe_playwright_python.base import AXE_SCRIPT

    if not page.evaluate("'axe' in window"):  # loading it takes as long as a check
        page.evaluate(AXE_SCRIPT)
    faults = []
    for scheme, rules in ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}), ("light", {}):
        page.emulate_media(color_scheme=scheme)
        options = {"resultTypes": ["violations"], **rules}
        for fault in page.evaluate("async options => (await axe.run(options)).violations", options):
            faults += [f"{scheme}, {fault['id']}: {node['html'][:160]}" for node in fault["nodes"]]
    return faults


def overflows(page):
    """Whether the page scrolls sideways."""
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
