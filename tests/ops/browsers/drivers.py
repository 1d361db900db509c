"""Real browsers, each with a new profile, behind one interface.

`open(url)` loads a page, `evaluate(expression)` gives a string, `click(x, y)` presses the mouse, `cookies()` gives a
dict, and `screenshot()` a PNG.

Playwright drives only its own builds of these two. Selenium would need geckodriver, which Debian does not ship.
"""

import itertools
import json
import os
import re
import shutil
import signal
import subprocess
from base64 import b64decode
from contextlib import suppress

import httpx
import psutil
from websockets.sync.client import connect

from rig.nodes import is_running
from rig.waiting import PATIENCE, free_port, until

WIDTH, HEIGHT = 450, 800
"""Like a phone, as far as WebKit's window shrinks."""


class Program:
    """It runs at home in the folder, and is ended with all that it has started."""

    def __init__(self, cleanup, folder, name, *arguments, **variables):
        assert shutil.which(name), f"{name} is missing: run scripts/setup ops"
        self._log = folder / f"{name}.log"
        with self._log.open("w") as log:
            self._process = subprocess.Popen(
                [name, *map(str, arguments)],
                # Nothing else is inherited: no proxy, and neither the developer's screen nor their desktop's bus.
                env={"PATH": os.environ["PATH"], "HOME": folder, "DBUS_SESSION_BUS_ADDRESS": "disabled:"} | variables,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        cleanup.callback(self._end)

    @property
    def output(self):
        return self._log.read_text(errors="replace")

    def until(self, condition):
        def holds():
            assert self._process.poll() is None, self.output
            return condition()

        return until(holds)

    def says(self, pattern):
        return self.until(lambda: re.search(pattern, self.output))[1]

    def _end(self):
        family = psutil.Process(self._process.pid).children(recursive=True)
        os.killpg(self._process.pid, signal.SIGTERM)
        self._process.wait(PATIENCE)
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        until(lambda: not any(map(is_running, family)))


def mouse_click(x, y):
    """Both protocols take the same actions."""
    move = {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}
    press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    return [{"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}, "actions": [move, *press]}]


class WebKit:
    """WebKitGTK's MiniBrowser on a virtual screen, by classic WebDriver. It has no background networking."""

    def __init__(self, cleanup, folder):
        screen = Program(cleanup, folder, "Xvfb", "-displayfd", 1, "-nolisten", "tcp")
        display, port = screen.says(r"(?m)^(\d+)\n"), free_port()
        driver = Program(
            cleanup,
            folder,
            "WebKitWebDriver",
            f"--port={port}",
            DISPLAY=f":{display}",
            NO_AT_BRIDGE="1",
        )
        self._http = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False)
        cleanup.callback(self._http.close)
        driver.until(self._answers)
        session = self._call("session", capabilities={})
        self._http.base_url = self._http.base_url.join(f"/session/{session['sessionId']}")
        self._call("window/rect", width=WIDTH, height=HEIGHT)

    def _answers(self):
        with suppress(httpx.ConnectError):
            return self._http.get("status")

    def _call(self, path, **body):
        response = self._http.post(path, json=body) if body else self._http.get(path)
        assert response.is_success, response.text
        return response.json()["value"]

    def open(self, url):
        self._call("url", url=url)

    def evaluate(self, expression):
        return self._call("execute/sync", script=f"return {expression}", args=[])

    def click(self, x, y):
        self._call("actions", actions=mouse_click(x, y))

    def cookies(self):
        return {cookie["name"]: cookie["value"] for cookie in self._call("cookie")}

    def screenshot(self):
        return b64decode(self._call("screenshot"))


class Firefox:
    """Headless, by WebDriver BiDi."""

    # With a debugging port it turns off updates and telemetry by itself. Without DNS the rest can reach nobody.
    _QUIET = """
        user_pref("network.dns.disabled", true);
        user_pref("network.proxy.type", 0);
        user_pref("network.captive-portal-service.enabled", false);
        user_pref("network.connectivity-service.enabled", false);
    """

    def __init__(self, cleanup, folder):
        (folder / "user.js").write_text(self._QUIET)
        options = "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", 0
        browser = Program(cleanup, folder, "firefox-esr", *options, MOZ_CRASHREPORTER_DISABLE="1")
        address = browser.says(r"BiDi listening on (\S+)\n")
        self._socket = cleanup.enter_context(connect(f"{address}/session", proxy=None, max_size=None))
        self._ids = itertools.count()
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.create", type="tab")["context"]
        self._call("browsingContext.setViewport", context=self._tab, viewport={"width": WIDTH, "height": HEIGHT})

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        message = json.loads(self._socket.recv(4 * PATIENCE))
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="interactive")

    def evaluate(self, expression):
        answer = self._call("script.evaluate", expression=expression, target={"context": self._tab}, awaitPromise=False)
        assert answer["type"] == "success", answer
        return answer["result"]["value"]

    def click(self, x, y):
        self._call("input.performActions", context=self._tab, actions=mouse_click(x, y))

    def cookies(self):
        return {cookie["name"]: cookie["value"]["value"] for cookie in self._call("storage.getCookies")["cookies"]}

    def screenshot(self):
        return b64decode(self._call("browsingContext.captureScreenshot", context=self._tab)["data"])
