"""Takes the README's screenshots, and the page's icons and link preview. Run by scripts/pictures."""

import base64
import itertools
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from browser.tabs import DESKTOP, PHONE, TABLET, Tab, launch
from rig import clients
from rig.nodes import Node
from rig.rooms import Room
from spite_engine.cards import RUN, is_wild
from spite_engine.puzzles import shipped

FOUR = {"seats": 4, "partners": True, "payoff": 13, "centre_piles": 4}
PREVIEW = """
.hero { --w: 164px; position: fixed; inset: 0; z-index: 9; margin: 0; padding: 0 70px; background: var(--ground) }
.hero :is(p, .band) { display: none } /* one picture serves every language */
"""
ICON = ".fan > .art { position: fixed; inset: 0; z-index: 9; width: 100vw; height: 100vh; padding: 21vw; \
    background: var(--them); color: var(--ink) }"


def card_to_show(state):
    """A hand card that fits, on a table that has a little of everything."""
    hand, sides = state["players"][0]["hand"], [player["sides"] for player in state["players"]]
    tops = [pile[-1] for pile in state["centre"] if pile]
    busy = all(piles.count([]) <= 2 for piles in sides) and sum(map(len, state["centre"])) > 14
    if not (busy and len(hand) == 5 and len(tops) >= 3 and sum(map(is_wild, tops)) == 1):
        return None
    needed = {RUN[len(pile)] for pile in state["centre"]}
    return next((f"hand:{i}" for i, card in enumerate(hand) if card[0] in needed), None)


def good_moment(node):
    """The same every time: the seeds are counted, and the levels have no whims."""
    players = [clients.Player(node, name) for name in ("Amani", "Margaret", "Ruth", "Joseph")]
    for seed in itertools.count():
        game_id = players[0].new_game(opponent="friend", rules=FOUR, seed=f"picture-{seed}")
        for player in players[1:]:
            player.join(game_id)
        sockets = [player.socket(game_id) for player in players]
        clients.play_on(*sockets, level="medium", until=lambda state: state["turn"] == 0 and card_to_show(state))
        if not sockets[0].state["result"]:
            return players[0], game_id, card_to_show(sockets[0].state)
    raise AssertionError


def shoot(tab, path):
    tab.page.evaluate(
        "() => document.getAnimations().forEach((each) => each instanceof CSSTransition && each.finish())"
    )
    # As a PNG, the felt's gradient makes it five times as large.
    shot = tab.context.new_cdp_session(tab.page).send("Page.captureScreenshot", {"format": "webp", "quality": 88})
    path.write_bytes(base64.b64decode(shot["data"]))


def take_table(browser, node, folder):
    player, game_id, place = good_moment(node)
    tab = Tab(browser, node, player, size=DESKTOP).open(game_id)
    tab.find(".log li").first.wait_for()
    tab.tap(place)
    shoot(tab, folder / "table-desktop.webp")


def take_one_device(browser, node, folder):
    player = clients.Player(node, "Ruth")
    game_id = player.new_game(opponent="here", names=["Ruth", "Amina"], rules={"head_start": [0, 4]}, seed="sofa")
    sockets = [player.socket(f"{game_id}?seat={seat}") for seat in (0, 1)]
    clients.play_on(*sockets, level="medium", until=lambda state: state["turns"] > 15 and state["turn"] == 1)
    tab = Tab(browser, node, player, size=TABLET).open(game_id)
    tab.find(".table:has(.curtain) .hint", has_text="Ruth").wait_for()
    tab.find("#court-Q").wait_for(state="attached")
    shoot(tab, folder / "one-device.webp")


def take_puzzle(browser, node, folder):
    tab = Tab(browser, node, size=PHONE)
    tab.page.goto(f"/p/{list(shipped())[4]}")
    tab.find(".playable").first.wait_for()
    shoot(tab, folder / "puzzle.webp")


def take_room(browser, node, folder):
    room = Room([node], ["Ruth", "Margaret"], turn_seconds=3 * 86400)
    brought = {"wins": 412, "matches": 61}, {"wins": 398, "matches": 58}
    opening = {member.id: score for member, score in zip(room.members, brought, strict=True)}
    room.host.call("PUT", f"{room.path}/opening", {"members": opening})
    for played in itertools.count(1):
        room.play()
        if min(points for points, _, _ in room.score(played)) > 15:
            break
    _, sockets = room.sit_down()
    clients.play_on(*sockets, until=lambda state: state["turns"] > 10 and state["turn"] == 0)
    room.members[1].post(f"{room.path}/notes", {"text": "Off to the market. Back at four!"})
    room.host.post("/api/me/recovery")
    tab = Tab(browser, node, room.host, size=PHONE)
    tab.page.goto(f"/r/{room.id}")
    tab.find(".room .written").wait_for()
    shoot(tab, folder / "room.webp")


def take_artwork(browser, node, folder):
    """The link preview is the home screen's own heading; the icons are its cat, clear of any mask's edge."""
    tab = Tab(browser, node, size=(1200, 630), bypass_csp=True)
    tab.page.goto("/")
    tab.find(".hero").wait_for()
    tab.page.add_style_tag(content=PREVIEW)
    tab.page.screenshot(path=folder / "preview.jpg", quality=85)
    tab.page.add_style_tag(content=ICON)
    for size in 192, 512:
        tab.resize((size, size))
        tab.page.screenshot(path=folder / f"icon-{size}.png")


if __name__ == "__main__":
    with TemporaryDirectory() as data, closing(Node(Path(data))) as node, launch() as browser, clients.opened:
        node.start()
        for take in take_table, take_room, take_one_device, take_puzzle:
            take(browser, node, Path(sys.argv[1]))
        take_artwork(browser, node, Path(sys.argv[2]))
