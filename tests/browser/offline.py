"""A browser that has kept the page, and a short game on it."""

import json
import shutil
from functools import cache
from importlib.resources import files
from itertools import count, pairwise

from browser.deals import SHORT, course
from spite_engine import Rules, deal

KEPT = """async () => {
  const opened = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
  const requests = (await Promise.all(opened.map((cache) => cache.keys()))).flat();
  const read = async ({ url }) => [url, await (await caches.match(url, { ignoreVary: true })).text()];
  return Object.fromEntries(await Promise.all(requests.map(read)));
}"""


@cache
def short_game():
    """Its moments, with `easy` in both seats. You begin and win, and its seed is such as the page makes."""
    games = (list(course(deal(f"{number:032x}", Rules(**SHORT)), 30)) for number in count())
    return next(each for each in games if each[0].turn == 0 and each[-1].result == (0, "payoff") and each[-1].turns > 4)


def dealing_short_games():
    """A script for the page, which has no field for a seed."""
    settings = {"level": "easy", "rules": Rules(**SHORT).to_json()}
    return f"""
      localStorage["spite.settings"] ??= '{json.dumps(settings)}';
      const random = crypto.getRandomValues.bind(crypto);
      crypto.getRandomValues = (array) =>
        array.length === 16 ? Uint8Array.from({list(bytes.fromhex(short_game()[0].seed))}) : random(array);"""


def own_moves():
    return [after.moves[-1] for before, after in pairwise(short_game()) if before.turn == 0]


def play(tab, moves):
    for move in moves:
        tab.await_turn()
        tab.move(*move)
    tab.await_turn()


def keep(tab, language="en"):
    """As the page does by itself after a few seconds."""
    tab.find("header, .table").first.wait_for()
    tab.page.clock.fast_forward(5000)
    tab.await_kept(language)


def forget_fetched_files(tab):
    """So that only the service worker can have them."""
    tab.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")


def start_offline(tab):
    tab.context.set_offline(True)
    tab.button("computer, on this device").click()
    tab.await_turn()
    return tab


def visit(new_tab, player=None, **options):
    """A browser that has been to the site once."""
    tab = new_tab(player, script=dealing_short_games(), service_workers="allow", **options)
    tab.page.clock.install()
    tab.page.goto("/")
    keep(tab, options.get("locale", "en"))
    return tab


class Build:
    """A copy of the page, which a node serves if it is given `path` as PYTHONPATH."""

    def __init__(self, path):
        self.path = path
        shutil.copytree(str(files("spite_web")), path / "spite_web")

    def change(self, *scripts):
        for script in scripts:
            with (self.path / "spite_web" / script).open("a") as file:
                file.write("window.upgraded = true;\n")
