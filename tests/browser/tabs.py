"""A person at a browser."""

import json
from collections import Counter
from contextlib import contextmanager
from functools import cached_property

from playwright.sync_api import expect, sync_playwright

from rig import chromium
from rig.clients import Visitor
from rig.waiting import PATIENCE, until
from spite_engine import LEVELS

PHONE, PHONE_WIDE, TABLET, DESKTOP = (360, 640), (740, 360), (820, 1180), (1280, 720)
COOKIE = "spite_token"
HOME_NETWORK = "spite.test"
"""A name for this machine that, like a home network's address, makes no secure context."""

_newcomers = Counter()

expect.set_options(timeout=PATIENCE * 1000)

SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""

STARTED = "#screen:not([data-starting])"

GO = """async (path) => {
  const { go$ } = await import(document.querySelector("script[data-first]").src);
  await go$(path);
}"""

# Gives what one of the page's source files exports, from whichever bundle has it.
MODULE_OF = r"""window.moduleOf = async (path) => {
  const home = document.querySelector("script[data-first]").src;
  const { bundles } = JSON.parse(document.documentElement.dataset.boot);
  await (await import(home)).lazy$(Object.values(bundles).flat().pop());
  const scripts = await Promise.all(Object.keys(bundles).map((name) => import(new URL(`${name}.js`, home))));
  const [all, file] = [Object.assign({}, ...scripts), path.slice(0, -3).replace(/\W/g, "_")];
  return new Proxy({}, { get: (_, name) => all[`${name}$${file}`] ?? all[`${name}$`] });
}"""

# It asks none of the page's modules, since the page may be an earlier release's, which had no bundles.
IS_KEPT = """async (language) => {
  const script = document.querySelector("script[src]").src;
  const has = (file) => caches.match(new URL(`../${file}`, script), { ignoreVary: true });
  const texts = (await has(`bundles/rest.${language}.json`)) ?? (await has(`locales/${language}.json`));
  return Boolean((await has("kept.html")) && texts) && (await caches.keys()).length === 1;
}"""

# Keeps the pitch of each sound in `notes`.
LISTENING = """window.notes = []; OscillatorNode.prototype.stop = () => {};
OscillatorNode.prototype.start = function () { notes.push(this.frequency.value) };
window.AudioContext = class extends AudioContext { get state() { return "running" } }"""

# What a screen reader would find at each place.
SHOWN = """() => Object.fromEntries(
  [...document.querySelectorAll("[data-place]")].map((slot) => [slot.dataset.place, slot.getAttribute("aria-label")])
)"""


NEXT_KEY = """(goal) => {
  const here = document.activeElement;
  if (here === goal) return null;
  if (here.parentElement === goal.parentElement) return "ArrowRight";
  return here.compareDocumentPosition(goal) & Node.DOCUMENT_POSITION_FOLLOWING ? "Tab" : "Shift+Tab";
}"""


@contextmanager
def launch(*, whole=True):
    with sync_playwright() as playwright, start(playwright.chromium, whole=whole) as browser:
        yield browser


def start(kind, *, whole):
    """Chromium's headless shell takes a quarter less time than the whole browser, but refuses all notifications."""
    options = [
        f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1",
        "--no-proxy-server",
        # Pages of the browser's own, which each new window would load: a third of a short test's time.
        "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
    ]
    return kind.launch(executable_path=chromium.find(whole=whole), channel="chromium" if whole else None, args=options)


class Tab:
    """A browser of its own, or a page `beside` another. `faults` collects its errors and CSP violations."""

    def __init__(self, browser, node, player=None, *, size=PHONE, script=None, beside=None, **options):
        self.node = node
        self.faults = []
        device = {"reduced_motion": "reduce", "color_scheme": "dark", "locale": "en-GB"}
        # A service worker would fetch files in the background, and take requests past `page.route`.
        options = device | {"base_url": node.url, "service_workers": "block"} | options
        viewport = {"width": size[0], "height": size[1]}
        self.context = beside.context if beside else browser.new_context(viewport=viewport, **options)
        self.context.set_default_timeout(PATIENCE * 1000)
        self._origin = options["base_url"]
        if player:
            self.become(player)
        for each in filter(None, (MODULE_OF, script)):
            self.context.add_init_script(each)
        self.page = self.context.new_page()
        self.page.goto, self.page.reload = map(self._until_started, (self.page.goto, self.page.reload))
        self.page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))
        self.page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        self.find = self.page.locator
        self.title, self.hint = self.find(".says .title"), self.find(".hint")

    def _until_started(self, load):
        """The server's copy of a page shows until its script starts. With `wait_until`, that is not waited for."""

        def load_and_wait(*args, **options):
            response = load(*args, **options)
            if response and "wait_until" not in options:
                self.find(STARTED).wait_for(state="attached")
            return response

        return load_and_wait

    def become(self, player):
        self.context.add_cookies([{"name": COOKIE, "value": player.token, "url": self._origin}])

    def open(self, game_id):
        self.page.goto(f"/g/{game_id}")
        self.find(".table").wait_for()
        return self

    def enter(self, room, tab=""):
        self.page.goto(f"/r/{room.id}{tab}")
        self.find(".room-tabs").wait_for()
        return self

    def choose(self, *names):
        """Presses each button in turn, in the topmost sheet if that has it."""
        for name in names:
            self.button(name).last.click()

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.evaluate("() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")

    def size_text(self, percent):
        """As the browser's own setting does."""
        sizes = {"standard": 16 * percent // 100}
        self._protocol.send("Page.setFontSizes", {"fontSizes": sizes})

    @cached_property
    def _protocol(self):
        return self.context.new_cdp_session(self.page)

    @property
    def game_id(self):
        self.page.wait_for_url("**/g/*")
        return self.page.url.rpartition("/")[2]

    @property
    def player(self):
        """The same player, at the API."""
        return Visitor(self.node, next(each["value"] for each in self.context.cookies() if each["name"] == COOKIE))

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def link(self, name):
        return self.page.get_by_role("link", name=name)

    def go(self, path):
        """As a link on the page does: much cheaper than loading the page again."""
        self.page.evaluate(GO, path)

    def keep_safe(self):
        """Unfolds the devices, the recovery code and Erase, on the player's own page."""
        self.find(".safekeeping summary").click()
        return self

    def text(self, text):
        return self.page.get_by_text(text).filter(visible=True).first

    def slot(self, place):
        return self.find(f'[data-place="{place}"]')

    def marked(self, mark):
        return sorted(self.find(f".slot.{mark}").evaluate_all("slots => slots.map((slot) => slot.dataset.place)"))

    def spot(self, place):
        """On the top card, however tall the pile. The felt is the draw pile, which is no button."""
        box = self.slot("stock" if place == "felt" else place).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] - 36

    def tap(self, *places):
        for place in places:
            self.page.mouse.click(*self.spot(place))

    def drag(self, source, target):
        self.page.mouse.move(*self.spot(source))
        self.page.mouse.down()
        self.page.mouse.move(*self.spot(target), steps=3)
        self.page.mouse.up()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def keys(self, *places):
        """Walks to each place with Tab and the arrows, and presses Enter there."""
        for place in places:
            for _ in range(40):
                if not (key := self.slot(place).evaluate(NEXT_KEY)):
                    break
                self.press(key)
            expect(self.slot(place)).to_be_focused()
            self.press("Enter")
        if self.button("End turn").is_visible():
            self.press("Enter")

    def await_kept(self, language="en"):
        """Until the build on show, and no other, can be opened offline."""
        until(lambda: self.page.evaluate(IS_KEPT, language))

    def hide(self, hidden=True):
        self.page.evaluate(SET_HIDDEN, hidden)

    def wake(self):
        """The page then asks for the server's time, which a test may have moved."""
        self.hide(False)

    def heard(self):
        """What a screen reader has been given, in order."""
        return self.find("[role=log] p").all_text_contents()

    def shown(self):
        return self.page.evaluate(SHOWN)

    def stop_clock(self):
        """Needs `page.clock.install()` before the page is opened."""
        self.page.clock.pause_at(self.page.evaluate("() => Date.now()") / 1000 + 60)

    def skip(self):
        self.tap("felt")

    def await_turn(self):
        """Skips through the other player's moves, until those of this one have all been answered."""
        mine = ".yours.lit:not(:has(.undo[hidden]))"
        if not self.find(mine).count():
            self.skip()
        self.find(f".table:not(:has(.pending)) {mine}, dialog.result").first.wait_for()

    def move(self, source, target, by=None):
        (by or self.tap)(source, target)
        if target.startswith("side") and self.find(".bar .solid:not([hidden])", has_text="End turn").count():
            self.button("End turn").click()

    def play(self, socket, by=None, move=None):
        """One move on the page, by default a good one. `socket` is the same player's, and tells the position."""
        self.await_turn()
        v = socket.v
        self.move(*(move or LEVELS["easy"].choose(socket.state)), by)
        socket.reach(v + 1)


def search(tab):
    """For a stranger, from home. Gives the waiting game's id."""
    tab.page.goto("/")
    tab.button("Play a stranger").click()
    tab.find(".searching").wait_for()
    await_count(tab.node, tab.game_id)  # the page shows the search a moment before the server would pair it
    return tab.game_id


def await_count(node, game_id):
    """A newcomer at a table makes the server count again who is looking at it."""
    _newcomers[game_id] += 1
    Visitor(node).socket(game_id).next("presence", spectators=_newcomers[game_id])


class Wire:
    """Stands between a tab and its sockets, to hold messages back or to lose them."""

    def __init__(self, tab, sockets="games/**"):
        self.state = "open"
        self._held, self.routes = [], []
        self.news = {}
        """Fields to put into every message from the server."""
        self.edit = lambda message: message
        self.put_off = []
        """Error codes. Each answers one action of the page's in the server's place."""
        tab.page.route_web_socket(f"**/ws/{sockets}", self._connect)

    def _connect(self, page):
        self.routes.append(page)
        if self.state == "cut":
            return page.close()
        server = page.connect_to_server()

        def carry(send, message):
            if self.state == "held":
                self._held.append((send, message))
            elif page in self.routes:
                send(json.dumps(message))

        def from_page(text):
            message = self.edit(json.loads(text))
            if self.put_off and "id" in message:
                return page.send(json.dumps({"type": "error", "id": message["id"], "code": self.put_off.pop(0)}))
            return carry(server.send, message)

        page.on_message(from_page)
        return server.on_message(lambda text: carry(page.send, json.loads(text) | self.news))

    def hold(self):
        self.state = "held"

    def silence(self):
        """The open sockets die without a close."""
        self.routes.clear()

    def cut(self):
        self.state = "cut"
        for route in self.routes:
            route.close()

    def mend(self):
        self.state = "open"
        while self._held:
            send, message = self._held.pop(0)
            send(json.dumps(message))
