"""What a first visit costs on a slow connection: bytes, and the time until the first card can be played. What the page
then keeps for playing offline is counted apart. The last release is visited in turn with this one.

scripts/bench first_visit
"""

import asyncio
import statistics
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from tqdm import tqdm

from browser.tabs import Tab, launch
from rig import releases
from rig.clients import Visitor, opened
from rig.nodes import Node

BYTES_A_SECOND = 400_000 / 8
ROUND_TRIP = 0.400
PACKET, PACKET_HEADERS = 1448, 52
VISITS, RELEASE = 7, "a56d783"
MOST_BYTES, MOST_SECONDS = 150_000, {"read": 1.5, "card": 3.5}
MOMENTS = {
    "read": "The page can be read",
    "home": "New Game can be pressed",
    "card": "The first card can be played",
    "keeping": "Keeping for playing offline begins",
    "took": "It takes",
}

# A visitor with no reaction time. Each moment is taken after the frame that shows it.
VISITOR = """
window.moments = {};
const note = (name, selector, then) => {
  const found = !(name in moments) && document.querySelector(selector);
  if (!found) return;
  moments[name] = null;
  requestAnimationFrame(() => setTimeout(() => { moments[name] = performance.now() / 1000; then?.(found) }));
};
new MutationObserver(() => {
  note("read", ".hero h1");
  note("home", ".start .gold", (button) => button.click());
  note("card", ".yours.lit .held .card");
}).observe(document, { subtree: true, childList: true, attributes: true });

// Keeping begins with the service worker. It is held until the first visit has been counted.
const register = navigator.serviceWorker.register.bind(navigator.serviceWorker);
const counted = new Promise((release) => Object.assign(window, { release }));
navigator.serviceWorker.register = (path) => {
  moments.keeping ??= performance.now() / 1000;
  return counted.then(() => register(path));
};
"""


class Lane:
    """One direction of the line, which all connections share."""

    def __init__(self):
        self.free_at = 0
        self.carried = 0

    def arrival(self, size, not_before):
        self.carried += size
        self.free_at = max(self.free_at, time.monotonic()) + (size + PACKET_HEADERS) / BYTES_A_SECOND
        return max(self.free_at, not_before) + ROUND_TRIP / 2


class SlowLine:
    """A relay on loopback. Unlike a browser's own throttling, it slows websockets too, and charges for connecting."""

    def __init__(self, target):
        self._target = target
        self.up, self.down = Lane(), Lane()
        loop = asyncio.new_event_loop()
        threading.Thread(target=loop.run_forever, daemon=True).start()
        self._server = asyncio.run_coroutine_threadsafe(
            asyncio.start_server(self._connect, "127.0.0.1", 0), loop
        ).result()
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"

    async def _connect(self, from_browser, to_browser):
        connected_at = time.monotonic() + ROUND_TRIP
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target)
        await asyncio.gather(
            self._carry(from_browser, to_server, self.up, connected_at), self._carry(from_server, to_browser, self.down)
        )

    async def _carry(self, reader, writer, lane, not_before=0):
        packets = asyncio.Queue()

        async def deliver():
            while packet := await packets.get():
                await asyncio.sleep(packet[0] - time.monotonic())
                writer.write(packet[1])
            writer.close()

        delivery = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(PACKET):
                packets.put_nowait((lane.arrival(len(data), not_before), data))
        packets.put_nowait(None)
        await delivery


def visit(browser, node):
    line = SlowLine(node.port)
    tab = Tab(browser, node, base_url=line.url, script=VISITOR, reduced_motion="no-preference", service_workers="allow")
    tab.context.set_default_timeout(120_000)
    tab.page.goto("/", wait_until="commit")
    tab.page.wait_for_function("() => window.moments?.card", polling=500)

    # The card really can be played; and whatever the page fetches in the background counts too.
    game_id = tab.game_id
    socket = tab.player.socket(game_id)
    tab.move("hand:0", "side:0")
    socket.until(lambda state: state["players"][0]["sides"][0])
    down, up = quiet(tab, line)
    tab.page.wait_for_function("() => moments.keeping", polling=500)
    moments = tab.page.evaluate("() => (release(), moments)")
    began = time.monotonic()
    tab.await_kept()
    took = time.monotonic() - began
    later = [total - first for total, first in zip(quiet(tab, line), (down, up), strict=True)]
    assert not tab.faults, tab.faults
    tab.context.close()
    return moments | {"down": down, "up": up, "took": took, "later down": later[0], "later up": later[1]}


def quiet(tab, line):
    """The bytes received and sent so far, once no more come."""
    carried = None
    while carried != line.down.carried:
        carried = line.down.carried
        tab.page.wait_for_timeout(700)
    return line.down.carried, line.up.carried


def report(visits):
    """Says whether the aims are met."""
    medians = {name: statistics.median(each[name] for each in visits) for name in MOMENTS}
    for name, what in MOMENTS.items():
        times = [each[name] for each in visits]
        print(f"{what}: median {medians[name]:.2f} s, from {min(times):.2f} to {max(times):.2f}")
    down, up, *later = (max(each[way] for each in visits) for way in ("down", "up", "later down", "later up"))
    for what, (received, sent) in {"The first visit": (down, up), "Keeping": later}.items():
        print(f"{what}: at most {received / 1000:.0f} KB received and {sent / 1000:.0f} KB sent")
    return down <= MOST_BYTES and all(medians[name] <= most for name, most in MOST_SECONDS.items())


def main():
    commands = {RELEASE: {"command": [releases.install(RELEASE).spite]}, "This checkout": {}}
    with ExitStack() as stack:
        data, browser = Path(stack.enter_context(tempfile.TemporaryDirectory())), stack.enter_context(launch())
        nodes = {name: stack.enter_context(closing(Node(data / name[:4], **how))) for name, how in commands.items()}
        for node in nodes.values():
            Visitor(node.start()).get("/api/daily/today")  # as on any server that has been up for a moment
            visit(browser, node)  # the server compresses its files, and starts its CPU players
        rounds = [[visit(browser, node) for node in nodes.values()] for _ in tqdm(range(VISITS), "Visiting")]
    for name, visits in zip(nodes, zip(*rounds, strict=True), strict=True):
        print(f"\n{name}")
        is_met = report(visits)
    if not is_met:
        sys.exit(f"That misses an aim: {MOST_BYTES // 1000} KB, or in seconds {MOST_SECONDS}.")


if __name__ == "__main__":
    with opened:
        main()
