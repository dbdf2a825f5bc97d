"""Firefox and WebKit, as Debian ships them, driven by the few WebDriver commands that a seat needs."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx
import pytest

_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_PATIENCE = 60


def until(attempt, *errors):
    """Its first result that is not empty."""
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        with suppress(*errors):
            if result := attempt():
                return result
        time.sleep(0.1)
    raise AssertionError("the browser never got there")


class Refused(Exception):
    pass


class Browser:
    def text(self, selector):
        return self.run("return document.querySelector(arguments[0])?.innerText ?? ''", selector)

    def shows(self, selector, text):
        until(lambda: text in self.text(selector), Refused)

    def press(self, selector, label=""):
        script = """const [selector, label] = arguments;
            return [...document.querySelectorAll(selector)].find((one) => one.innerText.includes(label))"""
        until(lambda: (found := self.run(script, selector, label)) and [self.click(found[_ELEMENT])], Refused)

    def type(self, selector, keys):
        self.keys(
            until(lambda: self.run("return document.querySelector(arguments[0])", selector))[_ELEMENT], keys
        )


class Firefox(Browser):
    """Over Marionette, its own protocol: each message is its length, a colon, and JSON."""

    def __init__(self, port):
        self._socket = until(lambda: socket.create_connection(("127.0.0.1", port)), OSError)
        self._stream = self._socket.makefile("rb")
        self._read()
        self._ask("NewSession")

    def go(self, url):
        self._ask("Navigate", url=url)

    def run(self, script, *arguments):
        return self._ask("ExecuteScript", script=script, args=arguments)["value"]

    def click(self, element):
        self._ask("ElementClick", id=element)

    def keys(self, element, text):
        self._ask("ElementSendKeys", id=element, text=text)

    def close(self):
        self._stream.close()
        self._socket.close()

    def _ask(self, command, **given):
        message = json.dumps([0, 1, f"WebDriver:{command}", given]).encode()
        self._socket.sendall(b"%d:%s" % (len(message), message))
        _, _, error, result = self._read()
        if error:
            raise Refused(error["message"])
        return result

    def _read(self):
        length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(length)))


class WebKit(Browser):
    def __init__(self, port):
        self._driver = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=_PATIENCE, trust_env=False)
        self._session = ""
        self._session = "/" + until(lambda: self._ask("", capabilities={}), httpx.ConnectError)["sessionId"]

    def go(self, url):
        self._ask("/url", url=url)

    def run(self, script, *arguments):
        return self._ask("/execute/sync", script=script, args=arguments)

    def click(self, element):
        self._ask(f"/element/{element}/click")

    def keys(self, element, text):
        self._ask(f"/element/{element}/value", text=text)

    def close(self):
        self._driver.close()

    def _ask(self, path, **given):
        answer = self._driver.post(f"/session{self._session}{path}", json=given)
        if answer.is_error:
            raise Refused(answer.json()["value"]["message"])
        return answer.json()["value"]


@contextmanager
def launched(kind, folder):
    """The test is skipped if that browser is not installed."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (folder / "user.js").write_text(f'user_pref("marionette.port", {port});')
    if kind is Firefox:
        needed = ["firefox-esr"]
        command = [*needed, "--headless", "--marionette", "--no-remote", "--profile", folder]
    else:
        needed = ["xvfb-run", "WebKitWebDriver"]
        command = [needed[0], "-a", needed[1], f"--port={port}"]
    if not all(map(shutil.which, needed)):
        pytest.skip(f"{kind.__name__} needs {' and '.join(needed)}")
    quietly = {
        "stdout": subprocess.DEVNULL,
        "stderr": subprocess.DEVNULL,
        "env": os.environ | {"HOME": str(folder)},
    }
    with subprocess.Popen(command, start_new_session=True, **quietly) as process:
        try:
            browser = kind(port)
            yield browser
            browser.close()
        finally:
            os.killpg(process.pid, signal.SIGTERM)
